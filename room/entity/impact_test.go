package entity_test

import (
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/room/entity"
)

// inCorridor has Ann at x = 5 in a corridor that ends at x = 12, with a floor that can move.
func inCorridor(t *testing.T) *rig {
	r := start(t, room.Hooks{})
	l, err := level.Parse([]byte(`{"spawns": [[5, 1]], "sectors": [
		{"pts": [[0, 0], [10, 0], [10, 2], [0, 2]], "floor": 0, "ceil": 6},
		{"pts": [[10, 0], [12, 0], [12, 2], [10, 2]], "floor": 0.25, "ceil": 6, "tag": "end"}]}`))
	r.NoErr(err)
	r.do(func(w *room.World) { w.SetLevel(l) })
	return r
}

func TestImpactFindsTheFirstThingInTheWay(t *testing.T) {
	r := inCorridor(t)
	shoot := func(stops func(*room.Player) bool) (impact entity.Impact) {
		shot, hit := r.add("shot", level.Vec{}), false
		// It starts by a wall, and covers more than a player's width in a tick.
		r.NoErr(r.room.Post(func(*room.World) { shot.Fly(level.Vec{X: 0.1, Y: 1, Z: 1}, level.Vec{X: 110}, 0) }))
		for tick := 0; !hit && tick < 20; tick++ {
			r.NoErr(r.room.Post(func(*room.World) {
				shot.SetState(tick) // which must not hide the tick's way
				impact, hit = shot.Impact(stops)
			}))
			r.clock.Advance(proto.TickDuration)
		}
		r.True(hit)
		return impact
	}
	wall := shoot(nil)
	r.True(wall.Player == nil && math.Abs(wall.At.X-11.95) < 0.01)
	r.Equal(shoot(func(*room.Player) bool { return false }).Player, nil)
	body := shoot(func(*room.Player) bool { return true })
	r.True(body.Player != nil && body.At.X > 4.4 && body.At.X < 4.8)
}

func TestAThrownThingDropsAtAWallAndKeepsToTheFloor(t *testing.T) {
	r := inCorridor(t)
	ball := r.add("ball", level.Vec{})
	r.do(func(*room.World) { ball.Throw(level.Vec{X: 1, Y: 2, Z: 1}, level.Vec{X: 30, Y: 4}) })
	r.clock.Advance(2 * time.Second)
	lying := r.agrees(r.ann, ball)
	r.True(lying.X > 11.9 && lying.X < 12 && lying.Y == 0.25)

	r.do(func(w *room.World) { r.NoErr(w.MoveSector("end", 2, 6, 4)) })
	r.clock.Advance(2 * time.Second)
	r.Equal(r.agrees(r.ann, ball).Y, 2.0)

	r.do(func(*room.World) { ball.Place(level.Vec{X: 1, Y: 3, Z: 1}) })
	r.clock.Advance(time.Second)
	r.Equal(r.agrees(r.ann, ball).Y, 3.0) // Any other course ends the throw.

	r.do(func(*room.World) { ball.Throw(level.Vec{X: -9, Y: 3}, level.Vec{X: 1}) })
	r.clock.Advance(time.Second)
	r.Equal(r.agrees(r.ann, ball).Y, 3.0) // Outside the level it stays where it is.
}

func TestRemoveAfter(t *testing.T) {
	r := start(t, room.Hooks{})
	puff := r.add("puff", level.Vec{})
	r.do(func(*room.World) { puff.RemoveAfter(10) })
	r.clock.Advance(6 * proto.TickDuration)
	r.Equal(len(r.ann.Entities()), 1)
	r.clock.Advance(4 * proto.TickDuration)
	r.Equal(len(r.ann.Entities()), 0)
}

func (r *rig) setLevel(text string) {
	l, err := level.Parse([]byte(text))
	r.NoErr(err)
	r.do(func(w *room.World) { w.SetLevel(l) })
}

// shoot flies a rocket at anyone, and returns where its first impact will be kept.
func (r *rig) shoot(from, velocity level.Vec) *entity.Impact {
	impact := new(entity.Impact)
	r.NoErr(r.room.Post(func(w *room.World) {
		rocket := r.Add(w, "rocket", from)
		rocket.Fly(from, velocity, 0)
		r.tick = func(*room.World) {
			if first, hit := rocket.Impact(func(*room.Player) bool { return true }); hit {
				*impact, r.tick = first, nil
				rocket.Remove()
			}
		}
	}))
	return impact
}

// Ann sprints along x, at a rocket or across its path, and her inputs come so many at a time.
func TestARocketHitsHoweverInputsAreBunched(t *testing.T) {
	hits := func(bunch, phase int, from, velocity level.Vec) bool {
		r := start(t, room.Hooks{})
		r.setLevel(`{"spawns": [[0, 0]], "sectors": [{"pts": [[-30, -30], [30, -30], [30, 30], [-30, 30]], "floor": 0, "ceil": 6}]}`)
		r.do(func(w *room.World) {
			fast := w.Level().Motion()
			fast.Run = 12
			r.NoErr(w.SetMotion(w.Player(0), fast))
		})
		impact, owed := r.shoot(from, velocity), 0
		for tick := range 45 {
			for owed++; owed > 0 && tick%bunch == phase; owed-- {
				r.ann.Input(proto.Forward, -math.Pi/2, 0)
			}
			r.clock.Advance(proto.TickDuration)
		}
		return impact.Player != nil
	}
	for _, bunch := range []int{1, 2, 5, 8, 9} {
		for phase := range bunch {
			if !hits(bunch, phase, level.Vec{X: 15, Y: 1}, level.Vec{X: -20}) {
				t.Errorf("in bunches of %d from tick %d, she ran through a rocket", bunch, phase)
			}
			if !hits(bunch, phase, level.Vec{X: 6, Y: 1, Z: 10}, level.Vec{Z: -20}) {
				t.Errorf("in bunches of %d from tick %d, a rocket from the side missed", bunch, phase)
			}
			if hits(bunch, phase, level.Vec{X: 6, Y: 1, Z: 8}, level.Vec{Z: -20}) {
				t.Errorf("in bunches of %d from tick %d, a rocket that had gone by hit", bunch, phase)
			}
		}
	}
}

func TestImpactKnowsShapesZonesAndActors(t *testing.T) {
	r := inCorridor(t)
	var giant *room.Actor
	r.do(func(w *room.World) {
		var err error
		giant, err = w.Spawn(room.ActorConfig{Kind: "giant", At: level.Vec{X: 8, Z: 1}, Shape: proto.NewShape(0.9, 4, 3.6)})
		r.NoErr(err)
	})
	at := func(y float64) entity.Impact {
		impact := r.shoot(level.Vec{X: 1, Y: y, Z: 1}, level.Vec{X: 30})
		r.clock.Advance(time.Second / 2)
		return *impact
	}
	for y, zone := range map[float64]physics.Zone{0.3: physics.Legs, 1: physics.Torso, 1.7: physics.Head} {
		r.True(at(y).Player != nil && at(y).Zone == zone)
	}
	for y, zone := range map[float64]physics.Zone{2: physics.Torso, 3.5: physics.Head} {
		r.True(at(y).Actor == giant && at(y).Zone == zone && math.Abs(at(y).At.X-7.05) < 0.01)
	}
	r.True(at(4.1).Actor == nil && at(4.1).Normal == level.Vec{X: -1})
}

func TestABallStaysOnItsThrowersSide(t *testing.T) {
	for name, yaw := range map[string]float64{"a locked door": -math.Pi / 2, "an outer wall": math.Pi / 2} {
		r := start(t, room.Hooks{})
		r.setLevel(`{"spawns": [[1, 2]], "sectors": [
			{"pts": [[0, 0], [2, 0], [2, 4], [0, 4]], "floor": 0, "ceil": 4},
			{"pts": [[2, 0], [2.125, 0], [2.125, 4], [2, 4]], "floor": 0, "ceil": 4, "door": {"locked": true}},
			{"pts": [[2.125, 0], [9, 0], [9, 4], [2.125, 4]], "floor": 0, "ceil": 4}]}`)
		ball := r.add("ball", level.Vec{})
		r.do(func(w *room.World) { ball.Follow(w.Player(0), level.Vec{X: 0.3, Y: 1.2, Z: -0.6}) })
		r.ann.Hold(&r.clock, proto.Forward, yaw, time.Second)
		r.do(func(*room.World) { ball.Throw(ball.At(), physics.Facing(yaw, 0).Scale(4).Add(level.Vec{Y: 3})) })
		for range 60 {
			if e := r.agrees(r.ann, ball); e.X <= 0 || e.X >= 2 {
				t.Fatalf("from against %s, the ball got to x = %g", name, e.X)
			}
			r.clock.Advance(proto.TickDuration)
		}
		r.Equal(r.agrees(r.ann, ball).Y, 0.0)
	}
}

// ramps has a ramp up to x = 10, and then a floor at 0 under a bridge, a grating and some water.
const ramps = `{"spawns": [[12, 1]], "sectors": [
	{"pts": [[0, 0], [10, 0], [10, 8], [0, 8]], "floor": [[0, 5, 0], [10, 0, 0]], "ceil": 9},
	{"pts": [[10, 0], [30, 0], [30, 8], [10, 8]], "floor": 0, "ceil": 9, "slabs": [
		{"top": 3, "pts": [[14, 0], [18, 0], [18, 8], [14, 8]]},
		{"top": 3, "kind": "grating", "pts": [[20, 0], [22, 0], [22, 8], [20, 8]]},
		{"top": 3, "kind": "water", "pts": [[24, 0], [26, 0], [26, 8], [24, 8]]}]}]}`

func TestThrownThingsLieOnRampsAndBridges(t *testing.T) {
	r := start(t, room.Hooks{})
	r.setLevel(ramps)
	ball := r.add("ball", level.Vec{})
	for _, c := range []struct{ x, y, up, want float64 }{
		{4, 7, 0, 3}, {16, 7, 0, 3}, {16, 2, 0, 0}, {16, 1, 15, 0}, {21, 7, 0, 3}, {21, 2, 0, 0}, {25, 7, 0, 0},
	} {
		r.do(func(*room.World) { ball.Throw(level.Vec{X: c.x, Y: c.y, Z: 4}, level.Vec{Y: c.up}) })
		r.clock.Advance(2 * time.Second)
		if e := r.agrees(r.ann, ball); math.Hypot(e.X-c.x, e.Y-c.want) > 0.02 || e.VY != 0 {
			t.Errorf("thrown from (%g, %g), it is at (%g, %g), want a height of %g", c.x, c.y, e.X, e.Y, c.want)
		}
	}
}

func TestBouncing(t *testing.T) {
	r := start(t, room.Hooks{})
	r.setLevel(ramps)
	ball := r.add("ball", level.Vec{})
	r.do(func(*room.World) {
		ball.Fly(level.Vec{X: 4, Y: 4, Z: 4}, level.Vec{Y: -10}, 0)
		ball.Bounce(0.5)
	})
	r.clock.Advance(10 * proto.TickDuration)
	e := r.agrees(r.ann, ball)
	r.True(math.Hypot(e.VX-4, e.VY-3) < 0.01) // off a slope of 1 in 2

	random := rand.New(rand.NewPCG(1, 2))
	for range 40 {
		r.do(func(*room.World) {
			ball.Throw(level.Vec{X: 12, Y: 4, Z: 4}, physics.Facing(7*random.Float64(), 3*random.Float64()-1.5).Scale(40*random.Float64()))
			ball.Bounce(0.6)
		})
		r.clock.Advance(8 * time.Second)
		r.do(func(w *room.World) {
			r.Equal(ball.Velocity(), level.Vec{})
			r.True(math.Abs(w.Level().Locate(ball.At()).Floor-ball.At().Y) < 0.002)
		})
	}
}
