package room

// A lane is calls that wait their turn, oldest first, with copies of their frames.
// It fills one batch while it empties another, so that it seldom allocates.
type lane struct {
	filling, emptying batch
	taken             int // of emptying's calls
}

// A batch that a stall has grown past these is given back, not used again.
const (
	keptCalls = 512
	keptBytes = 64 << 10
)

type batch struct {
	calls []call
	bytes []byte
}

func (l *lane) push(c call) {
	b := &l.filling
	start := len(b.bytes)
	b.bytes = append(b.bytes, c.frame.Data...)
	c.frame.Data = b.bytes[start:len(b.bytes):len(b.bytes)]
	b.calls = append(b.calls, c)
}

// betweenBatches reports whether the next call starts a batch.
func (l *lane) betweenBatches() bool { return l.taken == len(l.emptying.calls) }

// head returns the next call, or nil. The frame of the call that was popped last
// is no longer valid.
func (l *lane) head() *call {
	if l.betweenBatches() {
		spent := batch{l.emptying.calls[:0], l.emptying.bytes[:0]}
		if cap(spent.calls) > keptCalls || cap(spent.bytes) > keptBytes {
			spent = batch{}
		}
		l.emptying, l.filling, l.taken = l.filling, spent, 0
	}
	if l.betweenBatches() {
		return nil
	}
	return &l.emptying.calls[l.taken]
}

// pop removes the call that head has returned.
func (l *lane) pop() call {
	c := l.emptying.calls[l.taken]
	l.emptying.calls[l.taken] = call{}
	l.taken++
	return c
}
