package sight

import (
	"math"
	"slices"

	"github.com/tinyfps/tinyfps/level"
)

const (
	// sweepBeams go all the way round, and none is wider than [widest].
	sweepBeams = 8
	// viewMetres is how much wider than a leash the region is from which a view is made.
	// A wider one lasts longer, and hides less.
	viewMetres = 2.5
	// maxPassages bounds the work for one view, which beyond it holds everything.
	maxPassages = 10000
)

// A view is all that may be seen from a player's leash. It takes far longer to make than a beam,
// and then answers for any number of things at once.
type view struct {
	leash     uint64 // the serial of the last one that it was found to cover
	from      region
	on        uint64 // the terrain's serial
	boundless bool
	glimpses  []glimpse
	index     []int32 // by piece of the level: one more than its place in glimpses, or 0
}

// A glimpse holds what may be seen of one piece of the level.
type glimpse struct {
	piece int
	box
	heights band
}

// covers reports whether the view holds all that may be seen from a region.
func (v *view) covers(t *terrain, r *region) bool {
	return v.on == t.serial && len(r.pieces) > 0 && len(r.exits) == 0 && len(v.from.exits) == 0 &&
		v.from.holds(r.circle) && v.from.radius < r.radius+2*viewMetres && v.from.storey == r.storey &&
		!slices.ContainsFunc(r.pieces, func(p piece) bool { return v.from.has(p.number) == nil })
}

func (v *view) clear(pieces int) {
	if len(v.index) != pieces {
		*v = view{index: make([]int32, pieces)}
	}
	for _, g := range v.glimpses {
		v.index[g.piece] = 0
	}
	v.glimpses = v.glimpses[:0]
}

func (v *view) add(piece int, b box, heights band) {
	if v.index[piece] == 0 {
		v.glimpses = append(v.glimpses, glimpse{piece, b, heights})
		v.index[piece] = int32(len(v.glimpses))
	}
	g := &v.glimpses[v.index[piece]-1]
	g.box, g.heights = g.with(b.low).with(b.high), g.heights.join(heights)
}

// A sweep makes views. It follows lines as a beam does, but toward no target. The ways through a
// map are too many to follow one by one, so all the lines that cross a portal go on as one polygon.
type sweep struct {
	beam
	passages []passage
	crossing map[*level.Edge]int // an index into passages
	waiting  []int               // the same, for those that have grown since they were followed
	corners  []point             // scratch
}

// A passage is the lines that cross a portal.
type passage struct {
	portal  *level.Edge
	s       float64 // of the portal's middle
	lines   []point
	heights band // that slabs keep them between
}

// look adds to a view what may be seen from a region, and reports whether that has bounds.
func (w *sweep) look(t *terrain, from *region, v *view) bool {
	w.terrain, w.from, w.portals = t, from, 0
	if w.crossing == nil {
		w.crossing = map[*level.Edge]int{}
	}
	for _, p := range from.pieces {
		v.add(p.number, t.boxOf(p.number), from.storey)
	}
	for i := range sweepBeams {
		w.axis.z, w.axis.x = math.Sincos(2 * math.Pi * float64(i) / sweepBeams)
		if !w.flood() {
			return false
		}
		for j := range w.passages {
			w.show(&w.passages[j], v)
		}
	}
	return len(from.pieces) > 0
}

// flood finds the passages of one beam. Taking the nearest first, it seldom follows one twice.
func (w *sweep) flood() bool {
	w.passages, w.waiting = w.passages[:0], w.waiting[:0]
	clear(w.crossing)
	for i := range w.from.pieces {
		p := &w.from.pieces[i]
		if corners := w.from.outline(w.terrain.Level, p); len(corners) > 0 {
			lines := w.through(corners, math.Tan(math.Pi/sweepBeams))
			w.spill(p.number, lines[:], w.from.storey)
		}
	}
	for len(w.waiting) > 0 {
		if w.portals++; w.portals > maxPassages {
			return false
		}
		nearest := 0
		for i, p := range w.waiting {
			if w.passages[p].s < w.passages[w.waiting[nearest]].s {
				nearest = i
			}
		}
		p := w.passages[w.waiting[nearest]]
		w.waiting = slices.Delete(w.waiting, nearest, nearest+1)
		w.spill(p.portal.Beyond, p.lines, p.heights)
	}
	return true
}

// spill hands the lines in a piece to the portals by which they leave it.
func (w *sweep) spill(piece int, lines []point, heights band) {
	edges := w.terrain.PieceEdges(piece)
	for i := range edges {
		e := &edges[i]
		if floor, ceil := w.terrain.opening(e); ceil <= floor { // every wall too
			continue
		}
		rightS, rightT := w.measure(point{e.AX, e.AZ})
		leftS, leftT := w.measure(point{e.BX, e.BZ})
		if leftT-rightT < -math.Abs(leftS-rightS)/2 { // It faces away from every line.
			continue
		}
		w.stack = w.stack[:0]
		if left := w.narrow(w.narrow(lines, halfPlane{1, rightS, -rightT}), halfPlane{-1, -leftS, leftT}); len(left) > 0 {
			w.cross(e, (rightS+leftS)/2, left, w.terrain.unseal(heights, e.Beyond))
		}
	}
}

// cross adds lines to a portal's passage.
func (w *sweep) cross(e *level.Edge, s float64, lines []point, heights band) {
	i, known := w.crossing[e]
	if !known {
		i = len(w.passages)
		w.crossing[e], w.passages, w.waiting = i, slices.Grow(w.passages, 1)[:i+1], append(w.waiting, i)
		w.passages[i] = passage{e, s, append(w.passages[i].lines[:0], lines...), heights}
		return
	}
	p := &w.passages[i]
	before := area(p.lines)
	w.corners = append(append(w.corners[:0], p.lines...), lines...)
	p.lines, heights = appendHull(p.lines[:0], w.corners), heights.join(p.heights)
	if (area(p.lines) > before+1e-10 || heights != p.heights) && !slices.Contains(w.waiting, i) {
		w.waiting = append(w.waiting, i)
	}
	p.heights = heights
}

// show adds to a view the part of the piece beyond a passage that its lines cross.
func (w *sweep) show(p *passage, v *view) {
	w.stack = w.stack[:0]
	near, far := math.Inf(1), math.Inf(-1)
	edges := w.terrain.PieceEdges(p.portal.Beyond)
	for i := range edges {
		s, t := w.measure(point{edges[i].AX, edges[i].AZ})
		w.stack, near, far = append(w.stack, point{s, t}), min(near, s), max(far, s)
	}
	// The lines stay between two that join their outermost points at the piece's two ends.
	nearRight, nearLeft := spreadAt(p.lines, near)
	farRight, farLeft := spreadAt(p.lines, far)
	seen := w.narrow(w.stack, leftOf(point{near, nearRight - give}, point{far, farRight - give}))
	seen = w.narrow(seen, leftOf(point{far, farLeft + give}, point{near, nearLeft + give}))
	if len(seen) == 0 {
		return
	}
	b, from := noBox, w.from.centre
	for _, c := range seen {
		b = b.with(point{from.x + c.x*w.axis.x - c.z*w.axis.z, from.z + c.x*w.axis.z + c.z*w.axis.x})
	}
	v.add(p.portal.Beyond, b, p.heights)
}

// spreadAt returns the least and the most t that some lines have at s.
func spreadAt(lines []point, s float64) (right, left float64) {
	right, left = math.Inf(1), math.Inf(-1)
	for _, line := range lines {
		right, left = min(right, line.x+line.z*s), max(left, line.x+line.z*s)
	}
	return right, left
}
