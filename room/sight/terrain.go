package sight

import (
	"iter"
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

	chart   *chart
	charted int // how many of its pieces this room has counted the work for, and may use

	zones       []zone
	spans, next []span
	grid        *grid          // nil until it is needed
	openings    *[1024]opening // the same
}

// An opening is that of an edge which varies.
type opening struct {
	edge        *level.Edge
	on          uint64 // the terrain's serial
	floor, ceil float64
}

// A zone is the box around a door's or a lift's sector.
type zone struct {
	sector int
	box
}

// A mover is a sector or a slab that can move.
type mover struct {
	number int
	isSlab bool
}

// heights is [level.Level.Heights]. For a slab, both are its top.
func (m mover) heights(l *level.Level) (floor, ceil float64) {
	if !m.isSlab {
		return l.Heights(m.number)
	}
	_, top := l.SlabPlanes(m.number)
	return top.Height, top.Height
}

func (m mover) hold(in *level.Movers, l *level.Level, floor, ceil float64) {
	if m.isSlab {
		in.SetTop(l, m.number, floor)
	} else {
		in.SetHeights(l, m.number, floor, ceil)
	}
}

// moved yields the movers that are not as the map has them at rest.
func moved(l *level.Level) iter.Seq[mover] {
	return func(yield func(mover) bool) {
		for sector := range l.Moved() {
			if !yield(mover{number: sector}) {
				return
			}
		}
		for slab := range l.MovedSlabs() {
			if !yield(mover{slab, true}) {
				return
			}
		}
	}
}

// A span is the range of a mover's heights. It says how far the mover travels, and
// nothing of the shape of its floor.
type span struct {
	mover
	lowFloor, highFloor, ceil float64
}

func (s span) with(floor, ceil float64) span {
	return span{s.mover, min(s.lowFloor, floor), max(s.highFloor, floor), max(s.ceil, ceil)}
}

func (s span) join(t span) span { return s.with(t.lowFloor, t.ceil).with(t.highFloor, t.ceil) }

// newTerrain carries on from the serial of the last level's terrain.
func newTerrain(l *level.Level, serial uint64) terrain {
	movers := new([2]level.Movers)
	t := terrain{Level: l.With(&movers[0]), raised: l.With(&movers[1]), movers: movers, source: l, serial: serial + 1, chart: chartOf(l)}
	for _, e := range l.Edges() {
		if s := l.Sector(e.Front); s.Door == nil && s.Lift == nil {
			continue
		}
		if len(t.zones) == 0 || t.zones[len(t.zones)-1].sector != e.Front {
			t.zones = append(t.zones, zone{e.Front, noBox})
		}
		z := &t.zones[len(t.zones)-1]
		z.box = z.with(point{e.AX, e.AZ})
	}
	return t
}

// course returns the span of a mover that may be on its way, for some ticks either
// side of now. It changes seldom, since each change costs all that a filter knows.
func (t *terrain) course(m mover, ticks float64) span {
	l, now := t.source, t.source.Tick()
	floor, ceil := m.heights(l)
	still := span{m, floor, floor, ceil}
	s := still
	for tick := now - ticks; tick <= now+ticks; tick++ {
		s = s.with(m.heights(l.AtTick(tick)))
	}
	if s == still {
		return s
	}
	if i := slices.IndexFunc(t.spans, func(old span) bool { return old.mover == m }); i >= 0 {
		s = s.join(t.spans[i])
	}
	if !m.isSlab {
		s = s.join(t.wholeWay(m.number))
	}
	return s.with(m.heights(l.AtTick(math.MaxInt64)))
}

// wholeWay is the span that the map gives a sector.
func (t *terrain) wholeWay(sector int) span {
	s := t.source.Sector(sector)
	whole := span{mover{number: sector}, s.Floor, s.Floor, s.Ceil}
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
		for m := range moved(l) {
			floor, ceil := m.heights(t.source)
			m.hold(open, t.source, floor, ceil)
			m.hold(raised, t.source, floor, ceil)
		}
	}
	for _, s := range t.spans {
		s = s.with(s.heights(t.Level)).with(s.heights(t.raised))
		s.hold(open, t.source, s.lowFloor, s.ceil)
		s.hold(raised, t.source, s.highFloor, s.ceil)
	}
	open.SetTick(t.source, 0) // This forgets those that are at rest.
}

// opening returns the most that an edge may leave open. A wall leaves less than nothing.
func (t *terrain) opening(e *level.Edge) (floor, ceil float64) {
	if !e.Varies {
		return e.Floor, e.Ceil
	}
	return t.varyingOpening(e)
}

// isOpen reports whether any line may cross an edge.
func (t *terrain) isOpen(e *level.Edge) bool {
	floor, ceil := t.opening(e)
	return floor < ceil
}

// admits reports whether a body of some height may cross an edge. Where a slope runs on, only its middle needs headroom.
func (t *terrain) admits(e *level.Edge, height float64) bool {
	floor, ceil := t.opening(e)
	return ceil-floor >= height-give || e.Shaped && floor < ceil
}

// varyingOpening works an opening out, which is slow, unless that has been done since the heights changed.
func (t *terrain) varyingOpening(e *level.Edge) (floor, ceil float64) {
	if t.openings == nil {
		t.openings = new([1024]opening)
	}
	o := &t.openings[uint(e.Piece*37+e.Beyond)%uint(len(t.openings))]
	if o.edge != e || o.on != t.serial {
		floor, ceil = t.along(e, e.Front)
		backFloor, backCeil := t.along(e, e.Back)
		*o = opening{e, t.serial, max(floor, backFloor), min(ceil, backCeil)}
	}
	return o.floor, o.ceil
}

// along returns the lowest that a sector's floor is along an edge, and the highest that its ceiling is.
func (t *terrain) along(e *level.Edge, sector int) (floor, ceil float64) {
	if !e.Shaped {
		return t.Heights(sector)
	}
	below, above := t.Planes(sector)
	return min(below.At(e.AX, e.AZ), below.At(e.BX, e.BZ)), max(above.At(e.AX, e.AZ), above.At(e.BX, e.BZ))
}

// walk adds to some pieces all that certain portals lead to within a circle, but stops past [maxPieces].
func (t *terrain) walk(pieces []piece, within circle, takes func(*level.Edge) bool) []piece {
	for next := 0; next < len(pieces) && len(pieces) <= maxPieces; next++ {
		edges := t.PieceEdges(pieces[next].number)
		for i := range edges {
			if e := &edges[i]; e.Beyond >= 0 && within.meets(e) && find(pieces, e.Beyond) == nil && takes(e) {
				pieces = append(pieces, piece{number: e.Beyond})
			}
		}
	}
	return pieces
}

// indexed returns the grid of the level's pieces.
func (t *terrain) indexed() *grid {
	if t.grid == nil {
		boxes := make([]box, t.Pieces())
		for piece := range boxes {
			boxes[piece] = t.boxOf(piece)
		}
		t.grid = newGrid(boxes)
	}
	return t.grid
}

func (t *terrain) boxOf(piece int) box {
	b, edges := noBox, t.PieceEdges(piece)
	for i := range edges {
		b = b.with(point{edges[i].AX, edges[i].AZ})
	}
	return b
}

func (t *terrain) sectorOf(piece int) int { return t.PieceEdges(piece)[0].Front }
