package physics_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/matryer/is"
	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/proto"
)

// wander changes an input now and then, as a player who mostly runs would.
func wander(r *rand.Rand, in proto.Input) proto.Input {
	if r.IntN(20) > 0 {
		return in
	}
	keys := proto.Forward | proto.Keys(r.IntN(32))&^proto.Back
	return proto.Input{Keys: keys, Yaw: r.Float64() * turn, Pitch: r.NormFloat64()}.Rounded()
}

func round32(v float64) float64 { return float64(float32(v)) }

func TestStepAgreesWithScan(t *testing.T) {
	for name, l := range testLevels(t) {
		r, s := rand.New(rand.NewPCG(1, 2)), newScan(l)
		for range 80000 / len(s.edges) {
			// Start anywhere near an edge: on it, in a wall, or outside the map.
			e, along, spread := s.edges[r.IntN(len(s.edges))], float64(r.IntN(5))/4, float64(r.IntN(3))/3
			b := proto.Body{
				X: e.AX + along*(e.BX-e.AX) + spread*r.NormFloat64(), Y: s.sectors[e.Front].Floor + float64(r.IntN(8))/4,
				Z: e.AZ + along*(e.BZ-e.AZ) + spread*r.NormFloat64(), VY: 4 * r.NormFloat64(), Ground: r.IntN(2) == 0,
			}
			in := proto.Input{Keys: proto.Keys(r.IntN(256)), Yaw: 8 * r.NormFloat64(), Pitch: r.NormFloat64()}
			for range 4 {
				got, want := physics.Step(l, b, in), s.step(b, in)
				if l.SectorAt(want.X, want.Z) < 0 && got.X == round32(b.X) && got.Z == round32(b.Z) {
					break // The stock step leaves the map.
				}
				if got != want {
					t.Fatalf("%s: from %+v with %+v: got %+v, want %+v", name, b, in, got, want)
				}
				b = got
			}
		}
	}
}

func TestWalksStayInTheMapAndOutOfWalls(t *testing.T) {
	for name, l := range testLevels(t) {
		r, edges := rand.New(rand.NewPCG(3, 4)), l.Edges()
		for _, spawn := range l.Spawns() {
			b, in := physics.Spawn(l, spawn), proto.Input{}
			for range 16000 / len(l.Spawns()) {
				in = wander(r, in)
				b = physics.Step(l, b, in)
				sector := l.SectorAt(b.X, b.Z)
				if sector < 0 {
					t.Fatalf("%s: left the map at %+v", name, b)
				}
				if floor, ceil := l.Heights(sector); b.Y < floor-1e-5 || b.Y+physics.Height > ceil+skin {
					t.Fatalf("%s: in the floor or ceiling at %+v", name, b)
				}
				for _, i := range l.Near(b.X, b.Z) {
					// Four slides do not quite clear both sides of a narrow wedge.
					if _, _, squared := offset(&edges[i], b.X, b.Z); edges[i].Back < 0 && math.Sqrt(squared) < 0.75*physics.Radius {
						t.Fatalf("%s: in the wall %+v at %+v", name, edges[i], b)
					}
				}
			}
		}
	}
}

func TestAnglesThatAreNotNumbersCountAsZero(t *testing.T) {
	l := level.Hall()
	b := physics.Spawn(l, l.Spawns()[0])
	want := physics.Step(l, b, proto.Input{Keys: proto.Forward})
	for _, yaw := range []float64{math.NaN(), math.Inf(-1)} {
		is.New(t).Equal(physics.Step(l, b, proto.Input{Keys: proto.Forward, Yaw: yaw, Pitch: math.NaN()}), want)
	}
}

func TestStepDoesNotAllocate(t *testing.T) {
	l := level.Hall()
	b := physics.Spawn(l, l.Spawns()[0])
	is.New(t).Equal(testing.AllocsPerRun(200, func() { b = physics.Step(l, b, proto.Input{Keys: proto.Forward | proto.Jump}) }), 0.0)
}
