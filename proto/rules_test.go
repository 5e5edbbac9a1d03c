package proto_test

import (
	"math"
	"reflect"
	"slices"
	"testing"

	"github.com/matryer/is"

	"github.com/tinyfps/tinyfps/proto"
)

var longInput = proto.Input{
	Seq: 7, Keys: proto.Forward | proto.Button<<23 | proto.Button, Tilt: [2]uint8{200, 0},
	Aim: &proto.Aim{Seen: []proto.Seen{{ID: 300, From: 65535, To: 1, Frac: 1.5, Back: -0.25}}},
}

func TestALongInputIsReadWholeOrNotAtAll(t *testing.T) {
	is, frame := is.New(t), longInput.Append(nil)
	var got proto.Input
	is.NoErr(got.Decode(frame))
	is.Equal(got, longInput)
	for n := range frame {
		is.True(got.Decode(frame[:n]) != nil)
	}
	is.True(got.Decode(append(frame, 0)) != nil)
	is.Equal(len(longInput.Stock().Append(nil)), 8)
}

func FuzzLongInput(f *testing.F) {
	f.Add(longInput.Append(nil))
	f.Fuzz(func(t *testing.T, frame []byte) {
		var first, again proto.Input
		if first.Decode(frame) != nil {
			return
		}
		if forward, right := first.Direction(); math.Hypot(forward, right) > 1+1e-9 {
			t.Errorf("%v runs too fast", first)
		}
		if err := again.Decode(first.Append(nil)); err != nil || again.Keys != first.Keys || again.Tilt != first.Tilt {
			t.Errorf("%v became %v: %v", first, again, err)
		}
	})
}

// So a hook that clears a player's keys stops it, whatever it holds.
func TestAStickMovesNobodyWithoutItsKeys(t *testing.T) {
	is, in := is.New(t), proto.Input{}.Toward(-0.6, 0.2)
	forward, right := in.Direction()
	is.Equal([]float64{forward, right}, []float64{-0.6, 0.2})
	is.Equal(in.Stock().Keys, proto.Back)
	in.Keys = 0
	forward, right = in.Direction()
	is.True(forward == 0 && right == 0)
	is.Equal(proto.Input{}.Toward(math.NaN(), math.Inf(1)), proto.Input{Keys: proto.Right, Tilt: [2]uint8{0, 255}})
}

func TestShapesAreKeptWithinTheirLimits(t *testing.T) {
	is := is.New(t)
	is.Equal(proto.NewShape(0.4, 1.8, 1.6), proto.Shape{})
	s := proto.NewShape(math.NaN(), math.Inf(1), 99)
	is.Equal([]float64{s.Radius(), s.Height(), s.Eye()}, []float64{0.1, 50, 49.99})
}

func FuzzLooksAndEvents(f *testing.F) {
	f.Add(proto.Look{ID: 3, Shape: proto.NewShape(1, 2, 1), Gear: []byte{0, 1}}.Append(nil))
	f.Add(proto.Event{ID: 3, Name: "fire", Value: -9}.Append(nil))
	f.Fuzz(func(t *testing.T, data []byte) {
		first := proto.Extras{Looks: data, Events: data}
		var again proto.Extras
		for l := range proto.AllLooks(&first) {
			again.Looks = l.Append(again.Looks)
		}
		for e := range first.NewEvents(256) {
			again.Events = e.Append(again.Events)
		}
		if !reflect.DeepEqual(slices.Collect(proto.AllLooks(&first)), slices.Collect(proto.AllLooks(&again))) ||
			!slices.Equal(slices.Collect(first.NewEvents(256)), slices.Collect(again.NewEvents(256))) {
			t.Errorf("%x does not survive being read and written", data)
		}
	})
}
