package wad

import (
	"math"
	"slices"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/level/internal/mesh"
	"github.com/tinyfps/tinyfps/level/wad/internal/drawing"
)

// This file deals with the places that Doom's player leaves only by dying or by swimming.
// Ours does neither by itself, and would stay there for good.

// openTraps makes a deadly pit kill at once, and puts a pad at the bottom of a deep pool.
func (c *conversion) openTraps() {
	var doubtful []footing
	for i := range c.Sectors {
		for k := ownFloor; k < len(c.out.Sectors[i].Slabs) && c.pieces[i] != nil; k++ {
			isWater := k != ownFloor && c.out.Sectors[i].Slabs[k].Kind == level.Water
			if f := (footing{i, k}); !isWater && (c.isDeadly(f) || c.waterOver(f) > 0) {
				doubtful = append(doubtful, f)
			}
		}
	}
	if doubtful == nil {
		return
	}
	ways, havens := c.ways(), c.havens()
	walks, swims := ways.leadingTo(havens, false), ways.leadingTo(havens, true)
	for _, f := range doubtful {
		switch s := &c.out.Sectors[f.sector]; {
		case !swims[f] && c.isDeadly(f):
			c.hazardOf(f).Kills = true
		case swims[f] && !walks[f] && c.waterOver(f) > 0:
			s.Pad = c.padUp(f.sector, c.waterOver(f)+c.climb(f.sector)-c.out.Motion.Step)
		}
	}
}

// waterOver returns the depth of the liquid that a sector's floor lies in.
func (c *conversion) waterOver(f footing) (depth float64) {
	s := &c.out.Sectors[f.sector]
	for k, extra := range c.extraFloors[f.sector] {
		if f.slab == ownFloor && extra.Liquid && covers(s.Slabs[k], s) {
			depth = max(depth, min(s.Slabs[k].Top, s.Ceil)-s.Floor)
		}
	}
	return depth
}

// havens returns the footings on which a player is back in the game: those with a start, a
// pickup or a pad. A map for one player is a journey, so there any that does no harm will do.
func (c *conversion) havens() (havens []footing) {
	add := func(at level.Spawn, always bool) {
		if s, ok := c.storeyOf(c.bare.SectorAt(at.X, at.Z), at); ok && (always || !c.isDeadly(s.footing) && c.waterOver(s.footing) == 0) {
			havens = append(havens, s.footing)
		}
	}
	for _, at := range c.out.Spawns {
		add(at, true)
	}
	for _, t := range c.out.Things {
		if isNamed := t.Kind[0] > '9'; isNamed {
			add(t.Spawn, false)
		}
	}
	for i, s := range c.out.Sectors {
		for k := ownFloor; k < len(s.Slabs); k++ {
			f := footing{i, k}
			if pad := c.padOf(f); pad != nil && pad.Y > 0 || !c.forMatches && !c.isDeadly(f) && c.waterOver(f) == 0 {
				havens = append(havens, f)
			}
		}
	}
	return havens
}

// ways has, for each footing, those that lead to it, and whether a player must swim to get there.
type ways map[footing]map[footing]bool

func (w ways) add(from, to footing, bySwimming bool) {
	if w[to] == nil {
		w[to] = map[footing]bool{}
	}
	if _, known := w[to][from]; !known || !bySwimming {
		w[to][from] = bySwimming
	}
}

// leadingTo returns the footings from which one of the goals can be reached.
func (w ways) leadingTo(goals []footing, maySwim bool) map[footing]bool {
	found := map[footing]bool{}
	for next := slices.Clone(goals); len(next) > 0; next = next[1:] {
		if found[next[0]] {
			continue
		}
		found[next[0]] = true
		for from, bySwimming := range w[next[0]] {
			if maySwim || !bySwimming {
				next = append(next, from)
			}
		}
	}
	return found
}

// ways goes by heights alone. Where it cannot tell, it takes a way to be open.
func (c *conversion) ways() ways {
	w := ways{}
	for i := range c.out.Sectors {
		s, floor := &c.out.Sectors[i], footing{i, ownFloor}
		teleport := func(to *level.Spawn) {
			if to == nil {
				return
			}
			there, _ := c.storeyOf(c.bare.SectorAt(to.X, to.Z), *to)
			for k := ownFloor; k < len(s.Slabs); k++ {
				w.add(footing{i, k}, there.footing, false)
			}
		}
		teleport(s.Teleport)
		for _, m := range s.Marks {
			teleport(m.Teleport)
		}
		for k, b := range s.Slabs {
			if b.Kind != level.Water && (b.Lift != nil || s.Lift != nil || b.TopSlope != s.FloorSlope || b.Pts != nil) {
				w.add(floor, footing{i, k}, false)
				w.add(footing{i, k}, floor, false)
			}
		}
		highest, swimmer := c.highestStanding(i), s.Floor+c.waterOver(floor)+c.climb(i)
		for e := range c.edges(i) {
			if beyond := c.beyond(e); beyond != drawing.None && beyond != i && !c.blocks(e) {
				for _, at := range []mesh.Point{e.From, e.To, {(e.From[0] + e.To[0]) / 2, (e.From[1] + e.To[1]) / 2}} {
					c.addCrossings(w, c.storeys(i, corner(at)), c.storeys(beyond, corner(at)), highest, swimmer)
				}
			}
		}
	}
	return w
}

// addCrossings adds the ways from the storeys on one side of a line to those on the other. On the
// sector's own floor, a player gets no higher than highest by walking, and swimmer by swimming.
func (c *conversion) addCrossings(w ways, here, there []storey, highest, swimmer float64) {
	const mostPairs = 256
	if len(here)*len(there) > mostPairs { // Too many to compare, so all lead to all.
		for _, from := range here {
			w.add(from.footing, there[0].footing, false)
		}
		for _, to := range there {
			w.add(there[0].footing, to.footing, false)
		}
		return
	}
	for _, from := range here {
		walks, swims := from.high+c.climb(from.sector), math.Inf(-1)
		if from.slab == ownFloor {
			walks, swims = min(walks, highest+c.climb(from.sector)), swimmer
		}
		for _, to := range there {
			if to.low <= max(walks, swims) && min(from.ceil, to.ceil)-max(from.low, to.low) >= headroom {
				w.add(from.footing, to.footing, to.low > walks)
			}
		}
	}
}

// highestStanding returns the foot of a floor that is too steep to walk up, or else +Inf.
func (c *conversion) highestStanding(sector int) float64 {
	const steepest = 1.04 // the tangent of 46°
	floor := c.Sectors[sector].Planes[drawing.Floor]
	if math.Hypot(floor.DX, floor.DY) <= steepest {
		return math.Inf(1)
	}
	return metres(floor.At(vertex(c.tallest(sector, floor, drawing.Plane{}))))
}
