package main

import (
	"fmt"
	"math"
	"slices"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/physics"
)

// A floor is a surface in one convex piece: that of the sector, or the top of a slab.
type floor struct {
	level.Plane
	sector, piece int
	slab          int     // the level's number for it, or -1
	travel        float64 // how far a lift takes it up, or down
	rise          float64 // from its lowest point to its highest
	kills         bool
}

// floors numbers all those of a level.
type floors struct {
	level     *level.Level
	all       []floor
	first     []int // by piece, and one more: its sector's floor, which its slabs follow
	firstSlab []int // by sector
}

func findFloors(l *level.Level) *floors {
	f := &floors{level: l}
	for piece, slabs := 0, 0; piece < l.Pieces(); piece++ {
		sector := l.PieceEdges(piece)[0].Front
		s := l.Sector(sector)
		if sector == len(f.firstSlab) {
			f.firstSlab, slabs = append(f.firstSlab, slabs), slabs+len(s.Slabs)
		}
		f.first = append(f.first, len(f.all))
		plane, _ := l.Planes(sector)
		low, high, _ := l.Bounds(sector)
		f.add(floor{Plane: plane, sector: sector, piece: piece, slab: -1, rise: high - low}, s.Lift, s.Kills)
		for _, slab := range l.PieceSlabs(piece) {
			b := l.Slab(int(slab))
			_, top := l.SlabPlanes(int(slab))
			low, high := heightsOf(top, corners(l, piece))
			f.add(floor{Plane: top, sector: sector, piece: piece, slab: int(slab), rise: high - low}, b.Lift, b.Kills)
		}
	}
	f.first = append(f.first, len(f.all))
	return f
}

func (f *floors) add(fl floor, lift *level.Lift, kills bool) {
	if lift != nil {
		fl.travel = lift.To - fl.Height
	}
	x, z := middle(corners(f.level, fl.piece))
	fl.kills = kills
	for _, slab := range f.level.PieceSlabs(fl.piece) {
		bottom, top := f.level.SlabPlanes(int(slab))
		if b, y := f.level.Slab(int(slab)), fl.At(x, z); b.Kind == level.Water && y >= bottom.At(x, z) && y <= top.At(x, z) {
			fl.kills = fl.kills || b.Kills
		}
	}
	f.all = append(f.all, fl)
}

// A footing is a floor at one point, where nothing covers it.
type footing struct {
	floor     int
	low, high float64 // they differ on a lift
	ceil      float64
	over      int // the slab that is its ceiling, or -1
}

// footings returns those of a piece at a point, from the lowest up.
func (f *floors) footings(piece int, x, z float64) (all []footing) {
	layers := f.level.Layers(nil, piece, x, z, level.Bodies)
	if own := &f.all[f.first[piece]]; len(layers) == 0 && own.travel < 0 {
		// A lift may rest against its ceiling.
		layers = []level.Layer{{Floor: own.At(x, z), Ceil: own.At(x, z), Under: -1, Over: -1}}
	}
	for _, layer := range layers {
		i := f.first[piece] + 1 + slices.Index(f.level.PieceSlabs(piece), int32(layer.Under))
		travel := f.all[i].travel
		all = append(all, footing{i, layer.Floor + min(travel, 0), layer.Floor + max(travel, 0), layer.Ceil, layer.Over})
	}
	return all
}

// under returns the floor of the space that some feet are in.
func (f *floors) under(feet level.Vec) int {
	space := f.level.Locate(feet)
	for _, on := range f.footings(space.Piece, feet.X, feet.Z) {
		if on.ceil > space.Floor {
			return on.floor
		}
	}
	return f.first[space.Piece]
}

func (f *floors) ofSpawn(at level.Spawn) int {
	return f.under(physics.Feet(physics.Spawn(f.level, at)))
}

// name returns what the map's author knows a floor as.
func (f *floors) name(i int) string { return f.nameOf(f.all[i].sector, f.all[i].slab) }

func (f *floors) nameOf(sector, slab int) string {
	if slab < 0 {
		return fmt.Sprint("sector ", sector)
	}
	return fmt.Sprintf("slab %d of sector %d", slab-f.firstSlab[sector], sector)
}

func isSteep(s level.Slope) bool { return math.Hypot(s.DX, s.DZ) > physics.Steepest }

func degrees(s level.Slope) float64 { return math.Atan(math.Hypot(s.DX, s.DZ)) * 180 / math.Pi }

// heightsOf returns the lowest and the highest that a plane is over a polygon.
func heightsOf(p level.Plane, pts [][2]float64) (low, high float64) {
	low, high = math.Inf(1), math.Inf(-1)
	for _, at := range pts {
		low, high = min(low, p.At(at[0], at[1])), max(high, p.At(at[0], at[1]))
	}
	return low, high
}

func corners(l *level.Level, piece int) (pts [][2]float64) {
	for _, e := range l.PieceEdges(piece) {
		pts = append(pts, [2]float64{e.AX, e.AZ})
	}
	return pts
}

func middle(pts [][2]float64) (x, z float64) {
	for _, p := range pts {
		x, z = x+p[0], z+p[1]
	}
	return x / float64(len(pts)), z / float64(len(pts))
}
