package level

import (
	"math"
	"slices"
)

// Compile checks a map and makes a level of a copy of it. The error is an
// [*Error]. Time and memory grow about linearly with the number of corners.
func Compile(m Map) (*Level, error) {
	var d draft
	corners := 0
	for _, s := range m.Sectors {
		corners += len(s.Pts) + countCorners(s.Parts) + countCorners(s.Holes)
	}
	switch {
	case len(m.Sectors) > MaxSectors:
		d.report(Problem{}, tooMany, MaxSectors, "sectors")
	case len(m.Spawns) > MaxSpawns:
		d.report(Problem{}, tooMany, MaxSpawns, "spawns")
	case len(m.Things) > MaxThings:
		d.report(Problem{}, tooMany, MaxThings, "things")
	case corners > MaxBytes/len("[0,0],"):
		d.report(Problem{}, tooLongToSend)
	default:
		d.Map = m.clone()
		return d.compile()
	}
	return nil, d.err()
}

const (
	tooMany       = "the map has more than %d %s, which is the limit: remove some"
	tooLongToSend = "written out for clients, the map is over the limit of 8 MiB: use fewer corners or fewer digits"
)

func (d *draft) compile() (*Level, error) {
	if len(d.Sectors) == 0 {
		d.report(Problem{}, `the map has no sectors: list at least one under "sectors"`)
	}
	if len(d.Spawns) == 0 {
		d.report(Problem{}, `the map has no spawns: list at least one [x, z, yaw] under "spawns"`)
	}
	// A misshapen sector gets no pieces, so the checks between sectors still run
	// on the others.
	d.pieces = make([][]polygon, len(d.Sectors))
	d.checkImages()
	for i := range d.Sectors {
		d.pieces[i] = d.split(i)
		d.checkSurfaces(i)
		d.checkEffects(i)
	}
	d.checkMotion()
	l := &Level{plan: d.Map, effects: d.Motion != nil}
	if !d.assemble(l) {
		return nil, d.err()
	}
	d.markEdges(l)
	d.findMovers(l)
	if d.full() {
		return nil, d.err()
	}
	l.index = newIndex(l.pieces, l.edges)
	d.checkPlaces(l)
	if !slices.ContainsFunc(d.pieces, func(p []polygon) bool { return p == nil }) {
		d.checkArrivals(l)
	}
	if err := d.err(); err != nil {
		return nil, err
	}
	l.gzipped = compress(l.message)
	return l, nil
}

// assemble gives the level its message and its edges, stitched together. It
// returns false if the message is too long.
func (d *draft) assemble(l *Level) bool {
	alone := len(d.problems) // those of single sectors
	for _, stitched := range []bool{false, true} {
		// Clipped, so that two callers who append to it do not share the spare room.
		if l.message = slices.Clip(d.message()); len(l.message) > MaxBytes {
			d.report(Problem{}, tooLongToSend)
			return false
		}
		d.link(l)
		d.stitches = map[*Edge][][2]float64{}
		d.checkNeighbours(l)
		if stitched || len(d.stitches) == 0 {
			break
		}
		d.problems = d.problems[:alone] // The rest are found again.
		d.stitch(l)
	}
	d.reportLooseStitches(l)
	return true
}

// link makes the edges, and pairs them into portals.
func (d *draft) link(l *Level) {
	count := 0
	for _, pieces := range d.pieces {
		count += countCorners(pieces)
	}
	l.edges, l.pieces, l.sectors = make([]Edge, 0, count), nil, make([]extent, len(d.pieces))
	d.edgeBetween = make(map[[2][2]float64]int, count)
	for i, pieces := range d.pieces {
		s, first := &d.Sectors[i], len(l.edges)
		l.sectors[i] = extent{floor: s.Floor, ceil: s.Ceil, first: int32(first), end: int32(first + countCorners(pieces))}
		for _, piece := range pieces {
			edges := span{int32(len(l.edges)), int32(len(l.edges) + len(piece))}
			for j, a := range piece {
				d.addEdge(l, i, a, piece[(j+1)%len(piece)])
			}
			l.pieces = append(l.pieces, edges)
		}
	}
}

// addEdge adds an edge to the piece that is being made.
func (d *draft) addEdge(l *Level, sector int, a, b [2]float64) {
	e := Edge{
		AX: a[0], AZ: a[1], BX: b[0], BZ: b[1],
		Front: sector, Back: -1, Piece: len(l.pieces), Beyond: -1,
		Floor: math.Inf(1), Ceil: math.Inf(-1),
	}
	// However thin the overlap, a portal would lead to two places.
	if k, ok := d.edgeBetween[[2][2]float64{a, b}]; ok {
		d.reportOverlap(l.edges[k].Front, sector, a)
	}
	d.edgeBetween[[2][2]float64{a, b}] = len(l.edges)
	if k, ok := d.edgeBetween[[2][2]float64{b, a}]; ok {
		twin := &l.edges[k]
		front, back := &l.sectors[sector], &l.sectors[twin.Front]
		e.Floor, e.Ceil = max(front.floor, back.floor), min(front.ceil, back.ceil)
		twin.Floor, twin.Ceil = e.Floor, e.Ceil
		e.Back, e.Beyond, e.twin = twin.Front, twin.Piece, int32(k)
		twin.Back, twin.Beyond, twin.twin = e.Front, e.Piece, int32(len(l.edges))
	}
	l.edges = append(l.edges, e)
}
