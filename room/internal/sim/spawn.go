package sim

import (
	"math"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/proto"
)

const (
	// spawnClearance is how near a player may be to a spawn that counts as free.
	spawnClearance = 2.0
	// elbowRoom is enough between two who have to share a spawn. The places tried
	// for them lie about that far apart, on spokes from it.
	elbowRoom             = 1.1
	spokes, placesOnSpoke = 8, 5
	stepsBetweenPlaces    = 12
	// stepUp is how far above or below a spawn among slabs a place is on the same storey.
	stepUp = 0.5
)

// PickSpawn returns the first of the spawns that nobody but mover is near. If all
// are taken it returns each in turn or, to spread out, a free place beside one.
func (s *Sim) PickSpawn(spawns []level.Spawn, mover *Actor, spread bool) level.Spawn {
	for _, spawn := range spawns {
		if s.clearance(spawn, mover) >= spawnClearance {
			return spawn
		}
	}
	turn := s.nextSpawn % len(spawns)
	s.nextSpawn = turn + 1
	best := spawns[turn]
	if !spread {
		return best
	}
	// A spawn's own sector is tried first, since the next one may be lava.
	most := s.clearance(best, mover)
	for _, ownSector := range []bool{true, false} {
		for i := range spawns {
			for _, place := range s.placesBeside(spawns[(turn+i)%len(spawns)], ownSector) {
				if most >= elbowRoom {
					return best
				}
				if clear := s.clearance(place, mover); clear > most {
					best, most = place, clear
				}
			}
		}
	}
	return best
}

// clearance is the distance from a place to the nearest actor but mover, on the
// floor plane. One with a slab in between does not count.
func (s *Sim) clearance(at level.Spawn, mover *Actor) float64 {
	least, space := math.Inf(1), level.Space{Floor: math.Inf(-1), Ceil: math.Inf(1)}
	if there := s.level.Stand(at); there.Piece >= 0 && len(s.level.PieceSlabs(there.Piece)) > 0 {
		space = there
	}
	for _, a := range s.Actors {
		if dx, dz := a.X-at.X, a.Z-at.Z; a != mover && a.Y < space.Ceil && a.Y+a.Shape.Height() > space.Floor {
			least = min(least, float64(dx*dx)+float64(dz*dz))
		}
	}
	return math.Sqrt(least)
}

// placesBeside lists places on a spawn's own floor that a player could walk to
// from it, nearest first, and all in its sector or all outside it. No walk goes
// on past a pad, a teleporter, a door or a lift.
func (s *Sim) placesBeside(spawn level.Spawn, ownSector bool) (places []level.Spawn) {
	l := s.level
	start := physics.State{Body: physics.Spawn(l, spawn), Motion: level.Hall().Motion(), Tick: int64(s.Tick)}
	sector := l.SectorAt(spawn.X, spawn.Z)
	onSpawnsFloor := func(b proto.Body) bool {
		floor, _ := l.HeightsAt(max(sector, 0), level.Vec{X: b.X, Y: start.Y + stepUp, Z: b.Z})
		if len(l.Sector(max(sector, 0)).Slabs) > 0 && math.Abs(floor-start.Y) > stepUp {
			return false
		}
		return math.Abs(b.Y-floor) < 0.005
	}
	var walkers [spokes]physics.State
	var stopped [spokes]bool
	for i := range walkers {
		walkers[i] = start
	}
	for range placesOnSpoke {
		for i := range walkers {
			w, in := &walkers[i], proto.Input{Keys: proto.Forward, Yaw: 2 * math.Pi * float64(i) / spokes}
			for n := 0; n < stepsBetweenPlaces && !stopped[i]; n++ {
				var outcome physics.Outcome
				*w, outcome = physics.Move(l, *w, in, nil)
				stopped[i] = outcome.Teleported || restless(l, physics.Feet(w.Body))
			}
			place := level.Spawn{X: w.X, Z: w.Z, Yaw: spawn.Yaw, Y: w.Y}
			if !stopped[i] && onSpawnsFloor(w.Body) && onSpawnsFloor(physics.Spawn(l, place)) && (l.SectorAt(w.X, w.Z) == sector) == ownSector {
				places = append(places, place)
			}
		}
	}
	return places
}

// restless reports whether the map would move a player who stood at a point. A
// sector that only a game moves does not count, or a base with a tag would.
func restless(l *level.Level, feet level.Vec) bool {
	sector := max(l.SectorAt(feet.X, feet.Z), 0)
	s := l.Sector(sector)
	low, high, _ := l.Stops(sector, feet)
	return l.PadAt(feet) != nil || s.Door != nil || s.Lift != nil || low != high || l.HazardAt(feet).Kills
}
