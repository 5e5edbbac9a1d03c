package sight

import (
	"math"
	"slices"

	"github.com/tinyfps/tinyfps/level"
)

// hair is more than rounding can amount to.
const hair = 1e-9

// A point is on the floor plan or, in a beam, stands for a line across it.
type point struct{ x, z float64 }

func (p point) minus(q point) point   { return point{p.x - q.x, p.z - q.z} }
func (p point) times(f float64) point { return point{p.x * f, p.z * f} }
func (p point) dot(q point) float64   { return p.x*q.x + p.z*q.z }

func between(a, b point, f float64) point { return point{a.x + f*(b.x-a.x), a.z + f*(b.z-a.z)} }

// A halfPlane is the points for which at is positive.
type halfPlane struct{ x, z, constant float64 }

// leftOf is the half plane to the left of the way from a to b.
func leftOf(a, b point) halfPlane {
	x, z := b.x-a.x, b.z-a.z
	return halfPlane{-z, x, z*a.x - x*a.z}
}

func (h halfPlane) at(p point) float64 { return h.x*p.x + h.z*p.z + h.constant }

// area returns twice the area of a convex polygon.
func area(polygon []point) (sum float64) {
	for i := 2; i < len(polygon); i++ {
		sum += leftOf(polygon[0], polygon[i-1]).at(polygon[i])
	}
	return math.Abs(sum)
}

// appendHull appends the least convex polygon that holds some points, which it reorders.
func appendHull(dst, points []point) []point {
	for i, p := range points { // They are so few that this is several times faster than slices.SortFunc.
		for ; i > 0 && (points[i-1].x > p.x || points[i-1].x == p.x && points[i-1].z > p.z); i-- {
			points[i] = points[i-1]
		}
		points[i] = p
	}
	for range 2 { // one side on the way out, and the other on the way back
		start := len(dst)
		for _, p := range points {
			for len(dst) > start+1 && leftOf(dst[len(dst)-2], dst[len(dst)-1]).at(p) <= 0 {
				dst = dst[:len(dst)-1]
			}
			dst = append(dst, p)
		}
		dst = dst[:len(dst)-1]
		slices.Reverse(points)
	}
	return dst
}

// A box is a rectangle along the plan's axes.
type box struct{ low, high point }

var noBox = box{point{math.Inf(1), math.Inf(1)}, point{math.Inf(-1), math.Inf(-1)}}

func (b box) with(p point) box {
	return box{point{min(b.low.x, p.x), min(b.low.z, p.z)}, point{max(b.high.x, p.x), max(b.high.z, p.z)}}
}

func (b box) meets(c box) bool {
	return b.low.x <= c.high.x && c.low.x <= b.high.x && b.low.z <= c.high.z && c.low.z <= b.high.z
}

type circle struct {
	centre point
	radius float64
}

func (c circle) box() box {
	return box{point{c.centre.x - c.radius, c.centre.z - c.radius}, point{c.centre.x + c.radius, c.centre.z + c.radius}}
}

func (c circle) holds(d circle) bool {
	x, z, slack := d.centre.x-c.centre.x, d.centre.z-c.centre.z, c.radius-d.radius
	return slack >= 0 && x*x+z*z <= slack*slack
}

// isBehind reports whether all of the circle is on the far side of an edge from the edge's piece.
func (c circle) isBehind(e level.Edge) bool {
	ex, ez, d := e.BX-e.AX, e.BZ-e.AZ, e.Side(c.centre.x, c.centre.z)
	return d < 0 && d*d > c.radius*c.radius*(ex*ex+ez*ez)
}

// meets reports whether any of an edge is in the circle.
func (c circle) meets(e *level.Edge) bool {
	ex, ez, x, z := e.BX-e.AX, e.BZ-e.AZ, c.centre.x-e.AX, c.centre.z-e.AZ
	length2, along, aside := ex*ex+ez*ez, x*ex+z*ez, ex*z-ez*x
	beyond := max(-along, along-length2, 0) // its nearer end
	return aside*aside+beyond*beyond < c.radius*c.radius*length2
}

// chord returns the fractions of an edge between which it is in the circle. If
// it never is, enter is not less than exit.
func (c circle) chord(e *level.Edge) (enter, exit float64) {
	ex, ez, x, z := e.BX-e.AX, e.BZ-e.AZ, c.centre.x-e.AX, c.centre.z-e.AZ
	length2, aside := ex*ex+ez*ez, ex*z-ez*x
	square := c.radius*c.radius*length2 - aside*aside
	if square <= 0 {
		return 0, 0
	}
	middle, half := (x*ex+z*ez)/length2, math.Sqrt(square)/length2
	return max(middle-half, 0), min(middle+half, 1)
}

// A band is a range of heights.
type band struct{ low, high float64 }

var everyHeight = band{math.Inf(-1), math.Inf(1)}

func (b band) meets(c band) bool { return b.high > c.low && b.low < c.high }

func (b band) join(c band) band { return band{min(b.low, c.low), max(b.high, c.high)} }

// maxPieces is the most that a region or a spot has. One of more is given up on, and is in sight of everything.
const maxPieces = 256

// A piece is the part of a region or of a spot that lies in one convex piece of the level.
type piece struct {
	number     int   // the level's
	first, end int32 // its sides, once it is cut
	cut        bool
	district   uint8 // on the chart, in a player's region
}

// find returns the piece with a number, or nil.
func find(pieces []piece, number int) *piece {
	for i := range pieces {
		if pieces[i].number == number {
			return &pieces[i]
		}
	}
	return nil
}
