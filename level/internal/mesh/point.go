package mesh

import (
	"cmp"
	"math"
	"math/bits"
)

// A Point is a place on a grid of the caller's choosing. Its coordinates must
// be within ±2^56.
type Point [2]int64

// to returns the way from p to q.
func (p Point) to(q Point) (x, y float64) { return float64(q[0] - p[0]), float64(q[1] - p[1]) }

// Distance returns how far q is from p.
func (p Point) Distance(q Point) float64 {
	x, y := p.to(q)
	return math.Sqrt(x*x + y*y)
}

// turn is 1 if c is to the left of the line from a to b, -1 if it is to the
// right, and 0 if it is on it. It is exact, which is what keeps a mesh whole.
func turn(a, b, c Point) int {
	high, low := product(b[0]-a[0], c[1]-a[1])
	otherHigh, otherLow := product(b[1]-a[1], c[0]-a[0])
	return cmp.Or(cmp.Compare(high, otherHigh), cmp.Compare(low, otherLow))
}

// product multiplies to 128 bits.
func product(a, b int64) (high int64, low uint64) {
	unsigned, low := bits.Mul64(uint64(a), uint64(b))
	return int64(unsigned) - a>>63&b - b>>63&a, low
}

// between reports whether p lies beside the segment from a to b, and not beyond an end.
func between(a, p, b Point) bool {
	x, y := a.to(b)
	ax, ay := a.to(p)
	bx, by := p.to(b)
	return ax*x+ay*y > 0 && bx*x+by*y > 0
}

// inCircle reports whether d is inside the circle through the triangle a, b, c
// by more than rounding can account for. A doubt only leaves a thinner triangle.
func inCircle(a, b, c, d Point) bool {
	ax, ay := d.to(a)
	bx, by := d.to(b)
	cx, cy := d.to(c)
	a2, b2, c2 := ax*ax+ay*ay, bx*bx+by*by, cx*cx+cy*cy
	determinant := a2*(bx*cy-by*cx) + b2*(cx*ay-cy*ax) + c2*(ax*by-ay*bx)
	size := a2*(math.Abs(bx*cy)+math.Abs(by*cx)) +
		b2*(math.Abs(cx*ay)+math.Abs(cy*ax)) +
		c2*(math.Abs(ax*by)+math.Abs(ay*bx))
	return determinant > 1e-14*size
}

// meeting returns the point of the grid nearest to where ab crosses cd.
func meeting(a, b, c, d Point) Point {
	x, y := a.to(b)
	ex, ey := c.to(d)
	cx, cy := a.to(c)
	t := 0.5
	if across := x*ey - y*ex; across != 0 {
		t = min(max((cx*ey-cy*ex)/across, 0), 1)
	}
	return Point{a[0] + int64(math.Round(t*x)), a[1] + int64(math.Round(t*y))}
}

// zOrder orders points along a curve that keeps neighbours together.
func zOrder(p, q Point) int {
	x, y := uint64(p[0]^q[0]), uint64(p[1]^q[1])
	if bits.Len64(x) < bits.Len64(y) {
		return cmp.Compare(p[1], q[1])
	}
	return cmp.Compare(p[0], q[0])
}
