package bot

import (
	"math"
	"math/rand/v2"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/proto"
)

// An atlas answers a room's bots' questions about its level. It builds nothing
// ahead, and remembers only of the parts that they have asked about.
type atlas struct {
	*level.Level
	avoid  func(sector int) bool
	motion level.Motion // of the bot that asks

	gates   memo[gateKey, gate]
	flights memo[flightKey, []landing]
	search  search
}

func newAtlas(l *level.Level, avoid func(int) bool) *atlas {
	return &atlas{Level: l, avoid: avoid, search: search{visits: map[int]visit{}}}
}

// A memo keeps answers, and starts afresh when it has too many.
type memo[K comparable, V any] struct{ known map[K]V }

func (m *memo[K, V]) keep(key K, answer V) {
	if m.known == nil || len(m.known) >= longSearch {
		m.known = map[K]V{}
	}
	m.known[key] = answer
}

// stair is the highest ledge that the bot walks up.
func (a *atlas) stair() float64 { return a.motion.Step + slack }

// climb is the highest that it jumps, since a player steps up in mid-air too.
func (a *atlas) climb() float64 {
	return a.motion.Jump*a.motion.Jump/(2*max(a.motion.Gravity, 1)) + a.motion.Step
}

// stride is the length of one of its steps.
func (a *atlas) stride() float64 { return a.motion.Run / proto.TickRate }

// floor returns the height of a sector's floor at a point in or beside it.
func (a *atlas) floor(sector int, p point) float64 {
	floor, _ := a.HeightsAt(sector, p.at(0))
	return floor
}

func (a *atlas) sectorOf(piece int) int { return a.PieceEdges(piece)[0].Front }

// sectorUnder returns the sector that holds a body's middle, or 0 outside the map.
func (a *atlas) sectorUnder(b proto.Body) int { return max(a.SectorAt(b.X, b.Z), 0) }

// standing returns the piece that a body stands on, which may be a ledge that
// its middle overhangs.
func (a *atlas) standing(b proto.Body) int {
	space := a.Locate(physics.Feet(b))
	piece := max(space.Piece, 0)
	if space.Floor >= b.Y-a.stair() {
		return piece
	}
	for _, i := range a.Near(b.X, b.Z) {
		if e := &a.Edges()[i]; math.Abs(a.floor(e.Front, place(b))-b.Y) < slack && place(b).touches(e) {
			return e.Piece
		}
	}
	return piece
}

// measure returns a piece's centre of mass and its area.
func (a *atlas) measure(piece int) (centre point, area float64) {
	edges := a.PieceEdges(piece)
	origin, _ := ends(&edges[0])
	for i := range edges {
		p, q := ends(&edges[i])
		p, q = p.sub(origin), q.sub(origin)
		part := (p.x*q.z - p.z*q.x) / 2
		centre, area = centre.along(p, part/3).along(q, part/3), area+part
	}
	return origin.along(centre, 1/area), area
}

// spot picks a place in a piece, away from its walls if it can.
func (a *atlas) spot(piece int, rng *rand.Rand) point {
	centre, _ := a.measure(piece)
	edges := a.PieceEdges(piece)
	corner, _ := ends(&edges[rng.IntN(len(edges))])
	if p := centre.along(corner.sub(centre), 0.7*rng.Float64()); a.fits(p, a.floor(edges[0].Front, p)) {
		return p
	}
	return centre
}

// fits reports whether a body has room at p with its feet at y, once the doors
// and lifts there have made way.
func (a *atlas) fits(p point, y float64) bool {
	edges := a.Edges()
	for _, i := range a.Near(p.x, p.z) {
		e := &edges[i]
		floor, ceil := a.widest(e, p)
		if (e.Block || floor > y+a.stair() || ceil < max(y, floor)+physics.Height-slack) && p.touches(e) {
			return false
		}
	}
	return true
}

// clear reports whether a body can run straight to a waypoint with no jump, no
// fall, no brush with a wall and nothing to avoid. It asks the physics itself.
func (a *atlas) clear(s physics.State, to waypoint) bool {
	in := proto.Input{Keys: proto.Forward, Yaw: place(s.Body).yawTo(to.point)}
	dir, stride := heading(in.Yaw), a.stride()
	s.VX, s.VZ = 0, 0
	for i := range min(int(place(s.Body).distance(to.point)/stride), 5*second) {
		next, _ := physics.Move(a.Level, s, in, nil)
		if place(next.Body).distance(place(s.Body).along(dir, stride)) > stride/10 || i%3 == 0 && !a.firm(place(next.Body), s.Y) {
			return false
		}
		s = next
	}
	return s.Y >= to.floor-a.stair() && place(s.Body).distance(to.point) < 2*stride
}

// firm reports whether the floor at p is at most two stairs below y, which is
// how far a body that runs down a flight gets above it, and is neither to be
// avoided nor sends a body elsewhere. A wall counts as firm.
func (a *atlas) firm(p point, y float64) bool {
	space := a.Locate(p.at(y))
	return space.Sector < 0 || !a.avoid(space.Sector) && !a.sends(space.Sector) && space.Floor > y-1.8*a.stair()
}

// sends reports whether a sector is a pad or a teleporter.
func (a *atlas) sends(sector int) bool {
	s := a.Sector(sector)
	return a.HasEffects() && (s.Pad != nil || s.Teleport != nil)
}

// widest returns the widest that an edge's opening gets at a point.
func (a *atlas) widest(e *level.Edge, p point) (floor, ceil float64) {
	if !e.Varies {
		return e.Floor, e.Ceil
	}
	front, _, frontCeil := a.Stops(e.Front, p.at(0))
	back, _, backCeil := a.Stops(e.Back, p.at(0))
	return max(front, back), min(frontCeil, backCeil)
}
