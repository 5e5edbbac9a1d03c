package room

import (
	"sync"
	"time"
)

const (
	// quotaSize is what each kind of caller may queue while the room is busy.
	// A peer's is counted in bytes, and the rest in shares of the same number.
	quotaSize = 64 << 10
	frameCost = 128 // on top of its bytes
	maxPosts  = 1024
)

// A call is one entry into the room. The frequent ones carry their arguments in
// fields, since a closure would allocate.
type call struct {
	do    func(*Room, call)
	peer  *Peer
	frame Frame
	now   time.Time
	turn  int

	quota     *int // nil for calls that must not be refused
	cost      int
	last      bool // no call is accepted after this one
	keepsOpen bool // an empty room does not close while this one waits
}

// A batch is calls that wait, with copies of their frames.
type batch struct {
	calls []call
	bytes []byte
}

// A queue lets one goroutine at a time into the room, and keeps the calls of
// the others for it to run on its way out.
type queue struct {
	mu                  sync.Mutex
	busy, closed        bool
	waiting             batch
	running             batch // used by the goroutine in the room, without mu
	ticks, wakes, posts int   // quotas spent
	keepers             int   // accepted calls with keepsOpen that have not run
}

// enter reports whether the caller now has the room to itself. If not, and
// there is no error, the call is queued.
func (q *queue) enter(c call) (bool, error) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.closed {
		return false, ErrClosed
	}
	if q.busy && c.quota != nil {
		if *c.quota >= quotaSize {
			return false, ErrBusy
		}
		*c.quota += c.cost
	}
	q.closed = c.last
	if c.keepsOpen {
		q.keepers++
	}
	if !q.busy {
		q.busy = true
		return true, nil
	}
	start := len(q.waiting.bytes)
	q.waiting.bytes = append(q.waiting.bytes, c.frame.Data...)
	c.frame.Data = q.waiting.bytes[start:len(q.waiting.bytes):len(q.waiting.bytes)]
	q.waiting.calls = append(q.waiting.calls, c)
	return false, nil
}

// next moves the waiting calls to running, or leaves the room if there are none.
func (q *queue) next() bool {
	clear(q.running.calls)
	spent := batch{q.running.calls[:0], q.running.bytes[:0]}
	if cap(spent.calls) > 512 || cap(spent.bytes) > quotaSize {
		spent = batch{} // Give back what a stall piled up.
	}
	q.mu.Lock()
	defer q.mu.Unlock()
	q.running, q.waiting = q.waiting, spent
	for _, c := range q.running.calls {
		if c.quota != nil {
			*c.quota = 0
		}
	}
	q.busy = len(q.running.calls) > 0
	return q.busy
}

// release says that a call with keepsOpen has run.
func (q *queue) release() {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.keepers--
}

// close refuses all later calls and reports true, unless it is not forced and a
// call that keeps the room open is waiting.
func (q *queue) close(force bool) bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	if !force && q.keepers > 0 {
		return false
	}
	q.closed = true
	return true
}
