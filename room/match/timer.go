package match

import (
	"time"

	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
)

// A Timer runs on a room's clock, so it stands still while the room does. It is plain data, the
// tick at which it ends, and is saved with whatever holds it. The zero value is done.
type Timer uint64

// After returns a timer that is done once d has passed, to the nearest tick.
func After(w *room.World, d time.Duration) Timer {
	return Timer(w.Ticks() + uint64((max(d, 0)+proto.TickDuration/2)/proto.TickDuration))
}

// Done reports whether the time is up.
func (t Timer) Done(w *room.World) bool { return w.Ticks() >= uint64(t) }

// Left returns the time that remains.
func (t Timer) Left(w *room.World) time.Duration {
	return time.Duration(uint64(t)-min(uint64(t), w.Ticks())) * time.Second / proto.TickRate
}
