package compile

import (
	"fmt"
	"math"
	"slices"

	"github.com/tinyfps/tinyfps/level/internal/geom"
	"github.com/tinyfps/tinyfps/level/internal/mapfile"
)

// A draft is a map in the course of being compiled.
type draft struct {
	*mapfile.Draft
	// pieces has each sector's convex pieces, or none for a misshapen sector.
	pieces [][]geom.Piece
	// stitches has, for a wall, the corners of other pieces that lie inside it.
	stitches map[*geom.Edge][][2]float64
	overlaps [][2]int // the pairs of sectors that are reported to overlap
	// leastBytes is a lower bound on the message, from the sectors so far.
	leastBytes int
	// coverWork counts the corners that were looked at to find what slabs cover.
	coverWork int
	// corners has, by square of the plan, the corners that a crossing of two outlines may
	// be one with. crossings has those that are new, which the author never wrote.
	corners   map[[2]int64][2]float64
	crossings map[[2]float64]bool
}

// An item is a sector, or one of its holes, parts or slabs.
type item struct {
	sector int
	kind   string // empty for the sector itself
	index  int
}

// String returns the name by which the map's author knows the item.
func (it item) String() string {
	if it.kind == "" {
		return fmt.Sprint("sector ", it.sector)
	}
	return fmt.Sprintf("sector %d's %s %d", it.sector, it.kind, it.index)
}

// invalid reports a problem with the value of one of an item's keys.
func (d *draft) invalid(it item, key, format string, args ...any) {
	d.Report(mapfile.In(it.sector), "%q in %v %s", key, it, fmt.Sprintf(format, args...))
}

func (d *draft) reportOverlap(a, b int, at [2]float64) {
	if d.Full() || slices.Contains(d.overlaps, [2]int{a, b}) {
		return
	}
	at, d.overlaps = rounded(at), append(d.overlaps, [2]int{a, b})
	p := mapfile.Problem{Sectors: []int{b, a}, At: [][2]float64{at}}
	if a == b {
		d.Report(p, "sector %d overlaps itself near %s: move or reshape one of its parts", a, place(at))
	} else {
		d.Report(p, "sectors %d and %d overlap near %s: move or reshape one so that they share only edges", a, b, place(at))
	}
}

// rounded is for a place that the author never wrote.
func rounded(p [2]float64) [2]float64 {
	return [2]float64{math.Round(p[0]*10)/10 + 0, math.Round(p[1]*10)/10 + 0} // adding 0 turns -0 into 0
}

// place prints a corner with all its digits, so that it can be copied.
func place(p [2]float64) string { return fmt.Sprintf("(%v, %v)", p[0], p[1]) }

func distance(p, q [2]float64) float64 { return math.Hypot(p[0]-q[0], p[1]-q[1]) }

// isUnread reports whether a number is one that the reader has complained about.
func (d *draft) isUnread(v float64) bool { return d.FromFile && math.IsNaN(v) }

// inLine is the angle that rounding may put in a straight line.
const inLine = 1e-9

// bend returns the angle by which a polygon turns at corner i.
func bend(pts [][2]float64, i int) float64 {
	a, b, c := pts[(i+len(pts)-1)%len(pts)], pts[i], pts[(i+1)%len(pts)]
	ux, uz, vx, vz := b[0]-a[0], b[1]-a[1], c[0]-b[0], c[1]-b[1]
	return math.Atan2(geom.Cross(ux, uz, vx, vz), geom.Dot(ux, uz, vx, vz))
}
