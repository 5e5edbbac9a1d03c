package bot

import (
	"math"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/proto"
)

const second = proto.TickRate // a bot counts time in steps

// slack allows for the rounding of a body's height.
const slack = 0.01

// A point is a place on the floor plan, or a direction.
type point struct{ x, z float64 }

func place(b proto.Body) point { return point{b.X, b.Z} }

// heading is the direction that a yaw faces.
func heading(yaw float64) point {
	sin, cos := math.Sincos(yaw)
	return point{-sin, -cos}
}

func (p point) at(y float64) level.Vec         { return level.Vec{X: p.x, Y: y, Z: p.z} }
func (p point) sub(q point) point              { return point{p.x - q.x, p.z - q.z} }
func (p point) dot(q point) float64            { return p.x*q.x + p.z*q.z }
func (p point) along(d point, f float64) point { return point{p.x + d.x*f, p.z + d.z*f} }
func (p point) distance(q point) float64       { return math.Sqrt(p.sub(q).dot(p.sub(q))) }
func (p point) yawTo(q point) float64          { return math.Atan2(p.x-q.x, p.z-q.z) }

func ends(e *level.Edge) (a, b point) { return point{e.AX, e.AZ}, point{e.BX, e.BZ} }

// across is the direction in which an edge is crossed from its front.
func across(e *level.Edge) point {
	from, to := ends(e)
	return point{}.along(point{to.z - from.z, from.x - to.x}, 1/from.distance(to))
}

// touches reports whether a body at p overlaps an edge.
func (p point) touches(e *level.Edge) bool {
	from, to := ends(e)
	line := to.sub(from)
	nearest := from.along(line, min(max(p.sub(from).dot(line)/line.dot(line), 0), 1))
	return p.distance(nearest) < physics.Radius-0.02
}

// octants are the keys that run each eighth of a turn to the left of the view.
var octants = [8]proto.Keys{
	proto.Forward, proto.Forward | proto.Left, proto.Left, proto.Back | proto.Left,
	proto.Back, proto.Back | proto.Right, proto.Right, proto.Forward | proto.Right,
}
