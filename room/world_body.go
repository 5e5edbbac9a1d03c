package room

import (
	"errors"
	"math"

	"github.com/tinyfps/tinyfps/level"
)

// This file is how a game moves players, and changes how they move.

// SetMotion changes a player's movement settings, from its next step on. Start from a copy of the player's
// motion or the level's. Fields that differ from the level's are rounded to float32, and last through
// respawns and level changes. SetMotion returns an error if a field is out of range, or if only the speeds
// are set.
func (w *World) SetMotion(p *Player, m level.Motion) error {
	has := w.has(p)
	if err := checkMotion(m, w.sim.Level()); err != nil {
		return err
	}
	if !has {
		return nil
	}
	return w.sim.SetMotion(&p.actor, m)
}

// Push adds v to a player's velocity, in m/s, up to [level.MaxSpeed] on each axis. The push decays at the
// Friction or Drag of the player's motion. Push returns an error if v is not finite.
func (w *World) Push(p *Player, v level.Vec) error {
	has := w.has(p)
	if err := checkPush(v); err != nil {
		return err
	}
	if has {
		p.actor.Push(v)
	}
	return nil
}

// SetSolid overrides [Config.Solid] for one player. Two players block each other if both are solid. Solid
// actors block every player, except players for whom SetSolid was called with false.
func (w *World) SetSolid(p *Player, solid bool) {
	if w.has(p) {
		p.actor.Solid, p.actor.Ghost = solid, !solid
	}
}

// Respawn teleports a player to the spawn that a new player would get. That is the first spawn with nobody
// near it or, if all are occupied, a free position beside a spawn.
func (w *World) Respawn(p *Player) {
	if w.has(p) {
		w.teleport(p, w.sim.PickSpawn(w.sim.Level().Spawns(), &p.actor, true))
	}
}

// RespawnAt is like [World.Respawn] with the game's own spawns, such as a team's. It returns an error if
// the list is empty, or if [World.Teleport] would refuse any spawn in it.
func (w *World) RespawnAt(p *Player, spawns []level.Spawn) error {
	has := w.has(p)
	if len(spawns) == 0 {
		return errors.New("room: RespawnAt needs at least one spawn")
	}
	for _, s := range spawns {
		if _, err := w.sim.StandingRoom(s); err != nil {
			return err
		}
	}
	if has {
		w.teleport(p, w.sim.PickSpawn(spawns, &p.actor, true))
	}
	return nil
}

// Teleport puts a player on the floor at a point, and turns its camera to the spawn's yaw and a pitch of
// 0. Where floors are stacked, the spawn's Y selects the floor. Clients do not interpolate the move.
// Teleport returns an error if the point is outside the map, or has too little headroom.
func (w *World) Teleport(p *Player, to level.Spawn) error {
	_, err := w.enter().sim.StandingRoom(to)
	if err == nil && w.has(p) {
		w.teleport(p, to)
	}
	return err
}

// Place is like [World.Teleport], but does not turn the camera, and can put the player in mid-air. The
// height is clamped between the floor and the ceiling. The player starts at rest, and then falls.
func (w *World) Place(p *Player, at level.Vec) error {
	has := w.has(p)
	if math.IsNaN(at.Y) {
		return errors.New("room: cannot place a player at a height of NaN")
	}
	there, err := w.sim.StandingRoom(level.Spawn{X: at.X, Z: at.Z, Y: max(-level.MaxCoordinate, min(at.Y, level.MaxCoordinate))})
	if err == nil && has {
		w.sim.Place(&p.actor, at, there)
		w.tellEvents()
	}
	return err
}

func (w *World) teleport(p *Player, to level.Spawn) {
	w.sim.Teleport(&p.actor, to)
	w.tellEvents()
}
