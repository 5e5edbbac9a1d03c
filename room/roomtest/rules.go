package roomtest

import (
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
)

// Gear returns the client's own gear from the latest snapshot. Decode it with the Read method of the
// game's rules. Other players' public gear is in their entries of [Conn.Snapshot].
func (c *Conn) Gear() proto.Gear { return proto.Gear(c.Snapshot().Extras.Gear) }

// Events returns the events of the game's rules that the client received, oldest first and without
// repeats.
func (c *Conn) Events() (events []proto.Event) {
	var s proto.Snapshot
	started := false
	for _, f := range c.Frames() {
		last := s.Tick
		if f.Kind != room.Snapshot || s.Decode(f.Data) != nil {
			continue
		}
		if !started {
			started, last = true, s.Tick-1
		}
		for e := range s.Extras.NewEvents(proto.Diff(s.Tick, last)) {
			events = append(events, e)
		}
	}
	return events
}
