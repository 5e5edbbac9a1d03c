package roomtest

import (
	"github.com/tinyfps/tinyfps/interp"
	"github.com/tinyfps/tinyfps/proto"
)

// Entities returns the entities as the client would draw them at the tick of its latest snapshot. An
// entity that follows a hidden player is omitted.
func (c *Conn) Entities() []interp.Entity {
	var entities interp.Entities
	for _, e := range Texts[proto.Entity](c) {
		entities.Push(e)
	}
	s := c.Snapshot()
	return entities.At(float64(s.Tick), func(id int) (proto.Body, bool) {
		for _, p := range s.Players {
			if p.ID == id {
				return p.Body, true
			}
		}
		return proto.Body{}, false
	}, nil)
}
