package bot

import (
	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/proto"
)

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
	middle := a.gateAt(e, a0.along(b0.sub(a0), 0.5))
	if _, ceil := a.widest(e, middle.at); ceil-max(middle.from, middle.to) < physics.Height-slack {
		return middle
	}
	// Look from the middle outward, about every 20 cm.
	places := min(int(a0.distance(b0)/0.4)+1, 12)
	for i := range 2*places + 1 {
		offset := float64((i+1)/2*(i%2*2-1)) / float64(2*places+1)
		if g := a.gateAt(e, a0.along(b0.sub(a0), 0.5+offset)); a.fits(g.at, max(g.from, g.to)) {
			g.roomy = true
			return g
		}
	}
	return middle
}

// gateAt returns the crossing at one point of a portal, with lifts where it is easiest.
func (a *atlas) gateAt(e *level.Edge, p point) gate {
	low, high, _ := a.Stops(e.Front, p.at(0))
	nextLow, nextHigh, _ := a.Stops(e.Back, p.at(0))
	from := min(max(nextLow, low), high)
	return gate{at: p, from: from, to: min(max(from, nextLow), nextHigh)}
}

// shut reports whether a body must wait at a portal for a door or a lift.
func (a *atlas) shut(e *level.Edge, b proto.Body) bool {
	if e == nil || !e.Moves {
		return false
	}
	g, _ := a.gate(e)
	floor, ceil := a.Opening(e, g.at.at(b.Y))
	return floor > b.Y+a.stair()+max(g.to-g.from, 0) || ceil < max(floor, b.Y)+physics.Height-slack
}
