package level

import (
	"iter"

	"github.com/tinyfps/tinyfps/level/internal/geom"
)

// Movers holds the positions and planned movements of a map's movers: its doors, its lifts, and its
// tagged sectors and slabs. The zero value has every mover at rest at tick 0. Equal states are equal
// under [reflect.DeepEqual].
//
// Movers is plain data with no reference to a level. Its methods therefore take the level as an
// argument, which must always be the same map.
//
// Rooms, predictors and replay readers each own a Movers, and query it through [Level.With]. A game
// uses its room's World instead.
type Movers struct{ state geom.Movers }

func (m *Movers) drive(l *Level) *geom.Driver { return l.view.Drive(&m.state) }

// Clone returns a deep copy of m. A copy made by assignment shares memory with m.
func (m *Movers) Clone() Movers { return Movers{m.state.Clone()} }

// SetTick sets the tick at which views of m answer queries, and discards movements that ended well
// before that tick. [Movers.Append] requires a whole number.
func (m *Movers) SetTick(l *Level, tick float64) { m.drive(l).SetTick(tick) }

// Lock sets whether players are prevented from triggering the doors and lifts with the given tag. It
// implements a room's World.Lock.
func (m *Movers) Lock(l *Level, tag string, locked bool) error { return m.drive(l).Lock(tag, locked) }

// Move locks the sectors and slabs with the given tag, and moves them to new heights at speed, in m/s.
// It implements a room's World.MoveSector.
func (m *Movers) Move(l *Level, tag string, floor, ceil, speed float64) error {
	return m.drive(l).Move(tag, floor, ceil, speed)
}

// Approach triggers the doors and lifts near a player's feet at the given tick. pace is the player's
// top running speed in m/s. physics.Operate calls Approach.
func (m *Movers) Approach(l *Level, feet Vec, pace, tick float64) {
	m.drive(l).Approach(feet, pace, tick)
}

// GiveWay stops a sector from closing on a player at the given tick. A rising lift goes back down, and
// any other mover pauses for half a second. physics.Operate calls GiveWay.
func (m *Movers) GiveWay(l *Level, sector int, tick float64) { m.drive(l).GiveWay(sector, tick) }

// SlabGivesWay is like [Movers.GiveWay] for a slab. under is true if the slab is below the player.
func (m *Movers) SlabGivesWay(l *Level, slab int, under bool, tick float64) {
	m.drive(l).SlabGivesWay(slab, under, tick)
}

// SetTop is like [Movers.SetHeights] for the top of a slab.
func (m *Movers) SetTop(l *Level, slab int, top float64) { m.drive(l).SetTop(slab, top) }

// SetHeights immediately fixes a movable sector at the given heights, ignoring any players in it. It
// is meant for rendering.
func (m *Movers) SetHeights(l *Level, sector int, floor, ceil float64) {
	m.drive(l).SetHeights(sector, floor, ceil)
}

// Append appends the encoded state to dst, with times relative to m's tick. It appends nothing while
// every mover is at rest. docs/reference/protocol.md describes the encoding.
func (m *Movers) Append(l *Level, dst []byte) []byte { return m.drive(l).Append(dst) }

// Read replaces m with a state that [Movers.Append] encoded, such as a snapshot's Extras.Movers, and
// sets m's tick. Passing the tick at which the state was encoded restores it exactly. An empty state
// puts every mover at rest, and so does an error.
func (m *Movers) Read(l *Level, state []byte, tick float64) error {
	return m.drive(l).Read(state, tick)
}

// With returns a view of the level whose queries see the doors and lifts where m currently has them.
// The view is safe for concurrent use only while m does not change. If nothing in the map can move,
// With returns l.
func (l *Level) With(m *Movers) *Level {
	if !l.view.HasMovers() {
		return l
	}
	return &Level{l.view.With(&m.state), l.compiled}
}

// AtTick returns a view that answers queries at the given tick. Movers remember only the last half
// second of the past.
func (l *Level) AtTick(tick float64) *Level {
	pinned := *l
	pinned.view.Pin(tick)
	return &pinned
}

// Tick returns the tick at which the level answers queries. It is 0 for a level that is not a view.
func (l *Level) Tick() float64 { return l.view.Tick() }

// Heights returns a sector's current Floor and Ceil, which a door, a lift or a game may have moved. It
// ignores slopes and slabs; use [Level.Locate] for the heights at a point.
func (l *Level) Heights(sector int) (floor, ceil float64) { return l.view.Heights(sector) }

// Moves reports whether a sector can move, because it is a door or a lift or has a tag.
func (l *Level) Moves(sector int) bool { return l.view.Moves(sector) }

// Locked reports whether a sector is a mover that is locked, so that players cannot trigger it.
func (l *Level) Locked(sector int) bool { return l.view.Locked(sector) }

// Moved yields one sector of each mover that is not in its initial state.
func (l *Level) Moved() iter.Seq[int] {
	return func(yield func(int) bool) { l.view.Moved(false, yield) }
}

// MovedSlabs is like [Level.Moved] for slabs.
func (l *Level) MovedSlabs() iter.Seq[int] {
	return func(yield func(int) bool) { l.view.Moved(true, yield) }
}

// BusyNear reports whether a body of the given radius at (x, z) may overlap a mover that is moving, is
// about to move, or has recently moved.
func (l *Level) BusyNear(x, z, radius float64) bool { return l.view.BusyNear(x, z, radius) }

// Reach returns the distance at which a player triggers a sector that is a door or a lift. pace is the
// player's top running speed in m/s.
func (l *Level) Reach(sector int, pace float64) float64 { return l.view.Reach(sector, pace) }
