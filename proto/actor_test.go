package proto_test

import (
	"encoding/hex"
	"math/rand/v2"
	"testing"

	"github.com/matryer/is"
	"github.com/tinyfps/tinyfps/proto"
)

var someKinds = proto.Kinds{{Name: "imp"}, {Name: `<"ogre">`, Shape: proto.NewShape(1.5, 4, 3.5)}}

// packActors returns a record of random actors within some distance, and what it should say.
func packActors(rng *rand.Rand, spread float64) (record []byte, want proto.ActorList) {
	var all []proto.ActorUpdate
	var shown []bool
	var picks []proto.Pick
	place := func() float64 { return spread * (2*rng.Float64() - 1) }
	for slot := rng.IntN(3); slot < proto.ActorSlots && len(all) < 40; slot += 1 + rng.IntN(2)*rng.IntN(400) {
		u := proto.ActorUpdate{
			ID: slot + proto.ActorSlots*rng.IntN(1<<rng.IntN(18)), Kind: uint8(rng.IntN(2)), Solid: rng.IntN(2) == 0,
			Placings: uint8(rng.IntN(4)), Look: uint16(rng.IntN(1 << rng.IntN(17))),
			Body: proto.Body{X: place(), Y: place(), Z: place(), Yaw: place(), Ground: rng.IntN(2) == 0},
		}
		if rng.IntN(4) == 0 {
			u.Shape = proto.NewShape(11*rng.Float64(), 55*rng.Float64(), 55*rng.Float64())
		}
		if all, shown = append(all, u), append(shown, rng.IntN(4) > 0); !shown[len(all)-1] {
			continue
		}
		if proto.AddSlot(&want.Present, slot); rng.IntN(2) == 0 {
			interval := rng.IntN(len(proto.Intervals))
			u.Body, u.Interval = proto.RoundActor(u.Body), proto.Intervals[interval]
			picks, want.Updates = append(picks, proto.Pick{Index: len(all) - 1, Interval: uint8(interval)}), append(want.Updates, u)
		}
	}
	var packer proto.ActorPacker
	packer.Pack(all, someKinds)
	want.Blocks = rng.IntN(2) == 0
	return packer.Append(nil, want.Blocks, shown, picks), want
}

func TestActorsRoundTrip(t *testing.T) {
	is, rng := is.New(t), rand.New(rand.NewPCG(1, 2))
	for n := range 100 {
		record, want := packActors(rng, []float64{0, 30, 32000}[n%3])
		var got proto.ActorList
		is.NoErr(got.Decode(record, someKinds))
		is.Equal(got, want)
		is.True(got.Decode(record[:1+rng.IntN(len(record)-1)], someKinds) != nil)
		is.True(len(got.Updates) == 0 && got.Present == proto.SlotSet{})
	}
	kinds, err := proto.DecodeText(someKinds.Append(nil))
	is.NoErr(err)
	is.Equal(kinds, someKinds)
}

// The browser client's tests have the same frame.
func TestAnInputNamesActorsAndItsSnapshot(t *testing.T) {
	is := is.New(t)
	in := proto.Input{Seq: 1, Keys: proto.Forward, Among: 258, HasAmong: true, Aim: &proto.Aim{
		Actors: []proto.Seen{{ID: 4097, From: 250, To: 254, Frac: 0.5}},
	}}
	is.Equal(hex.EncodeToString(in.Append(nil)), "04000101000000001c0001812000fa00fe100000000102")
	var got proto.Input
	is.NoErr(got.Decode(in.Append(nil)))
	is.Equal(got, in)
}

// FuzzActors checks that what decodes is within the format's bounds.
func FuzzActors(f *testing.F) {
	rng := rand.New(rand.NewPCG(3, 4))
	for _, spread := range []float64{0, 30, 32000} {
		record, _ := packActors(rng, spread)
		f.Add(record)
	}
	f.Add([]byte{0, 0, 0, 1, 255, 255, 255, 255})
	f.Fuzz(func(t *testing.T, record []byte) {
		var list proto.ActorList
		err, last := list.Decode(record, someKinds), -1
		for _, u := range list.Updates {
			slot := u.ID % proto.ActorSlots
			is.New(t).True(err == nil && slot > last && list.Present.Has(u.ID) && int(u.Kind) < len(someKinds))
			last = slot
		}
	})
}
