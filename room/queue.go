package room

import (
	"sync"
	"time"
)

const (
	// quotaSize is what each kind of caller may queue while the room is busy.
	// A peer's is counted in bytes, and the rest in shares of the same number. It
	// holds the largest burst that a hub allows by default, with each frame's cost.
	quotaSize = 256 << 10
	frameCost = 128 // on top of its bytes
	maxPosts  = 1024
	// maxDepth ends a chain of calls from inside, such as a function that posts
	// itself. The next counts as another goroutine's.
	maxDepth = 16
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
	urgent    bool // it is a tick, or a seated player's frame
	last      bool // no call is accepted after this one
	keepsOpen bool // an empty room does not close while this one waits

	// The queue sets these.
	number uint64 // in order of arrival
	depth  int    // 0, unless the call was made from inside another
}

// A queue lets one goroutine at a time into the room, and keeps the calls of the
// others. Urgent calls go ahead of the rest, but no call passes an earlier one of
// the same peer, and no call from inside passes another.
type queue struct {
	mu                  sync.Mutex
	busy, closed        bool
	urgent, rest        lane
	restsTurn           bool   // the last call was urgent
	innerRest           int    // calls from inside that wait in rest
	arrived             uint64 // calls so far that had to wait
	depth               int    // of the call that is running
	ticks, wakes, posts int    // quotas spent
	keepers             int    // accepted calls with keepsOpen that have not run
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
		q.busy, q.depth = true, 0
		return true, nil
	}
	q.push(c)
	return false, nil
}

func (q *queue) push(c call) {
	q.arrived++
	c.number = q.arrived
	// Hooks play the bots, whose many inputs are not worth a look at the stack.
	if q.depth < maxDepth && (c.peer != nil && c.peer.info.Bot || calledFromInside()) {
		c.depth = q.depth + 1
	}
	wouldPass := c.peer != nil && c.peer.inRest > 0 || c.depth > 0 && q.innerRest > 0
	if c.urgent && !wouldPass {
		q.urgent.push(c)
		return
	}
	q.countRest(c, 1)
	q.rest.push(c)
}

func (q *queue) countRest(c call, change int) {
	if c.peer != nil {
		c.peer.inRest += change
	}
	if c.depth > 0 {
		q.innerRest += change
	}
}

// next returns the call to run next, or leaves the room if there is none. One of
// the rest gets a turn after each batch of urgent calls, or a room whose ticks
// take all its time would never see them.
func (q *queue) next() (c call, ok bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	restsTurn := q.restsTurn && q.urgent.betweenBatches()
	switch urgent, rest := q.urgent.head(), q.rest.head(); {
	case rest != nil && (urgent == nil || restsTurn && rest.number < urgent.number):
		c, q.restsTurn = q.rest.pop(), false
		q.countRest(c, -1)
	case urgent != nil:
		c, q.restsTurn = q.urgent.pop(), true
	default:
		q.busy, q.restsTurn = false, false
		return c, false
	}
	if c.quota != nil {
		*c.quota -= c.cost
	}
	q.depth = c.depth
	return c, true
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
