package steer_test

import (
	"math"
	"slices"
	"testing"

	"github.com/matryer/is"
	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/room/roomtest"
	"github.com/tinyfps/tinyfps/room/steer"
)

// twoRooms are joined by doorways, each given by its least z and its width.
func twoRooms(t testing.TB, doorways ...[2]float64) *level.Level {
	sectors := []level.Sector{hall(0, 0, 16, 16, 0), hall(17, 0, 33, 16, 0)}
	for _, d := range doorways {
		sectors = append(sectors, hall(16, d[0], 17, d[0]+d[1], 0))
	}
	return compile(t, sectors...)
}

// pack fills the first of those rooms from its far side.
func (r *rig) pack(count int) (pack []*room.Actor) {
	for i := range count {
		pack = append(pack, r.spawn(room.ActorConfig{At: level.Vec{X: 1 + float64(i/14), Z: 1.5 + float64(i%14)}}))
	}
	return pack
}

func (r *rig) apart(a *room.Actor) float64 {
	return physics.Feet(a.Body()).Distance(physics.Feet(r.player.Body()))
}

func TestACrowdDoesNotJamInADoorway(t *testing.T) {
	for _, width := range []float64{0.9, 1.2, 1.55, 2} {
		r, left := open(t, twoRooms(t, [2]float64{7, width}), level.Spawn{X: 30, Z: 3}), 60
		r.pack(left)
		r.order = func(w *room.World, a *room.Actor) {
			if r.Chase(w, a, r.player) {
				a.Remove()
				left--
			}
		}
		ticks := 0
		r.True(r.run(60, func() bool { ticks++; return left == 0 }))
		t.Logf("60 pass a doorway of %g m in %d s", width, ticks/second)
	}
}

func TestACrowdSurroundsItsPrey(t *testing.T) {
	r := open(t, twoRooms(t), level.Spawn{X: 11, Z: 8})
	pack := r.pack(20)
	r.run(8, nil)
	var sides [6]bool
	for _, a := range pack {
		if b := a.Body(); r.apart(a) < 2 {
			sides[int((math.Atan2(b.X-11, b.Z-8)+math.Pi)/(2*math.Pi)*6)%6] = true
		}
		r.True(r.apart(a) < 4)
	}
	r.True(!slices.Contains(sides[:], false))
}

func TestAWayFitsItsActor(t *testing.T) {
	l := twoRooms(t, [2]float64{1, 1}, [2]float64{12, 3})
	for radius, wide := range map[float64]bool{0.4: false, 1.2: true} {
		r := open(t, l, level.Spawn{X: 20, Z: 1.5})
		a, detoured := r.spawn(room.ActorConfig{At: level.Vec{X: 12, Z: 1.5}, Shape: proto.NewShape(radius, 2, 1.8)}), false
		r.True(r.run(10, func() bool {
			detoured = detoured || a.Body().Z > 12
			return r.apart(a) < radius+0.8
		}))
		r.Equal(detoured, wide)
	}
}

func TestAWayLeadsBetweenTwoDoorsInOneWall(t *testing.T) {
	l := compile(t, hall(0, 0, 6, 20, 0), hall(6, 1, 12, 2.5, 0), hall(6, 17, 12, 18.5, 0))
	r := open(t, l, level.Spawn{X: 11, Z: 1.7})
	a := r.spawn(room.ActorConfig{At: level.Vec{X: 11, Z: 17.7}})
	r.True(r.run(7, func() bool { return r.apart(a) < 1.2 }))
}

func TestActorsUseWhatAMapHas(t *testing.T) {
	grounded := level.Hall().Motion()
	grounded.Jump = 0
	for name, c := range map[string]struct {
		middle  level.Sector
		floor   float64
		actor   room.ActorConfig
		arrives bool
	}{
		"a door":                 {level.Sector{Ceil: 3, Door: &level.Door{Speed: 1}}, 0, room.ActorConfig{}, true},
		"a locked door":          {level.Sector{Ceil: 3, Door: &level.Door{Locked: true}}, 0, room.ActorConfig{}, false},
		"a lift":                 {level.Sector{Floor: 5, Lift: &level.Lift{}}, 5, room.ActorConfig{}, true},
		"a slab lift":            {level.Sector{Slabs: []level.Slab{{Top: 5, Bottom: 4.8, Lift: &level.Lift{To: 0.2}}}}, 5, room.ActorConfig{}, true},
		"a pad":                  {level.Sector{Pad: &level.Vec{Y: 16}}, 5, room.ActorConfig{}, true},
		"a teleporter":           {level.Sector{Teleport: &level.Spawn{X: 8, Z: 1}}, 5, room.ActorConfig{}, true},
		"a ramp":                 {level.Sector{FloorSlope: level.Slope{X: 4, DX: 1}}, 3, room.ActorConfig{Motion: grounded}, true},
		"a ledge":                {level.Sector{}, 1.5, room.ActorConfig{}, true},
		"a ledge, with no jump":  {level.Sector{}, 1.5, room.ActorConfig{Motion: grounded}, false},
		"a floor that kills":     {level.Sector{Hazard: level.Hazard{Kills: true}}, 0, room.ActorConfig{}, false},
		"a wall, for a flier":    {level.Sector{Floor: 7}, 0, room.ActorConfig{Flies: true}, true},
		"a lintel, for a flier":  {level.Sector{Ceil: 2}, 0, room.ActorConfig{Flies: true, At: level.Vec{Y: 7}}, true},
		"a bridge, for a flier":  {level.Sector{Slabs: []level.Slab{{Top: 4, Bottom: 1}}}, 5, room.ActorConfig{Flies: true}, true},
		"a duct, for a tall one": {level.Sector{Ceil: 2}, 0, room.ActorConfig{Shape: proto.NewShape(0.4, 2.5, 2)}, false},
	} {
		t.Run(name, func(t *testing.T) {
			if c.middle.Pts = rectangle(4, 0, 7, 3); c.middle.Ceil == 0 {
				c.middle.Ceil = 10
			}
			r := open(t, compile(t, hall(0, 0, 4, 3, 0), c.middle, hall(7, 0, 14, 3, c.floor)), level.Spawn{X: 13, Z: 1.5})
			c.actor.At.X, c.actor.At.Z = 1, 1.5
			a, there := r.spawn(c.actor), false
			r.order = func(w *room.World, a *room.Actor) { there = r.Chase(w, a, r.player) }
			r.Equal(r.run(12, func() bool { return there }), c.arrives)
			r.True(a.Body().X > 2.5) // as near as it can get
		})
	}
}

func TestACrowdFollowsWhatAGameChanges(t *testing.T) {
	gate := hall(16, 1, 17, 3, 0)
	gate.Ceil, gate.Tag, gate.Door = 3, "gate", &level.Door{Locked: true}
	r := open(t, compile(t, hall(0, 0, 16, 16, 0), hall(17, 0, 33, 16, 0), gate), level.Spawn{X: 30, Z: 12})
	a := r.pack(1)[0]
	there := func() bool { return r.apart(a) < 1.2 }
	r.True(!r.run(6, there))
	r.do(func(w *room.World) { r.NoErr(w.Lock("gate", false)) })
	r.True(r.run(12, there))
}

func TestGoToAloneAndTogether(t *testing.T) {
	for _, count := range []int{1, 10} {
		r, left := open(t, twoRooms(t, [2]float64{13, 2}), level.Spawn{X: 30, Z: 14}), count
		r.pack(count)
		goal := level.Vec{X: 20, Y: 3, Z: 2}
		r.order = func(w *room.World, a *room.Actor) {
			if r.GoTo(w, a, goal) {
				r.True(math.Hypot(a.Body().X-goal.X, a.Body().Z-goal.Z) < 0.5)
				a.Remove()
				left--
			}
		}
		r.True(r.run(15, func() bool { return left == 0 }))
	}
}

func TestKeepComesIntoSightAndBacksAway(t *testing.T) {
	for _, from := range []level.Vec{{X: 15, Z: 2}, {X: 23, Z: 8}} {
		r := open(t, twoRooms(t, [2]float64{13, 2}), level.Spawn{X: 21, Z: 8})
		a, there := r.spawn(room.ActorConfig{At: from}), false
		r.order = func(w *room.World, a *room.Actor) { there = r.Keep(w, a, r.player, 8) }
		r.run(6, nil)
		r.True(there && math.Abs(r.apart(a)-8) < 1.1)
		r.do(func(w *room.World) { r.True(steer.Sees(w, a, r.player, 0.1, 10)) }) // It faces the player.
	}
}

func TestFleeingFollowsAWallOrADrop(t *testing.T) {
	ledge := hall(0, 0, 8, 40, 0)
	for _, l := range []*level.Level{compile(t, ledge), compile(t, ledge, hall(8, 0, 30, 40, -3))} {
		for _, x := range []float64{6, 7.5} {
			r := open(t, l, level.Spawn{X: 4, Z: 20})
			a := r.spawn(room.ActorConfig{At: level.Vec{X: x, Z: 20}})
			r.order = func(w *room.World, a *room.Actor) { r.Flee(w, a, r.player) }
			r.True(r.run(3, func() bool { return r.apart(a) > 12 }))
			r.True(!r.run(5, func() bool { return a.Body().Y < 0 || r.apart(a) < 12 }))
		}
	}
}

func TestAWandererKeepsToItsLedge(t *testing.T) {
	r := open(t, compile(t, hall(0, 0, 8, 8, 0), hall(8, 0, 30, 8, -3)), level.Spawn{X: 20, Z: 4})
	a, walked := r.spawn(room.ActorConfig{At: level.Vec{X: 4, Z: 4}}), 0.0
	r.order = r.Wander
	was := physics.Feet(a.Body())
	r.True(!r.run(60, func() bool {
		walked, was = walked+was.Distance(physics.Feet(a.Body())), physics.Feet(a.Body())
		return was.Y < 0
	}))
	r.True(walked > 40 && walked < 150)
}

func TestOddOrdersStopAnActor(t *testing.T) {
	r := open(t, twoRooms(t), level.Spawn{X: 15, Z: 15})
	a := r.pack(1)[0]
	for _, order := range []func(*room.World, *room.Actor){
		r.Stop,
		func(w *room.World, a *room.Actor) { r.Chase(w, a, nil) },
		func(w *room.World, a *room.Actor) { r.Flee(w, a, nil) },
		func(w *room.World, a *room.Actor) { r.Keep(w, a, r.player, math.NaN()) },
		func(w *room.World, a *room.Actor) { r.GoTo(w, a, level.Vec{X: math.Inf(1)}) },
	} {
		r.NoErr(r.room.Post(func(*room.World) { r.NoErr(a.SetIntent(room.Intent{Velocity: level.Vec{X: 1}})) }))
		r.order = func(*room.World, *room.Actor) {}
		r.run(1, nil)
		r.order = order
		r.room.Tick()
		before := a.Body()
		r.run(1, nil)
		r.Equal(a.Body(), before)
	}
}

func TestSightAndHearing(t *testing.T) {
	door := hall(16, 13, 17, 15, 0)
	door.Tag, door.Door = "door", &level.Door{}
	deck := hall(0, 0, 16, 16, 0)
	deck.Slabs = []level.Slab{{Top: 5, Bottom: 4}}
	for name, c := range map[string]struct {
		level       *level.Level
		at          level.Vec
		yaw         float64
		sees, hears bool
	}{
		"in front":              {twoRooms(t), level.Vec{X: 5, Z: 2}, -math.Pi / 2, true, true},
		"behind":                {twoRooms(t), level.Vec{X: 5, Z: 2}, math.Pi / 2, false, true},
		"out of sight's range":  {twoRooms(t), level.Vec{X: 1, Z: 2}, -math.Pi / 2, false, true},
		"through a wall":        {twoRooms(t), level.Vec{X: 18, Z: 2}, math.Pi / 2, false, false},
		"round a corner":        {twoRooms(t, [2]float64{6, 2}), level.Vec{X: 18, Z: 2}, math.Pi / 2, false, true},
		"too far round":         {twoRooms(t, [2]float64{13, 2}), level.Vec{X: 18, Z: 2}, math.Pi / 2, false, false},
		"through a shut door":   {compile(t, hall(0, 0, 16, 16, 0), hall(17, 0, 33, 16, 0), door), level.Vec{X: 22, Z: 14}, math.Pi / 2, false, false},
		"through a solid floor": {compile(t, deck), level.Vec{X: 12, Y: 5, Z: 2}, -math.Pi / 2, false, false},
	} {
		t.Run(name, func(t *testing.T) {
			r := open(t, c.level, level.Spawn{X: 15, Z: 2})
			a := r.spawn(room.ActorConfig{At: c.at, Yaw: c.yaw})
			var sees, hears bool
			r.do(func(w *room.World) {
				sees, hears = steer.Sees(w, a, r.player, 2, 12), slices.Contains(steer.Hearers(w, physics.Eye(r.player.Body()), 20), a)
			})
			r.Equal([2]bool{sees, hears}, [2]bool{c.sees, c.hears})
		})
	}
}

// The second room finds the map's graph made by the first, and must do just the same.
func TestTheSameOrdersGiveTheSameResult(t *testing.T) {
	l := twoRooms(t, [2]float64{7, 1.2})
	var ends [2][]proto.Body
	for i := range ends {
		r := open(t, l, level.Spawn{X: 30, Z: 3})
		pack := r.pack(30)
		r.run(6, nil)
		for _, a := range pack {
			ends[i] = append(ends[i], a.Body())
		}
	}
	is.New(t).Equal(ends[0], ends[1])
}

func TestASteadyTickDoesNotAllocate(t *testing.T) {
	r := open(t, twoRooms(t, [2]float64{7, 1.2}), level.Spawn{X: 30, Z: 3})
	r.pack(50)
	r.run(3, nil)
	r.Equal(testing.AllocsPerRun(2, func() { r.run(1, nil) }), 0.0)
}

func TestNearestPassesOverThoseOutOfPlayAndNotTheQuiet(t *testing.T) {
	is := is.New(t)
	r, err := room.New(room.Config{})
	is.NoErr(err)
	roomtest.Join(r, "Ann").Peer.Disconnect(proto.Dropped)
	is.NoErr(r.Post(func(w *room.World) {
		ann := w.Player(0)
		a, err := w.Spawn(room.ActorConfig{Kind: "imp", At: level.Vec{X: 8, Z: 8}})
		is.NoErr(err)
		is.True(w.Absent(ann) && steer.Nearest(w, a) == ann)
		w.SetOutOfPlay(ann, true)
		is.True(steer.Nearest(w, a) == nil)
	}))
}
