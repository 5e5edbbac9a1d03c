package interp_test

import (
	"encoding/json"
	"math"
	"os"
	"testing"

	"github.com/matryer/is"

	"github.com/tinyfps/tinyfps/interp"
	"github.com/tinyfps/tinyfps/interp/internal/cases"
	"github.com/tinyfps/tinyfps/proto"
)

// The browser client's tests read the same file.
func TestSharedEntityCases(t *testing.T) {
	is := is.New(t)
	data, err := os.ReadFile("testdata/entities.json")
	is.NoErr(err)
	var steps []struct {
		Why  string
		Send []json.RawMessage
		Tick *float64
		Want [][]any
	}
	is.NoErr(json.Unmarshal(data, &steps))
	body := func(id int) (proto.Body, bool) { return proto.Body{X: 10, Y: 1, Z: 20, Yaw: math.Pi / 2}, id == 0 }
	var entities interp.Entities
	for _, step := range steps {
		for _, frame := range step.Send {
			if text, err := proto.DecodeText(frame); err == nil {
				again, err := proto.DecodeText(text.Append(nil))
				is.NoErr(err)
				entities.Push(again.(proto.Entity))
			}
		}
		tick, got := math.NaN(), [][]any{}
		if step.Tick != nil {
			tick = *step.Tick
		}
		for _, e := range entities.At(tick, body, nil) {
			var state any
			is.True(e.State == nil || json.Unmarshal(e.State, &state) == nil)
			row := []any{e.Kind, state}
			for _, v := range []float64{float64(e.ID), e.X, e.Y, e.Z, e.Yaw, e.VX, e.VY, e.VZ, float64(e.Follows)} {
				row = append(row, short(v))
			}
			got = append(got, row)
		}
		t.Run(step.Why, func(t *testing.T) { is.New(t).Equal(got, step.Want) })
	}
}

func TestTheHostsClockRunsSteadily(t *testing.T) {
	is := is.New(t)
	var tl interp.Timeline
	is.True(math.IsNaN(tl.Tick(instant(0))))
	var calls []cases.Call
	for i, a := range jittery(2, 200) {
		now := short(a.ms + float64(i)/100)
		if a.tick > 150 {
			now += 900 // a stall, after which the link stays slower
		}
		before := tl.Tick(instant(now))
		tl.Push(proto.Snapshot{Tick: wire(a.tick), Compact: a.tick > 80}, instant(now))
		if leap := math.Remainder(tl.Tick(instant(now))-before, 1<<16); i > 0 && a.tick <= 150 {
			is.True(math.Abs(leap) < 1e-6) // an arrival changes only its speed
		}
		in := []float64{now, float64(wire(a.tick)), cases.Flag(a.tick > 80)}
		calls = append(calls, cases.Call{Op: "push", In: in, Want: []float64{tl.Tick(instant(now + 9)), tl.Tick(instant(now + 500))}})
	}
	is.NoErr(cases.Check("testdata/clock.json", calls, *update))
}
