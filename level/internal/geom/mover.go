package geom

import "math"

// This file's JavaScript twin is transport/web/client/net/level/effects.js.

const (
	// MaxMovers limits a map's doors, lifts and tagged sectors. Neighbours that are
	// alike in those keys and in their heights move as one, and count as one.
	MaxMovers = 1024
	// MaxMoverSpeed keeps a tick's travel below a stair's height.
	MaxMoverSpeed = 20
)

const (
	// A door opens for someone between these distances away: far enough that
	// there is headroom by the time that they arrive.
	nearestCall, farthestCall = 2.0, 6.0
	// liftCall is the distance from which a lift is called.
	liftCall = 2.0
)

// A mover is the sectors, or the slabs, that move as one. It never changes: [Movers]
// keeps where it is.
type mover struct {
	*Sector     // the first of them
	first   int // and its number
	// isSlab says that first is a slab. A sector whose floor is its top stands for it.
	isSlab  bool
	portals []int32 // the edges that lead out
	zone    box     // nobody outside it is near
}

// The planes of a mover.
const (
	floorPlane = iota
	ceilPlane
)

// ends returns where a plane rests and where else the map sends it, at what
// speed, and how many ticks it waits.
func (m *mover) ends(plane int) (rest, far, speed, wait float64) {
	switch {
	case plane == ceilPlane && m.Door != nil:
		return m.Floor, m.Ceil, m.Door.Speed, math.Ceil(m.Door.Wait * tickRate)
	case plane == ceilPlane:
		return m.Ceil, m.Ceil, 0, 0
	case m.Lift != nil:
		return m.Floor, m.Lift.To, m.Lift.Speed, math.Ceil(m.Lift.Wait * tickRate)
	}
	return m.Floor, m.Floor, 0, 0
}

type box struct{ x0, z0, x1, z1 float64 }

var noBox = box{math.Inf(1), math.Inf(1), math.Inf(-1), math.Inf(-1)}

func (b box) holds(x, z float64) bool { return x >= b.x0 && x <= b.x1 && z >= b.z0 && z <= b.z1 }

func (b box) with(c box) box {
	return box{min(b.x0, c.x0), min(b.z0, c.z0), max(b.x1, c.x1), max(b.z1, c.z1)}
}

// A grid lists, for each of its squares, the doors and lifts whose zones meet it.
type grid struct {
	box
	perMetre float64
	squares  [][]uint16 // row by row; nil if there are none
}

const gridSide = 32

func newGrid(movers []mover) (g grid) {
	if len(movers) == 0 {
		return g
	}
	g.box = movers[0].zone
	for _, m := range movers {
		g.box = g.with(m.zone)
	}
	g.perMetre = gridSide / (max(g.x1-g.x0, g.z1-g.z0) + 1)
	g.squares = make([][]uint16, gridSide*gridSide)
	for i, m := range movers {
		if m.Door == nil && m.Lift == nil || m.zone.x0 > m.zone.x1 {
			continue
		}
		left, top := g.square(m.zone.x0, m.zone.z0)
		right, bottom := g.square(m.zone.x1, m.zone.z1)
		for row := top; row <= bottom; row++ {
			for at := row*gridSide + left; at <= row*gridSide+right; at++ {
				g.squares[at] = append(g.squares[at], uint16(i))
			}
		}
	}
	return g
}

func (g *grid) square(x, z float64) (column, row int) {
	return int((x - g.x0) * g.perMetre), int((z - g.z0) * g.perMetre)
}

func (g *grid) at(x, z float64) []uint16 {
	if g.squares == nil || !g.holds(x, z) {
		return nil
	}
	column, row := g.square(x, z)
	return g.squares[row*gridSide+column]
}
