package bot

import (
	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/proto"
)

// A gate is how a body crosses a portal, if it waits for doors and lifts.
type gate struct {
	at       point
	from, to float64 // the floors that it leaves and reaches
	roomy    bool    // there is room for a body
}

type gateKey struct {
	portal *level.Edge
	step   float64
}

// stops returns the lowest and the highest that a sector's floor goes for a
// player who waits, and its ceiling when it is open.
func (a *atlas) stops(sector int) (low, high, ceil float64) {
	if !a.Moves(sector) || a.Locked(sector) {
		low, ceil = a.Heights(sector)
		return low, low, ceil
	}
	s := a.Sector(sector)
	if s.Lift != nil {
		return min(s.Floor, s.Lift.To), max(s.Floor, s.Lift.To), s.Ceil
	}
	return s.Floor, s.Floor, s.Ceil
}

// widest returns the widest that an edge's opening gets.
func (a *atlas) widest(e *level.Edge) (floor, ceil float64) {
	if !e.Moves {
		return e.Floor, e.Ceil
	}
	front, _, frontCeil := a.stops(e.Front)
	back, _, backCeil := a.stops(e.Back)
	return max(front, back), min(frontCeil, backCeil)
}

// gate returns the way across an edge, on foot or with a jump.
func (a *atlas) gate(e *level.Edge) (gate, bool) {
	if e.Back < 0 || e.Block {
		return gate{}, false
	}
	key := gateKey{e, a.motion.Step}
	g, known := a.gates.known[key]
	if !known {
		g = a.findGate(e)
		if a.lasting(e, g) {
			a.gates.keep(key, g)
		}
	}
	return g, g.roomy && g.to-g.from <= a.climb()
}

// lasting reports whether nothing that a game can lock or move bears on a gate.
func (a *atlas) lasting(e *level.Edge, g gate) bool {
	tagged := func(e *level.Edge) bool { return e.Moves && a.Sector(e.Front).Tag+a.Sector(e.Back).Tag != "" }
	for _, i := range a.Near(g.at.x, g.at.z) {
		if tagged(&a.Edges()[i]) {
			return false
		}
	}
	return !tagged(e)
}

func (a *atlas) findGate(e *level.Edge) gate {
	a0, b0 := ends(e)
	low, high, _ := a.stops(e.Front)
	nextLow, nextHigh, _ := a.stops(e.Back)
	g := gate{at: a0.along(b0.sub(a0), 0.5), from: min(max(nextLow, low), high)}
	g.to = min(max(g.from, nextLow), nextHigh)
	y := max(g.from, g.to)
	if _, ceil := a.widest(e); ceil-y < physics.Height-slack {
		return g
	}
	// Look from the middle outward, about every 20 cm.
	places := min(int(a0.distance(b0)/0.4)+1, 12)
	for i := range 2*places + 1 {
		offset := float64((i+1)/2*(i%2*2-1)) / float64(2*places+1)
		if p := a0.along(b0.sub(a0), 0.5+offset); a.fits(p, y) {
			g.at, g.roomy = p, true
			break
		}
	}
	return g
}

// shut reports whether a body must wait at a portal for a door or a lift.
func (a *atlas) shut(e *level.Edge, b proto.Body) bool {
	if e == nil || !e.Moves {
		return false
	}
	g, _ := a.gate(e)
	floor, ceil := a.Opening(e, a.Tick())
	return floor > b.Y+a.stair()+max(g.to-g.from, 0) || ceil < max(floor, b.Y)+physics.Height-slack
}
