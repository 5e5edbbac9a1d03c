package geom

// This file's JavaScript twin is transport/web/client/net/level/space.js.

// A Space is the open air at a point: what holds it, and what is under and over it.
type Space struct {
	Sector, Piece int // -1 outside the map
	Floor, Ceil   float64
}

// Headroom is the least height that a player fits in.
const Headroom = 1.79

// Locate returns the space at a point. Outside the map it has the heights of sector 0.
func (v *View) Locate(p Vec) (s Space) {
	s.Sector, s.Piece = v.Find(p.X, p.Z)
	if s.Sector >= 0 && v.extents[s.Sector].shaped {
		l := v.LayerAt(s.Piece, p)
		s.Floor, s.Ceil = l.Floor, l.Ceil
		return s
	}
	s.Floor, s.Ceil = v.Heights(max(s.Sector, 0))
	return s
}

// Stand returns the space at a spawn: the one at its height, or else the nearest above
// that has room for a player, or else the nearest below that has.
func (v *View) Stand(at Spawn) Space {
	s := v.Locate(Vec{at.X, at.Y, at.Z})
	if s.Sector < 0 || s.Ceil-s.Floor >= Headroom {
		return s
	}
	c, cramped := v.pieceColumn(s.Piece, at.X, at.Z, Bodies), s.Floor
	for l := range c.layers {
		if l.Ceil-l.Floor >= Headroom {
			if s.Floor, s.Ceil = l.Floor, l.Ceil; l.Floor > cramped {
				break
			}
		}
	}
	return s
}

// HeightsAt returns the floor and the ceiling at a point in or beside a sector.
func (v *View) HeightsAt(sector int, p Vec) (floor, ceil float64) {
	if !v.extents[sector].shaped {
		return v.Heights(sector)
	}
	l := v.layerBeside(sector, p)
	return l.Floor, l.Ceil
}

func (v *View) layerBeside(sector int, p Vec) Layer {
	if len(v.Sectors[sector].Slabs) == 0 {
		floor, ceil := v.shape(sector, p.X, p.Z)
		return Layer{floor, ceil, -1, -1}
	}
	return v.LayerAt(v.pieceBeside(sector, p.X, p.Z), p)
}

// Opening returns what an edge leaves open at a point on or beside it.
func (v *View) Opening(e *Edge, p Vec) (floor, ceil float64) {
	if !e.Varies {
		return e.Floor, e.Ceil
	}
	return v.openingAt(e, p)
}

// openingAt is the opening of a portal that Varies.
func (v *View) openingAt(e *Edge, p Vec) (floor, ceil float64) {
	if e.Shaped {
		c := v.edgeColumn(e, p.X, p.Z, Bodies)
		l := c.at(p.Y)
		return l.Floor, l.Ceil
	}
	floor, ceil = v.Heights(e.Front)
	backFloor, backCeil := v.Heights(e.Back)
	return max(floor, backFloor), min(ceil, backCeil)
}

// Stops returns the lowest and the highest that the floor at a point of a sector goes
// for a player who waits, and the ceiling there when it is open.
func (v *View) Stops(sector int, p Vec) (low, high, ceil float64) {
	s, l := &v.Sectors[sector], v.layerBeside(sector, p)
	own := v.extents[sector].mover
	if own != 0 && l.Over < 0 && !v.Locked(sector) {
		l.Ceil = s.Ceil + s.CeilSlope.Rise(p.X, p.Z)
	}
	number, slope := own, s.FloorSlope
	if l.Under >= 0 {
		number, slope = v.slabs[l.Under].mover, v.slabs[l.Under].TopSlope
	}
	if number == 0 || v.stateOf(int(number-1)).locked {
		return l.Floor, l.Floor, l.Ceil
	}
	rest, far, _, _ := v.movers[number-1].ends(floorPlane)
	rise := slope.Rise(p.X, p.Z)
	return min(rest, far) + rise, max(rest, far) + rise, l.Ceil
}

// HazardAt returns what the floor under some feet does to them, with that of any water
// that they are in. Feet in the air are safe from the floor.
func (v *View) HazardAt(feet Vec) (h Hazard) {
	sector, piece := v.Find(feet.X, feet.Z)
	if sector < 0 {
		return h
	}
	switch l := v.LayerAt(piece, feet); {
	case feet.Y > l.Floor+sole:
	case l.Under >= 0:
		h = v.slabs[l.Under].Hazard
	default:
		h = v.Sectors[sector].Hazard
	}
	for _, slab := range v.PieceSlabs(piece) {
		if b := &v.slabs[slab]; b.Kind == Water {
			if bottom, top := v.slabAt(slab, feet.X, feet.Z); Within(feet.Y, bottom-sole, top) {
				h = Hazard{h.Damage + b.Damage, h.Kills || b.Kills}
			}
		}
	}
	return h
}

// PadAt returns the velocity of the pad that some feet stand on, or nil.
func (v *View) PadAt(feet Vec) *Vec {
	sector, piece := v.Find(feet.X, feet.Z)
	if sector < 0 {
		return nil
	}
	for _, slab := range v.PieceSlabs(piece) {
		if pad := v.slabs[slab].Pad; pad != nil {
			if _, top := v.slabAt(slab, feet.X, feet.Z); Within(feet.Y, top-sole, top+sole) {
				return pad
			}
		}
	}
	if floor, _ := v.shape(sector, feet.X, feet.Z); feet.Y > floor+sole {
		return nil
	}
	return v.Sectors[sector].Pad
}

// stopsRay reports whether an edge stops a ray that meets it at p. A shut door has no crack.
func (v *View) stopsRay(e *Edge, p Vec) bool {
	if e.Shaped {
		floor, ceil := v.shape(e.Front, p.X, p.Z)
		backFloor, backCeil := v.shape(e.Back, p.X, p.Z)
		floor, ceil = max(floor, backFloor), min(ceil, backCeil)
		return p.Y < floor-Hair || p.Y > ceil+Hair || floor >= ceil || v.isInSlab(e.Piece, p) || v.isInSlab(e.Beyond, p)
	}
	floor, ceil := v.Opening(e, p)
	return p.Y < floor || p.Y > ceil || e.Moves && floor == ceil
}
