package mailbox

// A lane is calls that wait their turn, oldest first, with copies of their bytes.
// It fills one batch while it empties another, so that it seldom allocates.
type lane[M any] struct {
	filling, emptying batch[M]
	taken             int // of emptying's calls
}

// A batch that a stall has grown past these is given back, not used again.
const (
	keptCalls = 512
	keptBytes = 64 << 10
)

type batch[M any] struct {
	calls []Call[M]
	bytes []byte
}

func (l *lane[M]) push(c Call[M]) {
	b := &l.filling
	start := len(b.bytes)
	b.bytes = append(b.bytes, c.Data...)
	c.Data = b.bytes[start:len(b.bytes):len(b.bytes)]
	b.calls = append(b.calls, c)
}

// betweenBatches reports whether the next call starts a batch.
func (l *lane[M]) betweenBatches() bool { return l.taken == len(l.emptying.calls) }

// head returns the next call, or nil. The bytes of the call that was popped last
// are no longer valid.
func (l *lane[M]) head() *Call[M] {
	if l.betweenBatches() {
		spent := batch[M]{l.emptying.calls[:0], l.emptying.bytes[:0]}
		if cap(spent.calls) > keptCalls || cap(spent.bytes) > keptBytes {
			spent = batch[M]{}
		}
		l.emptying, l.filling, l.taken = l.filling, spent, 0
	}
	if l.betweenBatches() {
		return nil
	}
	return &l.emptying.calls[l.taken]
}

// pop removes the call that head has returned.
func (l *lane[M]) pop() Call[M] {
	c := l.emptying.calls[l.taken]
	l.emptying.calls[l.taken] = Call[M]{}
	l.taken++
	return c
}
