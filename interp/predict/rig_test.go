package predict_test

import (
	"math"
	"testing"
	"time"

	"github.com/matryer/is"

	"github.com/tinyfps/tinyfps/interp/internal/cases"
	"github.com/tinyfps/tinyfps/interp/predict"
	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/proto"
)

// field is a kilometre of flat ground with a 0.4 m stair at z = -900.
const field = `{"sectors":[
	{"pts":[[-50,-900],[50,-900],[50,50],[-50,50]],"floor":0,"ceil":9},
	{"pts":[[-50,-950],[50,-950],[50,-900],[-50,-900]],"floor":0.4,"ceil":9}],"spawns":[[0,0,0]]}`

// A rig joins a predictor to a model of the host over a link of 50 ms each way,
// a millisecond at a time. Its seq and tick wrap almost at once.
type rig struct {
	*predict.Predictor
	level *level.Level
	ms    int

	fps, rate float64 // the client's screen, and its clock's speed
	keys      proto.Keys
	onFrame   func(view proto.Body)
	sent      int

	host          proto.Player
	tick          uint16
	bank, dropped int
	up, down      []delivery
	stallUp       int // until this time
	calls         []cases.Call
}

type delivery struct {
	ms int
	do func()
}

func newRig(t *testing.T, l *level.Level) *rig {
	if l == nil {
		var err error
		l, err = level.Parse([]byte(field))
		is.New(t).NoErr(err)
	}
	r := &rig{Predictor: predict.New(l), level: l, fps: 60, rate: 1, tick: 65530, bank: 10}
	r.host = proto.Player{Ack: 65530, Body: physics.Spawn(l, l.Spawns()[0])}
	return r
}

func (r *rig) run(ms int) {
	crossed := func(hz float64) bool { return int(float64(r.ms)*hz/1000) != int(float64(r.ms-1)*hz/1000) }
	for range ms {
		r.ms++
		for ; len(r.up) > 0 && max(r.up[0].ms, r.stallUp) <= r.ms; r.up = r.up[1:] {
			r.up[0].do()
		}
		if crossed(60) {
			r.bank = min(r.bank+1, 10)
			if r.tick++; r.tick%2 == 0 {
				r.snapshot()
			}
		}
		for ; len(r.down) > 0 && r.down[0].ms <= r.ms; r.down = r.down[1:] {
			r.down[0].do()
		}
		if crossed(r.fps) {
			r.frame()
		}
	}
}

func (r *rig) snapshot() {
	me, tick := r.host, r.tick
	r.down = append(r.down, delivery{r.ms + 50, func() {
		r.Take(proto.Snapshot{Tick: tick, Players: []proto.Player{me}}, me.ID, nil)
		in := []float64{float64(tick), float64(me.ID), float64(me.Ack), me.X, me.Y, me.Z, me.VY, me.Yaw, me.Pitch, cases.Flag(me.Ground)}
		r.calls = append(r.calls, cases.Call{Op: "reconcile", In: in, Want: []float64{float64(r.Corrections())}})
	}})
}

func (r *rig) frame() {
	// The fraction keeps frames off the exact boundaries of steps.
	now := math.Round(float64(r.ms)*r.rate*1000.013) / 1000
	inputs := r.Advance(time.Unix(0, int64(math.Round(now*1e6))), r.keys, nil)
	want := []float64{float64(len(inputs))}
	for _, in := range inputs {
		r.sent++
		want = append(want, float64(in.Seq))
		r.up = append(r.up, delivery{r.ms + 50, func() {
			if r.bank == 0 {
				r.dropped++
				return
			}
			r.bank--
			r.host.Body, r.host.Ack = physics.Step(r.level, r.host.Body, in), in.Seq
		}})
	}
	if v, ok := r.View(); ok {
		want = append(want, v.X, v.Y, v.Z, v.Yaw, v.Pitch)
		if r.onFrame != nil {
			r.onFrame(v)
		}
	}
	r.calls = append(r.calls, cases.Call{Op: "advance", In: []float64{now, float64(r.keys)}, Want: want})
}

func (r *rig) turn(yaw, pitch float64) {
	r.Turn(yaw, pitch)
	r.calls = append(r.calls, cases.Call{Op: "turn", In: []float64{yaw, pitch}})
}

// respawn moves the player on the host, which says so ahead of its next snapshot.
func (r *rig) respawn(to level.Spawn) {
	r.host.Body = physics.Spawn(r.level, to)
	r.down = append(r.down, delivery{r.ms + 50, func() {
		r.Respawn(to.Yaw)
		r.calls = append(r.calls, cases.Call{Op: "respawn", In: []float64{to.Yaw}})
	}})
}

func (r *rig) view() proto.Body {
	v, _ := r.View()
	return v
}

// settled stops running, and reports whether the view comes to the host's place.
func (r *rig) settled() bool {
	r.keys, r.onFrame = 0, nil
	r.run(1500)
	v := r.view()
	return near(v.X, r.host.X, 0.001) && near(v.Y, r.host.Y, 0.001) && near(v.Z, r.host.Z, 0.001)
}

func near(a, b, within float64) bool { return math.Abs(a-b) <= within }
