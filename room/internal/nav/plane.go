package nav

import (
	"math"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/proto"
)

// A Point is a place on the floor plan, or a direction.
type Point struct{ X, Z float64 }

// Flat returns a point without its height.
func Flat(v level.Vec) Point { return Point{v.X, v.Z} }

// Place returns where a body is on the plan.
func Place(b proto.Body) Point { return Point{b.X, b.Z} }

// Heading is the direction that a yaw faces.
func Heading(yaw float64) Point {
	sin, cos := math.Sincos(yaw)
	return Point{-sin, -cos}
}

// At returns the point at a height.
func (p Point) At(y float64) level.Vec { return level.Vec{X: p.X, Y: y, Z: p.Z} }

// Sub returns the way from q to p.
func (p Point) Sub(q Point) Point { return Point{p.X - q.X, p.Z - q.Z} }

// Dot is the dot product.
func (p Point) Dot(q Point) float64 { return p.X*q.X + p.Z*q.Z }

// Along returns p moved by f times d.
func (p Point) Along(d Point, f float64) Point { return Point{p.X + d.X*f, p.Z + d.Z*f} }

// Distance is how far q is from p.
func (p Point) Distance(q Point) float64 { return math.Sqrt(p.Sub(q).Dot(p.Sub(q))) }

// Toward returns the unit vector from p to q, or zero if they are the same.
func (p Point) Toward(q Point) Point { return Point{}.Along(q.Sub(p), 1/max(p.Distance(q), 1e-9)) }

// YawTo is the yaw that faces q from p.
func (p Point) YawTo(q Point) float64 { return math.Atan2(p.X-q.X, p.Z-q.Z) }

// Beside returns a direction turned by a right angle.
func (p Point) Beside() Point { return Point{p.Z, -p.X} }

// Nearest returns the point of an edge that is nearest to p.
func (p Point) Nearest(e *level.Edge) Point {
	from, to := Ends(e)
	line := to.Sub(from)
	return from.Along(line, min(max(p.Sub(from).Dot(line)/line.Dot(line), 0), 1))
}

// Ends returns an edge's corners.
func Ends(e *level.Edge) (a, b Point) { return Point{e.AX, e.AZ}, Point{e.BX, e.BZ} }

// Across is the direction in which an edge is crossed from its front.
func Across(e *level.Edge) Point {
	from, to := Ends(e)
	return from.Toward(to).Beside()
}

// Measure returns a piece's centre of mass and its area.
func Measure(l *level.Level, piece int) (centre Point, area float64) {
	edges := l.PieceEdges(piece)
	origin, _ := Ends(&edges[0])
	for i := range edges {
		p, q := Ends(&edges[i])
		p, q = p.Sub(origin), q.Sub(origin)
		part := (p.X*q.Z - p.Z*q.X) / 2
		centre, area = centre.Along(p, part/3).Along(q, part/3), area+part
	}
	return origin.Along(centre, 1/area), area
}

func sectorOf(l *level.Level, piece int) int { return l.PieceEdges(piece)[0].Front }

// A box is a rectangle of the plan.
type box struct{ x0, z0, x1, z1 float64 }

func boxAt(p Point) box { return box{p.X, p.Z, p.X, p.Z} }

func boxOf(l *level.Level, piece int) box {
	edges := l.PieceEdges(piece)
	b := boxAt(Point{edges[0].AX, edges[0].AZ})
	for i := range edges {
		b = b.with(boxAt(Point{edges[i].BX, edges[i].BZ}))
	}
	return b
}

func (b box) with(c box) box {
	return box{min(b.x0, c.x0), min(b.z0, c.z0), max(b.x1, c.x1), max(b.z1, c.z1)}
}

// distance is that between the nearest points of two boxes.
func (b box) distance(c box) float64 {
	return Point{}.Distance(Point{max(b.x0-c.x1, c.x0-b.x1, 0), max(b.z0-c.z1, c.z0-b.z1, 0)})
}
