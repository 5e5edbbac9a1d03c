package sight

import (
	"math"
	"slices"

	"github.com/tinyfps/tinyfps/level"
)

const (
	// sweepBeams go all the way round, and none is wider than [widest].
	sweepBeams = 8
	// maxPassages bounds the work for one view or one piece of a chart, which beyond it holds everything.
	maxPassages = 10000
)

// A sweep makes views and charts. It follows lines as a beam does, but toward no target. The ways through a
// map are too many to follow one by one, so all the lines that cross a portal go on as one polygon.
type sweep struct {
	beam
	view  *view // being made, or nil for a chart
	place region

	passages []passage
	waiting  []turn  // for those that have grown since they were followed, the nearest last
	corners  []point // scratch

	doors map[*level.Edge]int // an index into the view's
	notes []note              // by piece of the level
	noted []int               // the pieces that have a glimpse
}

// A passage is the lines that cross a portal.
type passage struct {
	portal  *level.Edge
	lines   []point
	heights band // that slabs keep them between
	waits   bool
	next    int32 // as [note] passage, for another into the same piece
}

// A turn is a passage that waits to be followed.
type turn struct {
	passage int
	s       float64 // of the portal's middle
}

// A note is what a sweep knows of a piece.
type note struct {
	glimpse
	seen    bool
	passage int32 // one more than the index of one that leads into it, or 0
}

// begin readies the sweep to measure from an origin.
func (w *sweep) begin(t *terrain, origin point, v *view) {
	if len(w.notes) != t.Pieces() {
		w.notes, w.doors = make([]note, t.Pieces()), map[*level.Edge]int{}
		w.passages = w.passages[:0]
	}
	clear(w.doors)
	w.terrain, w.origin, w.steepest, w.work, w.view = t, origin, math.Tan(math.Pi/sweepBeams), 0, v
}

// turnTo starts a beam at an angle.
func (w *sweep) turnTo(angle float64) {
	w.axis.z, w.axis.x = math.Sincos(angle)
	for i := range w.passages {
		w.notes[w.passages[i].portal.Beyond].passage = 0
	}
	w.passages, w.waiting = w.passages[:0], w.waiting[:0]
}

// look makes a view for a region, from a wider place round it.
func (w *sweep) look(t *terrain, r *region, shortest float64, v *view) {
	w.begin(t, r.centre, v)
	w.widen(t, r, shortest)
	w.from = &w.place
	v.circle, v.storey, v.pieces = w.place.circle, r.storey, append(v.pieces[:0], w.place.pieces...)
	v.doors, v.on, v.boundless = v.doors[:0], t.serial, false
	for _, p := range v.pieces {
		w.note(p.number, glimpse{t.boxOf(p.number), t.unseal(v.storey, p.number)})
	}
	for i := 0; i < sweepBeams && !v.boundless; i++ {
		w.turnTo(2 * math.Pi * float64(i) / sweepBeams)
		for j := range w.place.pieces {
			p := &w.place.pieces[j]
			w.spill(p.number, w.start(p), t.unseal(v.storey, p.number))
		}
		v.boundless = !w.flood()
		for j := range w.passages {
			w.show(&w.passages[j])
		}
	}
	w.pack()
}

// widen makes the place: a region's pieces, and those nearby that its player is likely to come to.
func (w *sweep) widen(t *terrain, r *region, shortest float64) {
	place := &w.place
	place.circle, place.pieces, place.sides = circle{r.centre, r.radius + viewMetres}, place.pieces[:0], place.sides[:0]
	for _, p := range r.pieces {
		place.pieces = append(place.pieces, piece{number: p.number})
	}
	place.pieces = t.walk(place.pieces, place.circle, func(e *level.Edge) bool {
		floor, _ := t.opening(e)
		return floor < r.high && t.admits(e, shortest)
	})
}

// flood follows the waiting passages of one beam to all the rest, and reports whether they have bounds. Taking the nearest
// first, it seldom follows one twice.
func (w *sweep) flood() bool {
	for last := len(w.waiting) - 1; last >= 0; last = len(w.waiting) - 1 {
		if w.work++; w.work > maxPassages {
			return false
		}
		p := &w.passages[w.waiting[last].passage]
		p.waits, w.waiting, w.stack = false, w.waiting[:last], w.stack[:0]
		w.spill(p.portal.Beyond, p.lines, p.heights)
	}
	return true
}

// spill hands the lines in a piece to the portals by which they leave it.
func (w *sweep) spill(piece int, lines []point, heights band) {
	edges := w.terrain.PieceEdges(piece)
	for i := range edges {
		e := &edges[i]
		if e.Beyond < 0 {
			continue
		}
		var g gate
		g.rightS, g.rightT = w.measure(point{e.AX, e.AZ})
		g.leftS, g.leftT = w.measure(point{e.BX, e.BZ})
		if !g.facesAway(w.steepest) && !g.misses(lines) && w.isOpen(e) {
			if left := w.through(g, lines); len(left) > 0 {
				w.cross(e, (g.rightS+g.leftS)/2, left, w.terrain.unseal(heights, e.Beyond))
			}
		}
	}
}

// isOpen reports whether lines cross a portal. A view remembers that if it can change, and a chart takes it that they do.
func (w *sweep) isOpen(e *level.Edge) bool {
	if !e.Moves {
		return w.terrain.isOpen(e)
	}
	if w.view == nil {
		return true
	}
	i, known := w.doors[e]
	if !known {
		i = len(w.view.doors)
		w.doors[e], w.view.doors = i, append(w.view.doors, door{e, w.terrain.isOpen(e)})
	}
	return w.view.doors[i].open
}

// cross adds lines to a portal's passage.
func (w *sweep) cross(e *level.Edge, s float64, lines []point, heights band) {
	into := &w.notes[e.Beyond]
	i := int(into.passage) - 1
	for i >= 0 && w.passages[i].portal != e {
		i = int(w.passages[i].next) - 1
	}
	if i < 0 {
		i = len(w.passages)
		w.passages = slices.Grow(w.passages, 1)[:i+1]
		w.passages[i] = passage{e, append(w.passages[i].lines[:0], lines...), heights, false, into.passage}
		into.passage = int32(i + 1)
	} else if !w.merge(&w.passages[i], lines, heights) {
		return
	}
	if p := &w.passages[i]; !p.waits {
		at := len(w.waiting)
		for at > 0 && w.waiting[at-1].s < s {
			at--
		}
		p.waits, w.waiting = true, slices.Insert(w.waiting, at, turn{i, s})
	}
}

// merge adds lines to a passage that has some, and reports whether it may have grown.
func (w *sweep) merge(p *passage, lines []point, heights band) bool {
	before, was := area(p.lines), p.heights
	w.corners = append(append(w.corners[:0], p.lines...), lines...)
	p.lines, p.heights = appendHull(p.lines[:0], w.corners), heights.join(was)
	return p.waits || area(p.lines) > before+1e-10 || p.heights != was
}

// show notes the part of the piece beyond a passage that its lines cross.
func (w *sweep) show(p *passage) {
	number := p.portal.Beyond
	w.stack = w.stack[:0]
	near, far := math.Inf(1), math.Inf(-1)
	edges := w.terrain.PieceEdges(number)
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
	b := noBox
	for _, c := range seen {
		b = b.with(point{w.origin.x + c.x*w.axis.x - c.z*w.axis.z, w.origin.z + c.x*w.axis.z + c.z*w.axis.x})
	}
	w.note(number, glimpse{b, p.heights})
}

// spreadAt returns the least and the most t that some lines have at s.
func spreadAt(lines []point, s float64) (right, left float64) {
	right, left = math.Inf(1), math.Inf(-1)
	for _, line := range lines {
		right, left = min(right, line.x+line.z*s), max(left, line.x+line.z*s)
	}
	return right, left
}

// note adds to what is seen of a piece.
func (w *sweep) note(piece int, g glimpse) {
	n := &w.notes[piece]
	if !n.seen {
		n.glimpse, n.seen, w.noted = g, true, append(w.noted, piece)
	}
	n.glimpse = glimpse{n.with(g.low).with(g.high), n.heights.join(g.heights)}
}

// pack moves the glimpses from the notes to the view.
func (w *sweep) pack() {
	v, words := w.view, (len(w.notes)+63)/64
	v.seen, v.glimpses = slices.Grow(v.seen[:0], words)[:words], slices.Grow(v.glimpses[:0], len(w.noted))
	clear(v.seen)
	slices.Sort(w.noted)
	for _, piece := range w.noted {
		word := &v.seen[piece/64]
		if word.bits == 0 {
			word.first = len(v.glimpses)
		}
		word.bits |= 1 << (piece % 64)
		v.glimpses = append(v.glimpses, w.notes[piece].glimpse)
		w.notes[piece].seen = false
	}
	w.noted = w.noted[:0]
}
