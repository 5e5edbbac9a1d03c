package sim

import (
	"slices"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/physics"
)

// InPit reports whether an actor stands on a floor that kills.
func (s *Sim) InPit(a *Actor) bool {
	return s.level.HasHazards() && s.level.AtTick(float64(a.Tick)).HazardAt(physics.Feet(a.Body)).Kills
}

// Rescue stands an actor at one of the map's spawns that does not kill, if there is one.
func (s *Sim) Rescue(a *Actor) {
	safe := slices.DeleteFunc(s.level.Spawns(), func(at level.Spawn) bool {
		return s.level.HazardAt(physics.Feet(physics.Spawn(s.level, at))).Kills
	})
	if len(safe) > 0 {
		s.Teleport(a, s.PickSpawn(safe, a, true))
	}
}
