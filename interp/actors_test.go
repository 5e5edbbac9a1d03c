package interp_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/matryer/is"
	"github.com/tinyfps/tinyfps/interp"
	"github.com/tinyfps/tinyfps/interp/internal/cases"
	"github.com/tinyfps/tinyfps/proto"
)

// The script has rests, leaps, changes of shape and of pace, hiding, a slot that changes hands, a kind
// that is not known, a record that is cut short, a long loss, and the end of the ticks' 16 bits.
func TestSharedActorCases(t *testing.T) {
	kinds := proto.Kinds{{Name: "imp"}, {Name: "ogre", Shape: proto.NewShape(1.5, 4, 3.5)}, {Name: "unheard of"}}
	all := []proto.ActorUpdate{{ID: 1, Solid: true}, {ID: 2, Kind: 1, Look: 65535}, {ID: 3, Kind: 2}, {ID: 4095 + 5*proto.ActorSlots}}
	rng, actors := rand.New(rand.NewPCG(1, 1)), interp.Actors{Kinds: kinds[:2]}
	var packer proto.ActorPacker
	var calls []cases.Call
	for n, tick := 0, uint16(65500); n < 70; n, tick = n+1, tick+2 {
		var picks []proto.Pick
		shown := []bool{true, n/5 != 4, true, true}
		for i := range all {
			u, interval := &all[i], uint8(i+n/25)
			if n/10 != 3 {
				u.X, u.Y, u.Z, u.Yaw = u.X+rng.Float64(), rng.Float64(), u.Z-float64(i), 7*rng.Float64()
			}
			if u.Ground = rng.IntN(4) > 0; rng.IntN(30) == 0 {
				u.Placings++
			}
			if u.Shape = kinds[u.Kind].Shape; n > 50 {
				u.Shape = proto.NewShape(10, 50, float64(i))
			}
			if shown[i] && n%int(interval+1) == 0 && rng.IntN(8) > 0 {
				picks = append(picks, proto.Pick{Index: i, Interval: interval})
			}
		}
		packer.Pack(all, kinds)
		s := proto.Snapshot{Tick: tick, Extras: proto.Extras{Actors: packer.Append(nil, n%3 > 0, shown, picks)}}
		switch n {
		case 12:
			s.Extras.Actors = s.Extras.Actors[:len(s.Extras.Actors)-1]
		case 44:
			all[0].ID += proto.ActorSlots
		case 60:
			tick += proto.SlotRest
		}
		push := cases.Call{Op: "push", In: []float64{float64(s.Tick)}, Want: []float64{cases.Flag(actors.Push(&s).Blocks)}}
		for _, b := range s.Extras.Actors {
			push.In = append(push.In, float64(b))
		}
		calls = append(calls, push, drawnActors(&actors, short(float64(s.Tick)-3*rng.Float64()), short(2*math.Pi*rng.Float64())))
	}
	is.New(t).NoErr(cases.Check("testdata/actors.json", calls, *update))
}

// drawnActors records the actors at a tick in the order of their slots, and then an aim along a yaw.
func drawnActors(actors *interp.Actors, tick, yaw float64) cases.Call {
	call, drawn := cases.Call{Op: "at", In: []float64{tick, yaw}}, actors.At(tick, nil)
	for _, a := range drawn {
		call.Want = append(call.Want, float64(a.ID), float64(len(a.Kind)), a.X, a.Y, a.Z, a.Yaw, cases.Flag(a.Ground), cases.Flag(a.Solid),
			float64(a.Look), a.Shape.Radius(), a.Shape.Height(), a.Shape.Eye(), float64(a.From), float64(a.To), a.Frac, a.Span)
	}
	for _, seen := range interp.AimAt(proto.Body{Yaw: yaw, Pitch: 0.1}, drawn) {
		call.Want = append(call.Want, float64(seen.ID))
	}
	return call
}
