package match

import (
	"time"

	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
)

// A Timer runs on a room's clock, so it stops while the room is paused. Its value is the tick at which it expires,
// so it is saved like any number. The zero value has expired.
type Timer uint64

// After returns a timer that expires after d, rounded to the nearest tick.
func After(w *room.World, d time.Duration) Timer {
	return Timer(w.Ticks() + uint64((max(d, 0)+proto.TickDuration/2)/proto.TickDuration))
}

// Done reports whether the timer has expired.
func (t Timer) Done(w *room.World) bool { return w.Ticks() >= uint64(t) }

// Left returns the time that remains.
func (t Timer) Left(w *room.World) time.Duration {
	return time.Duration(uint64(t)-min(uint64(t), w.Ticks())) * time.Second / proto.TickRate
}
