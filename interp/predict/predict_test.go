package predict_test

import (
	"flag"
	"math"
	"testing"

	"github.com/matryer/is"

	"github.com/tinyfps/tinyfps/interp/internal/cases"
	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/proto"
)

var update = flag.Bool("update", false, "rewrite the cases shared with the browser client")

func TestNothingIsSentWithoutASeat(t *testing.T) {
	is := is.New(t)
	r := newRig(t, nil)
	r.run(60)
	_, seated := r.View()
	is.True(!seated && r.sent == 0)
	r.run(500)
	r.Reset()
	sent := r.sent
	r.down = nil
	r.run(40)
	is.Equal(r.sent, sent)
	is.True(r.settled()) // although old inputs were still on their way
}

func TestEvenRunAtAnyFrameRate(t *testing.T) {
	is := is.New(t)
	for _, fps := range []float64{30, 60, 144, 240} {
		r := newRig(t, nil)
		r.fps, r.keys = fps, proto.Forward
		r.run(1000)
		start, sent := r.view().Z, r.sent
		r.onFrame = func(v proto.Body) { is.True(near(start-v.Z, 0.006*float64(r.ms-1000), 0.002)) }
		r.run(5000)
		is.True(near(float64(r.sent-sent), 300, 1) && near(start-r.view().Z, 30, 0.01))
		is.Equal(r.Corrections(), 0)
	}
}

func TestFastClockNeverDrainsTheBank(t *testing.T) {
	is := is.New(t)
	for _, rate := range []float64{0.99, 1.01, 1.03} {
		r := newRig(t, nil)
		r.rate, r.keys = rate, proto.Forward
		r.run(120_000)
		is.Equal(r.dropped, 0)
		is.True(near(float64(r.sent), 7200*min(rate, 1), 12))
	}
}

func TestConvergesAfterABurst(t *testing.T) {
	is := is.New(t)
	for _, stall := range []int{500, 2000, 10_000} {
		r := newRig(t, nil)
		r.keys = proto.Forward
		r.run(1000)
		r.stallUp = r.ms + stall
		r.run(stall)
		is.True(r.dropped > 0 && r.dropped < 450) // far under a host's limit on bursts
		r.run(1000)
		is.True(r.Corrections() > 0 && r.settled())
	}
}

func TestHiddenTabLandsAndSendsNoFlood(t *testing.T) {
	is := is.New(t)
	r := newRig(t, nil)
	r.keys = proto.Jump
	r.run(200)
	is.True(!r.host.Ground)
	r.keys, r.fps = 0, 1
	r.run(8000)
	is.True(r.host.Ground)
	r.fps = 0
	r.run(180_000)
	sent := r.sent
	r.fps = 60
	r.run(1000)
	is.True(r.sent-sent <= 68 && r.dropped == 0 && r.Corrections() == 0)
}

func TestSmallCorrectionsFadeAndLargeOnesSnap(t *testing.T) {
	is := is.New(t)
	for push, wantLongest := range map[float64]float64{0.5: 0.09, 5: 5} {
		r := newRig(t, nil)
		r.run(500)
		r.host.X += push
		last, longest := 0.0, 0.0
		r.onFrame = func(v proto.Body) { last, longest = v.X, max(longest, v.X-last) }
		r.run(500)
		is.True(near(longest, wantLongest, 0.01) && r.Corrections() == 1 && r.settled())
	}
}

func TestCameraEasesUpAStairButNotAJump(t *testing.T) {
	is := is.New(t)
	r := newRig(t, nil)
	r.host.Z, r.keys = -898, proto.Forward
	last := 0.0
	r.onFrame = func(v proto.Body) {
		is.True(v.Y >= last && v.Y-last < 0.08)
		last = v.Y
	}
	r.run(1500)
	is.True(near(last, 0.4, 0.001))
	r.keys, r.onFrame = proto.Jump, nil
	r.run(120)
	is.True(r.view().Y > 0.4+0.5)
}

func TestFlicksAreNeverUndone(t *testing.T) {
	is := is.New(t)
	r := newRig(t, nil)
	r.keys = proto.Forward
	r.run(200)
	yaw := 0.0
	r.stallUp = 1500 // so that some inputs are dropped too
	r.onFrame = func(v proto.Body) {
		is.Equal(v.Yaw, yaw)
		yaw += 2.5
		r.Turn(2.5, 3*math.Sin(yaw))
		r.Turn(math.NaN(), 0)
		is.True(math.Abs(r.view().Pitch) <= physics.MaxPitch)
	}
	r.run(3000)
}

func TestHostTurnsTheCameraOnce(t *testing.T) {
	for name, move := range map[string]func(*rig){
		"respawn":    func(r *rig) { r.respawn(level.Spawn{X: 1, Yaw: 2}) },
		"divergence": func(r *rig) { r.host.Yaw, r.host.Pitch = 2, 0 },
		"new seat":   func(r *rig) { r.host.ID, r.host.Yaw, r.host.Pitch = 4, 2, 0 },
	} {
		t.Run(name, func(t *testing.T) {
			is := is.New(t)
			r := newRig(t, nil)
			r.run(200)
			r.Turn(-1, 1)
			r.run(300)
			r.stallUp = r.ms + 150 // the same ack repeats, and then old inputs land
			move(r)
			r.run(100)
			is.Equal([2]float64{r.view().Yaw, r.view().Pitch}, [2]float64{2, 0})
			r.Turn(1, 0)
			r.onFrame = func(v proto.Body) { is.Equal(v.Yaw, 3.0) }
			r.run(1000)
			is.True(near(r.host.Yaw, 3, 0.001) && r.Corrections() == 0)
		})
	}
}

func TestRespawnSnapsHoweverNear(t *testing.T) {
	is := is.New(t)
	r := newRig(t, nil)
	r.run(500)
	r.respawn(level.Spawn{X: 0.5})
	r.onFrame = func(v proto.Body) { is.True(v.X == 0 || v.X == 0.5) }
	r.run(200)
	is.Equal(r.view().X, 0.5)
}

// The story passes through each rule, on the field that the browser client's
// test builds too.
func TestSharedCases(t *testing.T) {
	r := newRig(t, nil)
	r.fps, r.rate, r.keys, r.host.Z = 23, 1.05, proto.Forward, -898
	r.run(900) // up the stair
	r.keys = proto.Jump | proto.Left
	r.turn(7, 2)
	r.run(2400) // until the pacer has slowed
	r.host.X += 0.5
	r.run(200)
	r.stallUp = r.ms + 150
	r.respawn(level.Spawn{X: 3, Yaw: 2})
	r.run(400)
	r.fps, r.stallUp = 9, r.ms+2400
	r.host.Yaw = 5
	r.run(3000) // until the queue has filled
	r.host.ID, r.fps = 3, 1
	r.run(2200)
	is.New(t).NoErr(cases.Check("testdata/predict.json", r.calls, *update))
}
