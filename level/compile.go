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
		corners += len(s.Pts)
	}
	switch {
	case len(m.Sectors) > MaxSectors:
		d.report(Problem{}, tooMany, MaxSectors, "sectors")
	case len(m.Spawns) > MaxSpawns:
		d.report(Problem{}, tooMany, MaxSpawns, "spawns")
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
	// A misshapen sector gets no edges, so the checks between sectors still run
	// on the others.
	sound := make([]bool, len(d.Sectors))
	for i := range d.Sectors {
		sound[i] = d.checkShape(i)
		d.checkSurfaces(i)
		d.checkEffects(i)
	}
	d.checkMotion()
	// Clipped, so that two callers who append to it do not share the spare room.
	l := &Level{plan: d.Map, effects: d.Motion != nil, message: slices.Clip(d.appendJSON([]byte(`{"t":"map",`)))}
	if len(l.message) > MaxBytes {
		d.report(Problem{}, tooLongToSend)
		return nil, d.err()
	}
	d.link(l, sound)
	d.checkNeighbours(l)
	d.markEdges(l)
	d.findMovers(l)
	if d.full() {
		return nil, d.err()
	}
	l.index = newIndex(l.sectors, l.edges)
	d.checkSpawns(l, sound)
	if !slices.Contains(sound, false) {
		d.checkArrivals(l)
	}
	if err := d.err(); err != nil {
		return nil, err
	}
	return l, nil
}

// link makes the edges, and pairs them into portals.
func (d *draft) link(l *Level, sound []bool) {
	count := 0
	for _, s := range l.plan.Sectors {
		count += len(s.Pts)
	}
	l.edges, l.sectors = make([]Edge, 0, count), make([]extent, len(sound))
	known := make(map[[2][2]float64]int, count)
	for i, s := range l.plan.Sectors {
		if !sound[i] {
			continue
		}
		l.sectors[i] = extent{floor: s.Floor, ceil: s.Ceil, first: int32(len(l.edges)), end: int32(len(l.edges) + len(s.Pts))}
		for j, a := range s.Pts {
			b := s.Pts[(j+1)%len(s.Pts)]
			e := Edge{AX: a[0], AZ: a[1], BX: b[0], BZ: b[1], Front: i, Back: -1, Floor: math.Inf(1), Ceil: math.Inf(-1)}
			// However thin the overlap, a portal would lead to two places.
			if k, ok := known[[2][2]float64{a, b}]; ok {
				d.reportOverlap(l.edges[k].Front, i, a)
			}
			known[[2][2]float64{a, b}] = len(l.edges)
			if k, ok := known[[2][2]float64{b, a}]; ok {
				twin := &l.edges[k]
				floor, ceil := l.Heights(twin.Front)
				e.Back, e.Floor, e.Ceil = twin.Front, max(s.Floor, floor), min(s.Ceil, ceil)
				twin.Back, twin.Floor, twin.Ceil = i, e.Floor, e.Ceil
				e.twin, twin.twin = int32(k), int32(len(l.edges))
			}
			l.edges = append(l.edges, e)
		}
	}
}
