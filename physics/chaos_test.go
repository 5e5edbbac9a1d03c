package physics_test

import (
	"flag"
	"math"
	"slices"
	"testing"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/physics/internal/chaos"
	"github.com/tinyfps/tinyfps/proto"
)

var seeds = flag.Uint64("seeds", 30, "how many generated maps to play on")

func TestNobodyEndsInAWall(t *testing.T) {
	var teleports, rides int
	played := []uint64{65, 428} // In these a game lifts a door above its open height, with someone in it.
	for seed := range *seeds {
		played = append(played, seed)
	}
	for _, seed := range played {
		game := chaos.New(seed, false)
		for range 1500 {
			for _, step := range game.Tick() {
				if fault := misplaced(game.Level, step.To); fault != "" {
					t.Fatalf("seed %d: %s after %+v", seed, fault, step)
				}
				if _, riding := physics.Carried(game.Level, step.To.Body); riding {
					rides++
				}
				if step.Teleported {
					teleports++
				}
			}
		}
	}
	if teleports == 0 || rides == 0 {
		t.Errorf("the play had %d teleports and %d rides", teleports, rides)
	}
}

func TestNobodyEndsInASlopeOrASlab(t *testing.T) {
	var onSlabs, underSlabs, rides int
	var layers []level.Layer
	played := []uint64{160, 169, 406, 576} // In these a body is nearly squeezed between a slab and something else.
	for seed := range *seeds / 2 {
		played = append(played, seed)
	}
	for _, seed := range played {
		game := chaos.New(seed, true)
		if seed%4 == 0 {
			game.Reshape(0, proto.NewShape(0.15, 0.3, 0.2))
			game.Reshape(1, proto.NewShape(0.6, 1, 0.8))
		}
		for range 1000 {
			for _, step := range game.Tick() {
				const give = 0.03 // a skin, and float32's grain 30 km out on a slope
				s, l := step.To, game.Level.AtTick(float64(step.To.Tick))
				piece := l.PieceAt(s.X, s.Z)
				if piece < 0 {
					t.Fatalf("seed %d: outside the map after %+v", seed, step)
				}
				layers = l.Layers(layers[:0], piece, s.X, s.Z, level.Bodies)
				i := slices.IndexFunc(layers, func(in level.Layer) bool { return s.Y > in.Floor-give && s.Y+s.Shape.Height() < in.Ceil+give })
				if i < 0 {
					t.Fatalf("seed %d: in none of %+v after %+v", seed, layers, step)
				}
				for _, near := range l.Near(s.X, s.Z) {
					e := &l.Edges()[near]
					if _, _, squared := offset(e, s.X, s.Z); (e.Back < 0 || e.Block) && math.Sqrt(squared) < s.Shape.Radius()-give {
						t.Fatalf("seed %d: in a wall after %+v", seed, step)
					}
				}
				if layers[i].Over >= 0 {
					underSlabs++
				}
				if under := layers[i].Under; under >= 0 && s.Ground {
					if onSlabs++; s.Y != step.From.Y && l.Slab(under).Lift != nil {
						rides++
					}
				}
			}
		}
	}
	if onSlabs == 0 || underSlabs == 0 || rides == 0 {
		t.Errorf("the play had %d steps on slabs, %d under them and %d riding them", onSlabs, underSlabs, rides)
	}
}

// misplaced compares a body with the sector that it is in and every edge, at the body's own tick.
func misplaced(l *level.Level, s physics.State) string {
	const give = 0.015 // a skin, and float32's grain 30 km out
	l = l.AtTick(float64(s.Tick))
	space := l.Locate(physics.Feet(s.Body))
	if space.Sector < 0 {
		return "outside the map"
	}
	if s.Y < space.Floor-give || s.Y+physics.Height > space.Ceil+give {
		return "in the floor or the ceiling"
	}
	for i := range l.Edges() {
		e := &l.Edges()[i]
		if x, z := s.X-e.AX, s.Z-e.AZ; math.Abs(x) > math.Abs(e.BX-e.AX)+1 || math.Abs(z) > math.Abs(e.BZ-e.AZ)+1 {
			continue // plainly out of reach
		}
		if _, _, squared := offset(e, s.X, s.Z); math.Sqrt(squared) > physics.Radius-give {
			continue
		}
		if floor, ceil := l.Opening(e, physics.Feet(s.Body)); e.Block || s.Y < floor-give || s.Y+physics.Height > ceil+give {
			return "in a wall"
		}
	}
	return ""
}
