package sim

import (
	"fmt"
	"math"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/physics"
)

// This file is how actors are teleported.

// leastHeadroom is the lowest opening that an actor can walk through.
const leastHeadroom = physics.Height - 0.01

// StandingRoom returns the space at a place, or says why nobody can be put there.
func (s *Sim) StandingRoom(to level.Spawn) (level.Space, error) {
	there := s.level.Stand(to)
	if sum := to.X + to.Y + to.Z + to.Yaw; math.IsNaN(sum) || math.IsInf(sum, 0) || there.Sector < 0 {
		return there, fmt.Errorf("room: cannot teleport to (%g, %g) facing %g: the point is outside the map, or a number is not finite", to.X, to.Z, to.Yaw)
	}
	if headroom := there.Ceil - there.Floor; headroom < leastHeadroom {
		return there, fmt.Errorf("room: cannot teleport to (%g, %g): it has %.3g m of headroom, too little to stand", to.X, to.Z, headroom)
	}
	return there, nil
}

// Teleport stands an actor on the floor at a spawn, and turns it.
func (s *Sim) Teleport(a *Actor, to level.Spawn) {
	a.State = a.Placed(physics.Spawn(s.level, to))
	s.placed(a, true)
}

// Place puts an actor's feet at a point, at rest, or as near to its height as the
// space there allows. It does not turn the actor.
func (s *Sim) Place(a *Actor, at level.Vec, there level.Space) {
	b, y := a.Body, max(min(at.Y, there.Ceil-physics.Height), there.Floor)
	b.X, b.Y, b.Z, b.VY, b.Ground = single(at.X), single(y), single(at.Z), 0, y == there.Floor
	a.State, a.flung = a.Placed(b), true
	s.placed(a, false)
}

// SetLevel changes the map, and stands every actor at one of its spawns. That makes no
// event, since nothing that was known of anyone's place still holds.
func (s *Sim) SetLevel(l *level.Level) {
	s.takeLevel(l)
	for _, a := range s.Actors {
		a.X = math.Inf(1) // out of the way of those who are placed first
	}
	spawns := l.Spawns()
	for _, a := range s.Actors {
		a.State = a.Placed(physics.Spawn(s.level, s.PickSpawn(spawns, a, true)))
		s.adopt(a)
	}
}

func (s *Sim) takeLevel(l *level.Level) {
	s.Movers, s.nextSpawn = new(level.Movers), 0
	s.level = l.With(s.Movers)
	s.Movers.SetTick(s.level, float64(s.Tick))
}

// adopt follows an actor's arrival on another map.
func (s *Sim) adopt(a *Actor) {
	a.Motion, _ = s.level.ReadMotion(a.changes) // SetMotion has checked them.
	a.startAfresh()
}
