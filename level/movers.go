package level

import (
	"iter"

	"github.com/tinyfps/tinyfps/level/internal/geom"
)

// Movers is where the doors, lifts and tagged sectors of one map are, and where they
// are going. It is plain data that refers to no level, so each method is given the
// level, which must always be of the same map. Its zero value has everything at rest
// at tick 0, and equal states are equal to [reflect.DeepEqual].
//
// Rooms, predictors and readers of replays each own one, and look at it through
// [Level.With]. A game asks its room's World instead.
type Movers struct{ state geom.Movers }

func (m *Movers) drive(l *Level) *geom.Driver { return l.view.Drive(&m.state) }

// Clone returns a copy that shares nothing with m. One made by assignment shares memory.
func (m *Movers) Clone() Movers { return Movers{m.state.Clone()} }

// SetTick sets the tick at which levels that show m answer queries, and forgets
// movements that ended well before it. [Movers.Append] needs whole ticks.
func (m *Movers) SetTick(l *Level, tick float64) { m.drive(l).SetTick(tick) }

// Lock stops players from setting off the doors and lifts that have a tag, or
// lets them again. It is the work of a room's World.Lock.
func (m *Movers) Lock(l *Level, tag string, locked bool) error { return m.drive(l).Lock(tag, locked) }

// Move locks the sectors that have a tag, and sends them to new heights. It is
// the work of a room's World.MoveSector.
func (m *Movers) Move(l *Level, tag string, floor, ceil, speed float64) error {
	return m.drive(l).Move(tag, floor, ceil, speed)
}

// Approach sets off the doors and lifts that a player is near at a tick. Its feet
// are at a point, and it can run at pace. It is a part of physics.Operate.
func (m *Movers) Approach(l *Level, feet Vec, pace, tick float64) {
	m.drive(l).Approach(feet, pace, tick)
}

// GiveWay keeps a sector from closing any further after a tick, since a player is
// in the way. It is a part of physics.Operate.
func (m *Movers) GiveWay(l *Level, sector int, tick float64) { m.drive(l).GiveWay(sector, tick) }

// SlabGivesWay is [Movers.GiveWay] for a slab that is under the player, or else over it.
func (m *Movers) SlabGivesWay(l *Level, slab int, under bool, tick float64) {
	m.drive(l).SlabGivesWay(slab, under, tick)
}

// SetTop is [Movers.SetHeights] for a slab.
func (m *Movers) SetTop(l *Level, slab int, top float64) { m.drive(l).SetTop(slab, top) }

// SetHeights holds a sector that moves at the given [Level.Heights], with no notice
// and no regard for players. It is for making a picture.
func (m *Movers) SetHeights(l *Level, sector int, floor, ceil float64) {
	m.drive(l).SetHeights(sector, floor, ceil)
}

// Append appends the state to dst, as docs/reference/protocol.md gives it, with times counted
// from its tick. That is nothing while everything is at rest.
func (m *Movers) Append(l *Level, dst []byte) []byte { return m.drive(l).Append(dst) }

// Read replaces the state by one from [Movers.Append], such as a snapshot's
// Extras.Movers, and calls its tick the given one. With the tick that it had, nothing
// is lost. An empty state puts everything at rest, and so does an error.
func (m *Movers) Read(l *Level, state []byte, tick float64) error {
	return m.drive(l).Read(state, tick)
}

// With returns a view of the level that shows its doors and lifts as m has them at
// the time of each query. It is safe for concurrent use only while m does not change.
// A map in which nothing can move needs no view, and gets l itself.
func (l *Level) With(m *Movers) *Level {
	if !l.view.HasMovers() {
		return l
	}
	return &Level{l.view.With(&m.state), l.compiled}
}

// AtTick returns a view that answers queries at a given tick. Of the past, movers
// know only the last half second.
func (l *Level) AtTick(tick float64) *Level {
	pinned := *l
	pinned.view.Pin(tick)
	return &pinned
}

// Tick returns the tick at which the level answers queries. One that shows no movers has 0.
func (l *Level) Tick() float64 { return l.view.Tick() }

// Heights returns how high a sector stands: its Floor and Ceil, as a door, a lift or
// a game has moved them. To know what is under or over a point, use [Level.Locate].
func (l *Level) Heights(sector int) (floor, ceil float64) { return l.view.Heights(sector) }

// Moves reports whether a sector is a door or a lift, or has a tag.
func (l *Level) Moves(sector int) bool { return l.view.Moves(sector) }

// Locked reports whether a sector that [Level.Moves] is locked, so that players
// cannot set it off.
func (l *Level) Locked(sector int) bool { return l.view.Locked(sector) }

// Moved yields one sector of each mover that is not as the map has it at rest.
func (l *Level) Moved() iter.Seq[int] {
	return func(yield func(int) bool) { l.view.Moved(false, yield) }
}

// MovedSlabs is [Level.Moved] for slabs.
func (l *Level) MovedSlabs() iter.Seq[int] {
	return func(yield func(int) bool) { l.view.Moved(true, yield) }
}

// BusyNear reports whether a sector that a body of some radius at (x, z) may overlap is on
// its way somewhere, or lately was.
func (l *Level) BusyNear(x, z, radius float64) bool { return l.view.BusyNear(x, z, radius) }

// Reach returns the distance from which a player who can run at pace, in m/s, sets
// off a sector that is a door or a lift.
func (l *Level) Reach(sector int, pace float64) float64 { return l.view.Reach(sector, pace) }
