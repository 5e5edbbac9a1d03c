package sim

import "math"

const (
	// gridSide is the number of cells along each axis. The grid wraps around, so places that
	// are far apart may share a cell, and a map of any size needs the same memory.
	gridSide = 64
	// widest is the largest radius in the fine layer of a grid. Wider bodies have a coarse
	// layer, so that one giant does not widen the search among all the others.
	widest               = 0.75
	fineCell, coarseCell = 1.0, 4.0
)

// A grid finds the NPCs near a point. It follows from their places alone.
type grid struct {
	fresh  bool // nothing has moved since it was built
	layers [2]layer
	discs  []disc // by slot
}

type layer struct {
	perMetre, widest float64                     // widest is 0 while it is empty
	first            [gridSide * gridSide]uint16 // slots; 0 ends a list
}

// A disc is an NPC in the horizontal plane.
type disc struct {
	x, z, radius float32
	next         uint16 // in its cell
}

func (g *grid) build(npcs []*NPC) {
	g.fresh, g.layers = true, [2]layer{{perMetre: 1 / fineCell}, {perMetre: 1 / coarseCell}}
	g.discs = append(g.discs[:0], make([]disc, len(npcs))...)
	for slot, n := range npcs {
		if n == nil {
			continue
		}
		radius, l := n.Shape.Radius(), &g.layers[0]
		if radius > widest {
			l = &g.layers[1]
		}
		first := &l.first[cellAt(l.line(n.X), l.line(n.Z))]
		g.discs[slot] = disc{float32(n.X), float32(n.Z), float32(radius), *first}
		*first, l.widest = uint16(slot), max(l.widest, radius)
	}
}

func (l *layer) line(v float64) int { return int(math.Floor(v * l.perMetre)) }

func cellAt(column, row int) int { return row&(gridSide-1)*gridSide + column&(gridSide-1) }

// appendNear appends the slots of the discs that reach to within a distance of (x, z).
func (g *grid) appendNear(dst []uint16, x, z, distance float64) []uint16 {
	for i := range g.layers {
		l := &g.layers[i]
		if l.widest == 0 {
			continue
		}
		reach := min(distance+l.widest, gridSide/l.perMetre)
		left, top := l.line(x-reach), l.line(z-reach)
		right, bottom := min(l.line(x+reach), left+gridSide-1), min(l.line(z+reach), top+gridSide-1)
		for row := top; row <= bottom; row++ {
			for column := left; column <= right; column++ {
				for slot := l.first[cellAt(column, row)]; slot != 0; slot = g.discs[slot].next {
					d := &g.discs[slot]
					dx, dz, most := float64(d.x)-x, float64(d.z)-z, float64(d.radius)+distance
					if float64(dx*dx)+float64(dz*dz) <= most*most {
						dst = append(dst, slot)
					}
				}
			}
		}
	}
	return dst
}
