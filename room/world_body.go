package room

import (
	"errors"
	"fmt"
	"math"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/physics"
)

// This file is how a game moves players, and changes how they move.

// SetMotion changes how a player moves, from its next step on. Start from the
// player's own motion or the level's. What differs from the level's is rounded to
// float32, and lasts through respawns and changes of level. A field that is out
// of range is an error.
func (w *World) SetMotion(p *Player, m level.Motion) error {
	l := w.enter().cfg.Level
	if err := m.Check(); err != nil {
		return fmt.Errorf("room: %w", err)
	}
	if !w.has(p) {
		return nil
	}
	var err error
	p.body.changes = l.AppendMotion(p.body.changes[:0], m)
	p.body.Motion, err = l.ReadMotion(p.body.changes)
	return err
}

// Push adds to a player's velocity, in m/s, up to [level.MaxSpeed] on each axis.
// The player's motion says how fast that dies away. A push that is not finite is
// an error.
func (w *World) Push(p *Player, v level.Vec) error {
	has := w.has(p)
	if !finite(v.X + v.Y + v.Z) {
		return fmt.Errorf("room: cannot push by (%g, %g, %g) m/s", v.X, v.Y, v.Z)
	}
	if has {
		limit := func(v float64) float64 { return single(max(-level.MaxSpeed, min(v, level.MaxSpeed))) }
		b := &p.body
		b.VX, b.VY, b.VZ = limit(b.VX+v.X), limit(b.VY+v.Y), limit(b.VZ+v.Z)
		b.Ground, b.flung = b.Ground && b.VY <= 0, true
	}
	return nil
}

// SetSolid says whether a player is solid, in place of [Config.Solid]. Two
// players stop each other if both are.
func (w *World) SetSolid(p *Player, solid bool) {
	if w.has(p) {
		p.body.solid = solid
	}
}

// Respawn teleports a player to the spawn that a newcomer would get: the first
// that nobody is near or, when all are taken, a free place beside one.
func (w *World) Respawn(p *Player) {
	if r := w.enter(); w.has(p) {
		r.place(p, r.pickSpawn(r.cfg.Level.Spawns(), p, true))
	}
}

// RespawnAt is [World.Respawn] with the game's own spawns, such as a team's. There
// must be one at least, and each must be a place that [World.Teleport] takes.
func (w *World) RespawnAt(p *Player, spawns []level.Spawn) error {
	r := w.enter()
	if len(spawns) == 0 {
		return errors.New("room: cannot respawn at an empty list of spawns")
	}
	for _, s := range spawns {
		if _, _, err := r.roomAt(s); err != nil {
			return err
		}
	}
	if w.has(p) {
		r.place(p, r.pickSpawn(spawns, p, true))
	}
	return nil
}

// Teleport stands a player on the floor at a point, facing the given way with a
// pitch of 0. It snaps there on every screen, and its own camera turns. A point
// outside the map, or with no room to stand, is an error.
func (w *World) Teleport(p *Player, to level.Spawn) error {
	r := w.enter()
	_, _, err := r.roomAt(to)
	if err == nil && w.has(p) {
		r.place(p, to)
	}
	return err
}

// Place is [World.Teleport] that leaves the player's camera alone. It puts the
// feet at a point, at rest, or as near to its height as the floor and the ceiling
// allow. From there the player falls.
func (w *World) Place(p *Player, at level.Vec) error {
	r := w.enter()
	if math.IsNaN(at.Y) {
		return errors.New("room: cannot place a player at a height that is not a number")
	}
	floor, ceil, err := r.roomAt(level.Spawn{X: at.X, Z: at.Z})
	if err != nil || !w.has(p) {
		return err
	}
	b, y := &p.body, max(min(at.Y, ceil-physics.Height), floor)
	b.X, b.Y, b.Z, b.Ground = single(at.X), single(y), single(at.Z), y == floor
	b.VX, b.VY, b.VZ, b.flung = 0, 0, 0, true
	r.announce(p, false)
	return nil
}

// leastHeadroom is the lowest opening that a player can walk through.
const leastHeadroom = physics.Height - 0.01

// roomAt returns the heights at a place where a player can be put.
func (r *rules) roomAt(to level.Spawn) (floor, ceil float64, err error) {
	there := r.cfg.Level.Locate(level.Vec{X: to.X, Z: to.Z})
	if !finite(to.X+to.Z+to.Yaw) || there.Sector < 0 {
		return 0, 0, fmt.Errorf("room: cannot teleport to (%g, %g) facing %g: not a place on the map", to.X, to.Z, to.Yaw)
	}
	if floor, ceil = there.Floor, there.Ceil; ceil-floor < leastHeadroom {
		return 0, 0, fmt.Errorf("room: cannot teleport to (%g, %g): it has %.3g m of headroom, too little to stand", to.X, to.Z, ceil-floor)
	}
	return floor, ceil, nil
}

func finite(v float64) bool { return !math.IsNaN(v) && !math.IsInf(v, 0) }

// single keeps only what a snapshot can carry, or a client could not predict from it.
func single(v float64) float64 { return float64(float32(v)) }
