package mailbox

import "sync"

// A queue lets one goroutine at a time into the room, and keeps the calls of the
// others. Urgent calls go ahead of the rest, but no call passes an earlier one of
// the same sender.
type queue[M any] struct {
	mu           sync.Mutex
	busy, closed bool
	urgent, rest lane[M]
	restsTurn    bool   // the last call was urgent
	arrived      uint64 // calls so far that had to wait
	keepers      int    // accepted calls with KeepsOpen that have not been released
}

// enter reports whether the caller now has the room to itself. If not, and
// there is no error, the call is queued.
func (q *queue[M]) enter(c *Call[M]) (bool, error) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.closed {
		return false, ErrClosed
	}
	if q.busy && c.Cost > 0 {
		if c.From.spent >= Quota {
			return false, ErrBusy
		}
		c.From.spent += c.Cost
	}
	q.closed = c.Last
	if c.KeepsOpen {
		q.keepers++
	}
	if !q.busy {
		q.busy = true
		return true, nil
	}
	q.push(*c)
	return false, nil
}

func (q *queue[M]) push(c Call[M]) {
	q.arrived++
	c.number = q.arrived
	if c.Urgent && c.From.inRest == 0 {
		q.urgent.push(c)
		return
	}
	if c.From != nil {
		c.From.inRest++
	}
	q.rest.push(c)
}

// next sets c to the call to run next, or leaves the room if there is none. One of
// the rest gets a turn after each batch of urgent calls, or a room whose ticks
// take all its time would never see them.
func (q *queue[M]) next(c *Call[M]) bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	restsTurn := q.restsTurn && q.urgent.betweenBatches()
	switch urgent, rest := q.urgent.head(), q.rest.head(); {
	case rest != nil && (urgent == nil || restsTurn && rest.number < urgent.number):
		if *c, q.restsTurn = q.rest.pop(), false; c.From != nil {
			c.From.inRest--
		}
	case urgent != nil:
		*c, q.restsTurn = q.urgent.pop(), true
	default:
		q.busy, q.restsTurn = false, false
		return false
	}
	if c.Cost > 0 {
		c.From.spent -= c.Cost
	}
	return true
}

// Release says that a call with KeepsOpen has done its part.
func (q *queue[M]) Release() {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.keepers--
}

// Close refuses all later calls and reports true, unless it is not forced and a
// call that keeps the room open has not been released.
func (q *queue[M]) Close(force bool) bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	if !force && q.keepers > 0 {
		return false
	}
	q.closed = true
	return true
}
