package sim

import (
	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/proto"
)

// This file is how a simulation adds, finds and steps its NPCs.

// restTicks is how often a resting NPC sets off the doors and lifts that it is near.
const restTicks = 16

// AddNPC gives an NPC an id and a kind, and puts its feet at a point.
func (s *Sim) AddNPC(n *NPC, kind string, at level.Vec) error {
	if err := n.put(s.level, at); err != nil {
		return err
	}
	n.Tick = int64(s.Tick)
	s.moved()
	return s.Crowd.add(n, kind, s.Tick)
}

// RemoveNPC takes an NPC out of the world. It stays as it was last.
func (s *Sim) RemoveNPC(n *NPC) {
	s.Crowd.remove(n, s.Tick)
	s.moved()
}

// PlaceNPC puts an NPC's feet at a point, or as near to its height as the space there allows.
func (s *Sim) PlaceNPC(n *NPC, at level.Vec) error {
	if err := n.put(s.level, at); err != nil {
		return err
	}
	n.Placings++
	s.moved()
	return nil
}

func (s *Sim) moved() {
	if s.grid != nil {
		s.grid.fresh = false
	}
}

// NPCsNear returns, in scratch space, the slots of the NPCs whose bodies reach to within a
// distance of (x, z) in the horizontal plane.
func (s *Sim) NPCsNear(x, z, distance float64) []uint16 {
	if s.Crowd.Count == 0 {
		return nil
	}
	s.refreshGrid()
	s.slots = s.grid.appendNear(s.slots[:0], x, z, distance)
	return s.slots
}

func (s *Sim) refreshGrid() {
	if s.grid == nil {
		s.grid = new(grid)
	}
	if !s.grid.fresh {
		s.grid.build(s.Crowd.NPCs)
	}
}

// StepNPCs has each NPC take its step, once in each tick.
func (s *Sim) StepNPCs() {
	if s.Crowd.Count == 0 {
		return
	}
	s.refreshGrid()
	s.blockers = s.blockers[:0]
	for _, a := range s.Actors {
		if !a.Ghost {
			s.blockers = append(s.blockers, a.Body)
		}
	}
	// The grid has everyone where the tick found them, so a search allows for the steps since.
	longest, effects := 0.0, s.level.HasEffects()
	for slot, n := range s.Crowd.NPCs {
		if n == nil {
			continue
		}
		idle := n.Resting || n.waits > 0
		if n.waits > 0 {
			n.waits--
		}
		if idle && (!effects || !s.level.BusyNear(n.X, n.Z, n.Shape.Radius())) {
			if effects && (s.Tick+uint64(slot))%restTicks == 0 {
				n.Tick = int64(s.Tick)
				physics.Operate(s.level, s.Movers, n.State)
			}
			continue
		}
		stride := n.stride()
		n.step(s.level, int64(s.Tick), s.inTheWayOf(n, stride, longest))
		if n.Solid {
			longest = max(longest, stride)
		}
		if s.grid.fresh = false; effects {
			physics.Operate(s.level, s.Movers, n.State)
		}
	}
}

// inTheWayOf returns, in scratch space, the bodies that an NPC could meet in a stride. The
// others are within slack of where the grid has them.
func (s *Sim) inTheWayOf(n *NPC, stride, slack float64) []proto.Body {
	if !n.Solid {
		return nil
	}
	reach := n.Shape.Radius() + stride
	consider := func(b *proto.Body) {
		if dx, dz, most := b.X-n.X, b.Z-n.Z, reach+b.Shape.Radius(); float64(dx*dx)+float64(dz*dz) < most*most {
			s.near = append(s.near, *b)
		}
	}
	s.near, s.slots = s.near[:0], s.grid.appendNear(s.slots[:0], n.X, n.Z, reach+slack)
	for _, slot := range s.slots {
		if o := s.Crowd.NPCs[slot]; o != n && o.Solid {
			consider(&o.Body)
		}
	}
	for i := range s.blockers {
		consider(&s.blockers[i])
	}
	return s.near
}
