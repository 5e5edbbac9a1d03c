package room

import (
	"errors"
	"math"

	"github.com/tinyfps/tinyfps/level"
)

// This file is how a game moves players, and changes how they move.

// SetMotion changes how a player moves, from its next step on. Start from the
// player's own motion or the level's. What differs from the level's is rounded to
// float32, and lasts through respawns and changes of level. A field that is out
// of range is an error, and so is a motion with nothing but speeds.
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

// Push adds to a player's velocity, in m/s, up to [level.MaxSpeed] on each axis.
// The player's motion says how fast that dies away. A push that is not finite is
// an error.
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

// SetSolid says whether a player is solid, in place of [Config.Solid]. Two
// players stop each other if both are. Solid actors stop every player but one who has been
// made not solid by this call.
func (w *World) SetSolid(p *Player, solid bool) {
	if w.has(p) {
		p.actor.Solid, p.actor.Ghost = solid, !solid
	}
}

// Respawn teleports a player to the spawn that a newcomer would get: the first
// that nobody is near or, when all are taken, a free place beside one.
func (w *World) Respawn(p *Player) {
	if w.has(p) {
		w.teleport(p, w.sim.PickSpawn(w.sim.Level().Spawns(), &p.actor, true))
	}
}

// RespawnAt is [World.Respawn] with the game's own spawns, such as a team's. There
// must be one at least, and each must be a place that [World.Teleport] takes.
func (w *World) RespawnAt(p *Player, spawns []level.Spawn) error {
	has := w.has(p)
	if len(spawns) == 0 {
		return errors.New("room: cannot respawn at an empty list of spawns")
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

// Teleport stands a player on the floor at a point, facing the given way with a
// pitch of 0. It snaps there on every screen, and its own camera turns. A point
// outside the map, or with no room to stand, is an error.
func (w *World) Teleport(p *Player, to level.Spawn) error {
	_, err := w.enter().sim.StandingRoom(to)
	if err == nil && w.has(p) {
		w.teleport(p, to)
	}
	return err
}

// Place is [World.Teleport] that leaves the player's camera alone. It puts the
// feet at a point, at rest, or as near to its height as the floor and the ceiling
// allow. From there the player falls.
func (w *World) Place(p *Player, at level.Vec) error {
	has := w.has(p)
	if math.IsNaN(at.Y) {
		return errors.New("room: cannot place a player at a height that is not a number")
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
