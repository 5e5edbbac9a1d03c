package sim

import (
	"math"
	"slices"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/proto"
)

// This file is how a simulation goes on from a saved state, perhaps on a map that has been edited since.

// Restore replaces the state of a new simulation by one of the same map. Its level stays the same value.
func (s *Sim) Restore(state State) {
	*s.Movers = *state.Movers
	state.Movers = s.Movers
	s.State = state
}

// ReplaceLevel changes the map for another version of it. Each body stays where it is if it fits there, and
// otherwise goes to a spawn. It returns the NPCs that fit at none, for the caller to remove. It makes no event.
func (s *Sim) ReplaceLevel(l *level.Level) (homeless []*NPC) {
	s.takeLevel(l)
	s.Past = nil
	spawns := l.Spawns()
	for _, a := range s.Actors {
		if !s.settle(&a.Body) {
			a.State = a.Placed(physics.Spawn(s.level, s.PickSpawn(spawns, a, true)))
		}
		s.adopt(a)
	}
	for _, n := range s.Crowd.NPCs {
		if n != nil && !s.settle(&n.Body) && !s.putAtASpawn(n, spawns) {
			homeless = append(homeless, n)
		} else if n != nil {
			n.Resting, n.Placings = false, n.Placings+1
		}
	}
	s.moved()
	return homeless
}

// putAtASpawn tries those that are furthest from any player first.
func (s *Sim) putAtASpawn(n *NPC, spawns []level.Spawn) bool {
	for spawns = slices.Clone(spawns); len(spawns) > 0; {
		best := 0
		for i, spawn := range spawns {
			if s.clearance(spawn, nil) > s.clearance(spawns[best], nil) {
				best = i
			}
		}
		if n.put(s.level, physics.Feet(physics.Spawn(s.level, spawns[best]))) == nil && s.settle(&n.Body) {
			return true
		}
		spawns = slices.Delete(spawns, best, best+1)
	}
	return false
}

// settle reports whether a body fits where it is, and lifts it onto a floor that has risen by a stair or less.
func (s *Sim) settle(b *proto.Body) bool {
	const slack, rays = 0.02, 16
	there := s.level.Locate(level.Vec{X: b.X, Y: b.Y + slack, Z: b.Z})
	y, height := max(b.Y, there.Floor), b.Shape.Height()
	if there.Sector < 0 || y > b.Y+stepUp || y+height > there.Ceil+slack || s.level.HazardAt(level.Vec{X: b.X, Y: there.Floor, Z: b.Z}).Kills {
		return false
	}
	reach := b.Shape.Radius() - slack
	for i := range rays {
		dir := physics.Facing(2*math.Pi*float64(i)/rays, 0)
		for _, up := range [...]float64{min(stepUp+slack, height/2), height - slack} {
			if s.level.Cast(level.Vec{X: b.X, Y: y + up, Z: b.Z}, dir, reach) < reach {
				return false
			}
		}
	}
	b.Y = single(y)
	return true
}
