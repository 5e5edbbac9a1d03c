package roomtest

import (
	"math"

	"github.com/tinyfps/tinyfps/interp"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
)

// Actors returns the actors that the client knows, each as of its latest update. Hidden and removed actors
// are omitted. [interp.AimAt] makes an aim at them.
func (c *Conn) Actors() []interp.Actor {
	c.mu.Lock()
	defer c.mu.Unlock()
	var s proto.Snapshot
	for _, f := range c.frames[c.actorsRead:] {
		if f.Kind == room.Snapshot && s.Decode(f.Data) == nil {
			c.actors.Push(&s)
		} else if f.Text {
			if kinds, ok := decode(f).(proto.Kinds); ok {
				c.actors.Kinds = kinds
			}
		}
	}
	c.actorsRead = len(c.frames)
	return c.actors.At(math.NaN(), nil)
}
