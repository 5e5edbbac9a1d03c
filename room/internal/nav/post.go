package nav

import (
	"math"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/physics"
)

// A post is a place on a portal where a body can be. Both of the portal's pieces have it.
type post struct {
	level.Vec       // of the feet
	edge      int32 // among the edges of the piece
	beyond    int32 // the piece on the other side
	teleports bool  // crossing it does
	launches  bool  // a pad lies beyond
	overhangs bool  // neither piece's floor holds the body up
	brink     bool  // the floor beyond is more than a stair lower, or too steep to stand on
}

const (
	// A long portal has a post for each section, up to mostSections.
	section, mostSections = 5.0, 4
	// mostLayers bounds the floors above each other that get posts at one portal.
	mostLayers = 16
	// Hover is how high a flier keeps over the floor, where there is room.
	Hover = 1.0
)

// appendPosts appends those of an edge, which has an index in its piece.
func (p *probe) appendPosts(posts []post, e *level.Edge, index int) []post {
	if e.Back < 0 || e.Block {
		return posts
	}
	a, b := Ends(e)
	if e.Piece > e.Beyond { // Both sides must find the same points.
		a, b = b, a
	}
	sections := min(math.Ceil(a.Distance(b)/section), mostSections)
	for n := 0.0; n < sections; n++ {
		var found [mostLayers]level.Vec
		for _, at := range p.placesOn(found[:0], e, a.Along(b.Sub(a), n/sections), a.Along(b.Sub(a), (n+1)/sections)) {
			posts = append(posts, p.postAt(e, index, at))
		}
	}
	return posts
}

func (p *probe) postAt(e *level.Edge, index int, at level.Vec) post {
	_, teleports := p.Destination(e)
	made := post{Vec: at, edge: int32(index), beyond: int32(e.Beyond), teleports: teleports}
	if !p.Flies {
		past := Flat(at).Along(Across(e), 0.005)
		space := p.Locate(past.At(at.Y + Slack))
		if made.launches = onPad(p.Level, space, past); made.launches && e.Back == e.Front { // This may be within the pad.
			short := Flat(at).Along(Across(e), -0.005)
			made.launches = !onPad(p.Level, p.Locate(short.At(at.Y+Slack)), short)
		}
		made.brink = space.Floor < at.Y-p.Stair() || p.isSteep(space, past)
		floor, _ := p.Opening(e, level.Vec{X: at.X, Y: at.Y + Slack, Z: at.Z})
		made.overhangs = floor < at.Y-p.Stair()
	}
	return made
}

// placesOn finds a place for each layer between two points of a portal.
func (p *probe) placesOn(dst []level.Vec, e *level.Edge, a, b Point) []level.Vec {
	p.effort += 10 + 4*len(p.PieceSlabs(e.Piece))
	middle, dir, half := a.Along(b.Sub(a), 0.5), a.Toward(b), a.Distance(b)/2
	var layers [mostLayers]level.Layer
	for _, layer := range p.Openings(layers[:0], e, middle.X, middle.Z, level.Bodies) {
		if len(dst) == cap(dst) || layer.Ceil-layer.Floor < p.Shape.Height()-Slack && !e.Shaped {
			continue
		}
		// Look from the middle outward, and then as near to each end as a wall there allows.
		tries := min(int(half/0.12), 8)
		at, ok := p.placeIn(e, layer, middle)
		for i := 2; !ok && i < 2*tries+4; i++ {
			offset := half * float64(i/2) / float64(tries+1)
			if i/2 > tries {
				offset = max(half-p.Shape.Radius()-0.01, 0)
			}
			at, ok = p.placeIn(e, layer, middle.Along(dir, offset*float64(i%2*2-1)))
		}
		if !ok {
			at, ok = p.overhang(middle, dir, layer)
		}
		if ok && (len(dst) == 0 || math.Abs(dst[len(dst)-1].Y-at.Y) > Slack) {
			dst = append(dst, at)
		}
	}
	return dst
}

// placeIn tries a body at one point of a portal, in the layer that goes on from a given one.
func (p *probe) placeIn(e *level.Edge, layer level.Layer, at Point) (level.Vec, bool) {
	floor, ceil := layer.Floor, layer.Ceil
	if e.Shaped {
		var layers [mostLayers]level.Layer
		floor, ceil = 0, 0
		for _, l := range p.Openings(layers[:0], e, at.X, at.Z, level.Bodies) {
			if l.Under == layer.Under && (l.Over == layer.Over || ceil == floor) {
				floor, ceil = l.Floor, l.Ceil
			}
		}
	}
	spare := ceil - floor - p.Shape.Height()
	if spare < -Slack {
		return level.Vec{}, false
	}
	if p.Flies {
		floor += min(max(spare, 0)/2, Hover)
	}
	return p.stands(at.At(floor))
}

// overhang tries a body whose middle is at a point, and which is held up by a higher floor
// beside it. That is how it passes a narrow gap, a thin trim or the treads of a steep stair.
func (p *probe) overhang(at, dir Point, layer level.Layer) (level.Vec, bool) {
	highest, reach := layer.Floor, p.Shape.Radius()-0.005
	for _, way := range [...]Point{dir, dir.Beside(), Point{}.Toward(dir.Along(dir.Beside(), 1)), Point{}.Toward(dir.Along(dir.Beside(), -1))} {
		for _, side := range [...]float64{reach, -reach} {
			space := p.Locate(at.Along(way, side).At(layer.Floor + Slack))
			if space.Sector < 0 {
				return level.Vec{}, false
			}
			highest = max(highest, space.Floor)
		}
	}
	if highest == layer.Floor || layer.Ceil-highest < p.Shape.Height()-Slack {
		return level.Vec{}, false
	}
	return p.stands(at.At(highest))
}

// isSteep reports whether the floor of a space at a point is one that bodies slide off.
func (p *probe) isSteep(space level.Space, at Point) bool {
	if space.Sector < 0 || !p.IsShaped(space.Sector) {
		return false
	}
	floor, _ := p.Planes(space.Sector)
	for _, slab := range p.PieceSlabs(space.Piece) {
		if _, top := p.SlabPlanes(int(slab)); math.Abs(top.At(at.X, at.Z)-space.Floor) < 1e-6 {
			floor = top
		}
	}
	return floor.DX*floor.DX+floor.DZ*floor.DZ > physics.Steepest*physics.Steepest
}
