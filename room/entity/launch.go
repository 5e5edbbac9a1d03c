package entity

import (
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/room"
)

// Launch adds the projectile of a player's event as a flying entity. It returns nil if the event has no projectile.
// Call it in the Event hook.
//
// The player's own client has drawn the projectile since it predicted the event. That copy has a negative ID, and
// no state until this entity arrives. It starts one round trip ahead, and flies at three quarters of its speed
// until this entity has caught up. While it is ahead, only the level stops it. It ends when this entity does. If
// the game launches nothing, it disappears after a round trip plus 0.2 s.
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

// Owner returns the player who launched the entity, or nil. That player may have left since.
func (e *Entity) Owner() *room.Player { return e.owner }
