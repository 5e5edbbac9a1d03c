package entity

import (
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/room"
)

// Launch adds the projectile of a player's event and has it fly, or returns nil if the event has
// none. Call it in the Event hook. That player's client has drawn the projectile since it predicted
// the event, and this one takes its place.
func (s *Set) Launch(w *room.World, p *room.Player, event physics.Event) *Entity {
	shot := event.Projectile
	if shot.Kind == "" {
		return nil
	}
	e := s.Add(w, shot.Kind, event.From)
	e.Fly(event.From, physics.Facing(event.Yaw, event.Pitch).Scale(shot.Speed), shot.Gravity)
	e.owner, e.source, e.wire.Seq, e.wire.Launched = p, p, p.Ack(), uint16(w.Ticks())
	return e
}

// Owner returns the player who launched it, who may have left since, or nil.
func (e *Entity) Owner() *room.Player { return e.owner }
