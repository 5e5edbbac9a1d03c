// Package mailbox serializes the calls into a room, with no long-lived goroutine. No caller waits for
// another: a call runs at once if the room is free, and is queued if the room is busy. The package knows
// nothing about what the calls do.
package mailbox

import "time"

// The goroutine in the room runs the queue on its way out. It cannot tell the calls that
// its own call made from those of other goroutines. So it always does a Share of effort,
// which covers what a hook or a test sets off, however slow the machine. It then goes on
// until its budget has passed, and leaves the rest to a new goroutine.
const (
	Share  = 1 << 16
	budget = time.Millisecond
)

// A Mailbox lets one call at a time into a room. Its methods are safe for concurrent use,
// and may be called from inside a call.
type Mailbox[M any] struct {
	// Run does a call. It must not panic.
	Run func(Call[M])
	// Abort is the message that is run next if Run ends its goroutine, as t.Fatal does.
	Abort M
	queue[M]
}

// Send has the caller do its call, or leaves the call to whoever is in the room.
func (m *Mailbox[M]) Send(c Call[M]) error {
	entered, err := m.enter(&c)
	if entered {
		m.work(c, true)
	}
	return err
}

// work runs a call and then those that wait, until it can leave the room, or as a caller
// has done enough.
func (m *Mailbox[M]) work(c Call[M], isCaller bool) {
	returned := false
	defer func() {
		if !returned {
			m.work(Call[M]{Message: m.Abort}, isCaller)
		}
	}()
	var deadline time.Time
	for effort := 0; ; effort += c.Effort {
		if m.Run(c); !m.next(&c) {
			break
		}
		if deadline.IsZero() {
			deadline = time.Now().Add(budget)
		}
		if isCaller && effort >= Share && time.Now().After(deadline) {
			go m.work(c, false)
			break
		}
	}
	returned = true
}
