package nav

import (
	"math"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/proto"
)

// A Portal names an edge by its piece and its place among the piece's edges. The zero value is none.
type Portal struct{ Piece, Number int32 } // Number counts from 1

// A Way is how a waypoint is come to.
type Way uint8

// All but Running start at the portal of the waypoint before.
const (
	Running Way = iota
	Teleporting
	Launching // from a pad
	Leaping
)

// A Waypoint is a place for the feet to pass, and how to get there from the one before.
type Waypoint struct {
	Point
	Y       float64
	Left    float64 // the cost of the rest of the way, in metres
	Portal  Portal  // the one that it lies on, if any
	Way     Way
	Steered bool // a flight takes running in mid-air
	Jump    bool // something on the way must be jumped onto
	Risky   bool // the way leaves firm ground, and is meant to
}

func (c *cell) portal(i int) Portal { return Portal{int32(c.piece), c.posts[i].edge + 1} }

// A leg is a link of a route, through one piece.
type leg struct {
	piece    int
	from, to level.Vec
	portal   Portal // at its end, if any
	link     link
	risky    bool // it starts at a brink, or goes where the body would rather not
}

// legTo returns a leg that ends at a post.
func (c *cell) legTo(i int, from level.Vec, l link) leg {
	return leg{piece: c.piece, from: from, to: c.posts[i].Vec, portal: c.portal(i), link: l}
}

// appendLeg appends the waypoints of a leg, after which some way is left.
func (g *Graph) appendLeg(dst []Waypoint, l leg, left float64) []Waypoint {
	add := func(at level.Vec, portal Portal) {
		dst = append(dst, Waypoint{
			Point: Flat(at), Y: at.Y, Left: left + at.Distance(l.to), Portal: portal,
			Jump: l.link&jumps != 0, Risky: l.risky || l.link&falls != 0 || l.link>>harmShift > 0,
		})
	}
	if l.link&bends != 0 {
		for _, end := range [...]level.Vec{l.from, l.to} {
			if at := g.inset(l.piece, end); at != end {
				add(at, Portal{})
			}
		}
	}
	add(l.to, l.portal)
	return dst
}

// landing returns the waypoint at the end of one of a post's hops.
func (g *Graph) landing(c *cell, i, n int, left float64) Waypoint {
	h := &g.hops(c, i).list[n]
	// It aims a little further in, since a flight may end at a brink.
	at := Flat(h.at)
	centre, _ := Measure(g.Level, h.piece)
	w := Waypoint{Point: at.Along(at.Toward(centre), min(at.Distance(centre), 0.6)), Y: h.at.Y, Left: left, Way: Leaping, Steered: h.steered, Risky: true}
	if c.posts[i].teleports {
		w.Way = Teleporting
	} else if c.posts[i].launches {
		w.Way = Launching
	}
	return w
}

// Edge returns a portal's edge, or nil for none.
func (g *Graph) Edge(p Portal) *level.Edge {
	if p.Number == 0 {
		return nil
	}
	return &g.PieceEdges(int(p.Piece))[p.Number-1]
}

// Shut reports whether a body must wait for a door or a lift before it can pass a waypoint.
func (g *Graph) Shut(w *Waypoint, b proto.Body) bool {
	e := g.Edge(w.Portal)
	if e == nil || !e.Moves {
		return false
	}
	reach := b.Y + g.Stair()
	if g.Flies {
		reach = math.Inf(1)
	} else if w.Jump {
		reach = b.Y + g.Climb()
	}
	floor, ceil := g.Live.Opening(e, w.At(max(w.Y, b.Y)))
	if floor > reach || ceil < max(floor, b.Y)+b.Shape.Height()-Slack {
		return true
	}
	if !e.Shaped || g.Flies {
		return false
	}
	// A slab that is to be boarded may be overhead.
	past := w.Along(Across(e), 0.01)
	low, high, _ := g.Stops(e.Back, past.At(w.Y+Slack))
	nowLow, nowHigh, _ := g.Live.Stops(e.Back, past.At(max(w.Y, b.Y)+Slack))
	return low != high && nowLow == nowHigh
}

// Barred reports whether waiting at a waypoint is of no use, since the game has locked it.
func (g *Graph) Barred(w *Waypoint) bool {
	e := g.Edge(w.Portal)
	if e == nil {
		return false
	}
	floor, ceil := g.Opening(e, w.At(w.Y))
	return floor > w.Y+g.Stair() || ceil-floor < g.Shape.Height()-Slack
}

// Reached reports whether a body has come within a distance of a waypoint, on its floor, and can go on.
func (g *Graph) Reached(w *Waypoint, b proto.Body, within float64) bool {
	if w.Way != Running || Place(b).Distance(w.Point) >= within {
		return false
	}
	if g.Flies {
		return math.Abs(b.Y-w.Y) < within && !g.Shut(w, b)
	}
	if b.Y < w.Y-g.Stair()-within*g.rise() {
		return false
	}
	if e := g.Edge(w.Portal); e != nil && e.Moves {
		return !g.Shut(w, b)
	} else if e != nil && b.Y > w.Y+Slack { // It may have to step off a ledge to pass under a lintel.
		if _, ceil := g.Opening(e, w.At(w.Y+Slack)); b.Y+b.Shape.Height() > ceil+Slack {
			return false
		}
	}
	return b.Y <= w.Y+g.Stair()+within*g.rise() && (!w.Jump || b.Y >= w.Y-within*g.rise()-Slack)
}

// rise is the most that a floor rises in a metre.
func (g *Graph) rise() float64 {
	if g.HasShapes() {
		return 0.5
	}
	return 0
}

// Goal returns where the feet are of a body that has come to a point: on the floor under it or, for
// a flier, as near to its height as there is room.
func (g *Graph) Goal(at level.Vec) level.Vec {
	space := g.Locate(at)
	if g.Flies && space.Sector >= 0 {
		at.Y = max(min(at.Y, space.Ceil-g.Shape.Height()), space.Floor)
	} else if space.Sector >= 0 {
		at.Y = space.Floor
	}
	return at
}

// Footing returns a body's feet as a search takes them: on the floor that it stands on or will fall
// to, and with any lift that it rides at its lowest.
func (g *Graph) Footing(b proto.Body) level.Vec {
	feet := physics.Feet(b)
	if g.Flies {
		return feet
	}
	if b.Ground {
		if at, ok := g.stands(feet); ok {
			return at
		}
	}
	return g.Goal(feet)
}

// Fits reports whether a body has room with its feet at a point, once doors and lifts have made way.
func (g *Graph) Fits(feet level.Vec) bool {
	return g.PieceAt(feet.X, feet.Z) >= 0 && !g.isHemmedIn(feet)
}

// Firm reports whether the floor at a point is at most two stairs below y, which is how far a body
// that runs down a flight gets above it, and neither does harm nor sends a body elsewhere. A wall
// counts as firm, and has the sector -1.
func (g *Graph) Firm(at Point, y float64) (firm bool, sector int) {
	l := g.Live
	space := l.Locate(at.At(y))
	if space.Sector < 0 {
		return true, -1
	}
	sends := l.HasEffects() && (l.Sector(space.Sector).Teleport != nil || onPad(l, space, at))
	harms := l.HasHazards() && l.HazardAt(at.At(space.Floor)) != level.Hazard{}
	return !sends && !harms && space.Floor > y-1.8*g.Stair(), space.Sector
}

// TakeOff returns where a body that has reached one waypoint runs, to set out on the hop to the next.
func (g *Graph) TakeOff(from *Waypoint) Point { return from.Along(Across(g.Edge(from.Portal)), 0.6) }

// Launched returns the waypoint, from next on, to which a pad has thrown a body, or -1. A pad may be
// met before the waypoint at its rim.
func (g *Graph) Launched(route []Waypoint, next int, s *physics.State) int {
	if !isThrown(*s) || !hasPad(g.Level, g.PieceAt(s.X, s.Z)) {
		return -1
	}
	for i := next; i < min(next+3, len(route)); i++ {
		if route[i].Way == Launching {
			return i
		}
	}
	return -1
}

// Down reports whether a flight is over. A body may also come to rest on the rim of a pad.
func (g *Graph) Down(s *physics.State) bool {
	return s.Ground && (!isThrown(*s) || landed(g.Live, s.Body))
}
