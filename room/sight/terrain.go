package sight

import (
	"math"
	"slices"

	"github.com/tinyfps/tinyfps/level"
)

// clockSpread is how many ticks a player's own clock may be from the room's.
const clockSpread = 10

// A terrain is a level with each door and lift at every height at which a client
// may soon draw it. One that rests with nobody near is just as it is.
type terrain struct {
	*level.Level                  // as open as it may be: the lowest floors and the highest ceilings
	raised       *level.Level     // the highest floors
	movers       *[2]level.Movers // of those two
	source       *level.Level
	serial       uint64 // changes with the heights

	zones       []zone
	spans, next []span
}

// A zone is the box around a door's or a lift's sector.
type zone struct {
	sector    int
	low, high point
}

// A span is the range of a mover's [level.Level.Heights]. It says how far the sector
// travels, and nothing of the shape of its floor.
type span struct {
	sector                    int
	lowFloor, highFloor, ceil float64
}

func (s span) with(floor, ceil float64) span {
	return span{s.sector, min(s.lowFloor, floor), max(s.highFloor, floor), max(s.ceil, ceil)}
}

func (s span) join(t span) span { return s.with(t.lowFloor, t.ceil).with(t.highFloor, t.ceil) }

func newTerrain(l *level.Level) terrain {
	movers := new([2]level.Movers)
	t := terrain{Level: l.With(&movers[0]), raised: l.With(&movers[1]), movers: movers, source: l}
	for _, e := range l.Edges() {
		if s := l.Sector(e.Front); s.Door == nil && s.Lift == nil {
			continue
		}
		corner := point{e.AX, e.AZ}
		if len(t.zones) == 0 || t.zones[len(t.zones)-1].sector != e.Front {
			t.zones = append(t.zones, zone{e.Front, corner, corner})
		}
		z := &t.zones[len(t.zones)-1]
		z.low = point{min(z.low.x, corner.x), min(z.low.z, corner.z)}
		z.high = point{max(z.high.x, corner.x), max(z.high.z, corner.z)}
	}
	return t
}

// course returns the span of a sector that may be on its way, for some ticks either
// side of now. It changes seldom, since each change costs all that a filter knows.
func (t *terrain) course(sector int, ticks float64) span {
	l, now := t.source, t.source.Tick()
	floor, ceil := l.Heights(sector)
	still := span{sector, floor, floor, ceil}
	s := still
	for tick := now - ticks; tick <= now+ticks; tick++ {
		s = s.with(l.AtTick(tick).Heights(sector))
	}
	if s == still {
		return s
	}
	if i := slices.IndexFunc(t.spans, func(old span) bool { return old.sector == sector }); i >= 0 {
		s = s.join(t.spans[i])
	}
	return s.join(t.wholeWay(sector)).with(l.AtTick(math.MaxInt64).Heights(sector))
}

// wholeWay is the span that the map gives a sector.
func (t *terrain) wholeWay(sector int) span {
	s := t.source.Sector(sector)
	whole := span{sector, s.Floor, s.Floor, s.Ceil}
	if s.Lift != nil {
		return whole.with(s.Lift.To, s.Ceil)
	}
	return whole
}

// show sets the two levels to the spans. Sectors that move as one may each have one.
func (t *terrain) show() {
	open, raised := &t.movers[0], &t.movers[1]
	// Each mover starts from where it is, and so does one that was shown and now rests.
	for _, l := range [...]*level.Level{t.Level, t.source} {
		for sector := range l.Moved() {
			floor, ceil := t.source.Heights(sector)
			open.SetHeights(t.source, sector, floor, ceil)
			raised.SetHeights(t.source, sector, floor, ceil)
		}
	}
	for _, s := range t.spans {
		s = s.with(t.Heights(s.sector)).with(t.raised.Heights(s.sector))
		open.SetHeights(t.source, s.sector, s.lowFloor, s.ceil)
		raised.SetHeights(t.source, s.sector, s.highFloor, s.ceil)
	}
	open.SetTick(t.source, 0) // This forgets those that are at rest.
}

// opening returns the most that an edge may leave open. A wall leaves less than nothing.
func (t *terrain) opening(e *level.Edge) (floor, ceil float64) {
	if !e.Varies {
		return e.Floor, e.Ceil
	}
	floor, _, ceil = t.Bounds(e.Front)
	backFloor, _, backCeil := t.Bounds(e.Back)
	return max(floor, backFloor), min(ceil, backCeil)
}

func (t *terrain) sectorOf(piece int) int { return t.PieceEdges(piece)[0].Front }
