package nav

import (
	"math"

	"github.com/tinyfps/tinyfps/level"
)

// mostCrossings bounds the portals along a straight way.
const mostCrossings = 48

// Straight reports whether a body can go straight from one point to within its radius of another,
// with no jump, fall, lift, pad, teleporter or harm. It follows the body's middle and its two sides
// from portal to portal, which is far quicker than asking the physics, and errs toward no.
func (p *probe) Straight(from, to level.Vec) bool {
	y, ok := p.follow(from, to, true)
	if !ok || math.Abs(y-to.Y) > p.Stair() {
		return false
	}
	dir, radius := Flat(from).Toward(Flat(to)), p.Shape.Radius()
	short := Flat(to).Along(dir, -min(radius, Flat(from).Distance(Flat(to))))
	for _, side := range [...]float64{radius - 0.005, 0.005 - radius} {
		if _, ok := p.follow(Flat(from).Along(dir.Beside(), side).At(from.Y), short.Along(dir.Beside(), side).At(to.Y), false); !ok {
			return false
		}
	}
	return true
}

// follow returns the height at which a line along the floor ends. Only under the middle must the
// floor be fit to stand on.
func (p *probe) follow(from, to level.Vec, middle bool) (y float64, ok bool) {
	at, way := Flat(from), Flat(to).Sub(Flat(from))
	// A line from a post starts in the piece that it runs into.
	inside := at.Along(at.Toward(Flat(to)), 0.001)
	piece := p.PieceAt(inside.X, inside.Z)
	if y = from.Y; piece < 0 {
		return 0, false
	}
	for range mostCrossings {
		p.effort += 3 + len(p.PieceEdges(piece))/4 + 4*len(p.PieceSlabs(piece))
		e, part := exit(p.PieceEdges(piece), Flat(from), way)
		next := Flat(from).Along(way, min(part, 1))
		if p.Flies {
			y = from.Y + (to.Y-from.Y)*min(part, 1)
		}
		if y, ok = p.along(piece, at, next, y, middle); !ok || part >= 1-1e-6 {
			return y, ok
		}
		if at, piece = next, e.Beyond; !p.passes(e, at, y) {
			return 0, false
		}
	}
	return 0, false
}

// exit returns the edge by which a line leaves a piece, and how many times its way that takes.
func exit(edges []level.Edge, from, way Point) (e *level.Edge, part float64) {
	part = math.Inf(1)
	for i := range edges {
		a, b := Ends(&edges[i])
		out := b.Sub(a).Beside()
		rate := way.Dot(out)
		if rate <= 0 {
			continue
		}
		// Several edges may lie in one line, so the one that is met must also span the way.
		if t := a.Sub(from).Dot(out) / rate; t < part-1e-9 || t < part+1e-9 && a.Sub(from).Dot(way.Beside())*b.Sub(from).Dot(way.Beside()) <= 0 {
			e, part = &edges[i], t
		}
	}
	return e, part
}

// along returns the height at the end of a stretch within one piece.
func (p *probe) along(piece int, from, to Point, y float64, middle bool) (float64, bool) {
	sector := sectorOf(p.Level, piece)
	floor, ceil := p.Heights(sector)
	start, half := floor, from.Along(to.Sub(from), 0.5)
	space := level.Space{Sector: sector, Piece: piece, Floor: floor}
	if p.IsShaped(sector) {
		first := p.layerAt(piece, from, y)
		last := p.layerOn(piece, to, first.Under)
		start, floor, ceil, space.Floor = first.Floor, last.Floor, last.Ceil, (first.Floor+last.Floor)/2
	}
	if p.Flies {
		return y, y >= floor-p.Stair() && y+p.Shape.Height() <= ceil+Slack
	}
	if ceil-floor < p.Shape.Height()-Slack || start > y+p.Stair() {
		return 0, false
	}
	if start < y-p.Stair() {
		return y, !middle
	}
	unfit := middle && p.HasEffects() && (onPad(p.Level, space, half) || p.isSteep(space, half))
	return floor, !unfit && (!middle || p.harm(half.At(space.Floor)) == level.Hazard{})
}

// layerAt returns the highest layer of a piece that feet at a height can step into.
func (p *probe) layerAt(piece int, at Point, y float64) (found level.Layer) {
	var layers [mostLayers]level.Layer
	for i, l := range p.Layers(layers[:0], piece, at.X, at.Z, level.Bodies) {
		if i == 0 || l.Floor <= y+p.Stair() {
			found = l
		}
	}
	return found
}

// layerOn returns the layer of a piece that is on a slab, or with -1 on the floor. It is empty if there is none.
func (p *probe) layerOn(piece int, at Point, slab int) level.Layer {
	var layers [mostLayers]level.Layer
	for _, l := range p.Layers(layers[:0], piece, at.X, at.Z, level.Bodies) {
		if l.Under == slab {
			return l
		}
	}
	return level.Layer{}
}

// passes reports whether a body with its feet at y goes through an edge without ado.
func (p *probe) passes(e *level.Edge, at Point, y float64) bool {
	if e.Back < 0 || e.Block {
		return false
	}
	if p.HasEffects() {
		if _, teleports := p.Destination(e); teleports || e.Moves && e.Back != e.Front && p.hasLift(e) {
			return false
		}
	}
	if rail := p.Rail(e); rail != nil && rail[1] > y+p.Stair() && rail[0] < y+p.Shape.Height() {
		return false
	}
	floor, ceil := p.Opening(e, at.At(y+Slack))
	return floor <= y+p.Stair() && ceil >= max(y, floor)+p.Shape.Height()-Slack
}

// hasLift reports whether a sector or a slab on either side of a portal is a lift.
func (p *probe) hasLift(e *level.Edge) bool {
	for _, piece := range [...]int{e.Piece, e.Beyond} {
		for _, slab := range p.PieceSlabs(piece) {
			if p.Slab(int(slab)).Lift != nil {
				return true
			}
		}
	}
	return p.Sector(e.Front).Lift != nil || p.Sector(e.Back).Lift != nil
}
