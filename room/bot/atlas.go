package bot

import (
	"math"
	"math/rand/v2"
	"sort"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/proto"
)

const (
	// maxClimb is the highest ledge that a jump reaches, since a player steps up
	// in mid-air too.
	maxClimb = physics.JumpSpeed*physics.JumpSpeed/(2*physics.Gravity) + physics.MaxStep
	// stair is MaxStep with room for the rounding of a body's height.
	stair  = physics.MaxStep + 0.01
	stride = physics.RunSpeed / proto.TickRate
)

// A point is a place on the floor plan, or a direction.
type point struct{ x, z float64 }

func place(b proto.Body) point { return point{b.X, b.Z} }

// heading is the direction that a yaw faces.
func heading(yaw float64) point {
	sin, cos := math.Sincos(yaw)
	return point{-sin, -cos}
}

func (p point) sub(q point) point              { return point{p.x - q.x, p.z - q.z} }
func (p point) dot(q point) float64            { return p.x*q.x + p.z*q.z }
func (p point) along(d point, f float64) point { return point{p.x + d.x*f, p.z + d.z*f} }
func (p point) distance(q point) float64       { return math.Sqrt(p.sub(q).dot(p.sub(q))) }
func (p point) yawTo(q point) float64          { return math.Atan2(p.x-q.x, p.z-q.z) }

func ends(e *level.Edge) (a, b point) { return point{e.AX, e.AZ}, point{e.BX, e.BZ} }

// An atlas answers a room's bots' questions about its level. It builds nothing
// ahead, so a large map costs a room no more than a small one.
type atlas struct {
	*level.Level
	avoid  func(sector int) bool
	search search
}

func newAtlas(l *level.Level, avoid func(int) bool) *atlas {
	return &atlas{Level: l, avoid: avoid, search: search{visits: map[int]visit{}}}
}

func (a *atlas) floor(sector int) float64 {
	floor, _ := a.Heights(sector)
	return floor
}

// outline returns a sector's edges.
func (a *atlas) outline(sector int) []level.Edge {
	edges := a.Edges()
	edges = edges[sort.Search(len(edges), func(i int) bool { return edges[i].Front >= sector }):]
	return edges[:sort.Search(len(edges), func(i int) bool { return edges[i].Front > sector })]
}

// measure returns a sector's centre of mass and its area.
func (a *atlas) measure(sector int) (centre point, area float64) {
	edges := a.outline(sector)
	origin, _ := ends(&edges[0])
	for i := range edges {
		p, q := ends(&edges[i])
		p, q = p.sub(origin), q.sub(origin)
		part := (p.x*q.z - p.z*q.x) / 2
		centre, area = centre.along(p, part/3).along(q, part/3), area+part
	}
	return origin.along(centre, 1/area), area
}

// spot picks a place in a sector, away from its walls if it can.
func (a *atlas) spot(sector int, rng *rand.Rand) point {
	centre, _ := a.measure(sector)
	edges := a.outline(sector)
	corner, _ := ends(&edges[rng.IntN(len(edges))])
	if p := centre.along(corner.sub(centre), 0.7*rng.Float64()); a.fits(p, a.floor(sector)) {
		return p
	}
	return centre
}

// fits reports whether a body has room at p with its feet at y.
func (a *atlas) fits(p point, y float64) bool {
	edges := a.Edges()
	for _, i := range a.Near(p.x, p.z) {
		e := &edges[i]
		if e.Floor <= y+stair && e.Ceil >= max(y, e.Floor)+physics.Height-0.01 {
			continue
		}
		from, to := ends(e)
		line := to.sub(from)
		nearest := from.along(line, min(max(p.sub(from).dot(line)/line.dot(line), 0), 1))
		if p.distance(nearest) < physics.Radius-0.02 {
			return false
		}
	}
	return true
}

// gate returns a point at which a body can cross an edge, on foot or with a jump.
func (a *atlas) gate(e *level.Edge) (point, bool) {
	if e.Back < 0 || e.Floor-a.floor(e.Front) > maxClimb || e.Ceil-e.Floor < physics.Height-0.01 {
		return point{}, false
	}
	from, to := ends(e)
	for _, f := range [...]float64{0.5, 0.2, 0.8} {
		if p := from.along(to.sub(from), f); a.fits(p, e.Floor) {
			return p, true
		}
	}
	return point{}, false
}

// clear reports whether a body can run straight to a waypoint with no jump, no
// fall, no brush with a wall and nothing to avoid. It asks the physics itself.
func (a *atlas) clear(b proto.Body, to waypoint) bool {
	in := proto.Input{Keys: proto.Forward, Yaw: place(b).yawTo(to.point)}
	dir := heading(in.Yaw)
	for i := range int(place(b).distance(to.point) / stride) {
		next := physics.Step(a.Level, b, in)
		if place(next).distance(place(b).along(dir, stride)) > stride/10 || i%3 == 0 && !a.firm(place(next), b.Y) {
			return false
		}
		b = next
	}
	return b.Y >= to.floor-stair
}

// firm reports whether the floor at p is at most two stairs below y, which is
// how far a body that runs down a flight gets above it, and is not to be avoided.
// A wall counts as firm.
func (a *atlas) firm(p point, y float64) bool {
	sector := a.SectorAt(p.x, p.z)
	return sector < 0 || !a.avoid(sector) && a.floor(sector) > y-1.8*stair
}
