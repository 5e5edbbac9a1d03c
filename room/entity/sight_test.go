package entity_test

import (
	"testing"
	"time"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/room/entity"
	"github.com/tinyfps/tinyfps/room/roomtest"
	"github.com/tinyfps/tinyfps/room/sight"
)

// In tee, Ann is at the west end of a corridor, and Bob is far up a side passage from its middle.
const tee = `{"spawns": [[1, 1], [21, 30]], "sectors": [
	{"pts": [[0, 0], [50, 0], [50, 2], [22, 2], [20, 2], [0, 2]], "floor": 0, "ceil": 4},
	{"pts": [[20, 2], [22, 2], [22, 32], [20, 32]], "floor": 0, "ceil": 4}]}`

func inTee(t *testing.T) (r *rig, bob *roomtest.Conn) {
	r = start(t, room.Hooks{
		Visible:  new(sight.Filter).Visible,
		LiveView: func(_ *room.World, who room.Identity) bool { return who.ID == "referee" },
	})
	r.setLevel(tee)
	bob = roomtest.Join(r.room, "Bob")
	r.clock.Advance(time.Second)
	return r, bob
}

func (r *rig) connect(info room.PeerInfo, j proto.Join) *roomtest.Conn {
	c := roomtest.Connect(r.room, info)
	j.Version = proto.Version
	c.Say(j)
	return c
}

// told returns the messages that have put anything in a client's slots.
func told(c *roomtest.Conn) (all []proto.Entity) {
	for _, e := range roomtest.Texts[proto.Entity](c) {
		if e.Kind != "" {
			all = append(all, e)
		}
	}
	return all
}

func TestAHiddenShootersRocketIsToldOnlyWhileInSight(t *testing.T) {
	r, bob := inTee(t)
	recorder := r.connect(room.PeerInfo{Observer: true}, proto.Join{Watch: true})
	referee := r.connect(room.PeerInfo{Identity: room.Identity{ID: "referee"}}, proto.Join{Watch: true})
	late := r.connect(room.PeerInfo{}, proto.Join{Watch: true})
	var rocket *entity.Entity
	var fired uint16
	r.do(func(w *room.World) {
		rocket, fired = r.Launch(w, w.Player(0), physics.Event{
			From: level.Vec{X: 1, Y: 1.6, Z: 1}, Yaw: -1.5707963, Projectile: physics.Projectile{Kind: "rocket", Speed: 20},
		}), uint16(w.Ticks())
	})
	r.clock.Advance(time.Second / 2)
	r.do(func(*room.World) { rocket.SetState("armed") })
	r.Equal(len(told(bob)), 0)

	r.clock.Advance(26 * proto.TickDuration)
	r.Equal(string(r.agrees(bob, rocket).State), `"armed"`)
	r.clock.Advance(80 * proto.TickDuration)
	r.Equal(len(bob.Entities()), 0)
	r.agrees(r.ann, rocket)

	r.Equal(len(told(bob)), 1)
	first := told(bob)[0]
	r.True(first.At[0] > 15 && first.Tick > fired+40 && !first.Own)
	r.True(told(r.ann)[0].Own && len(told(late)) == 0)
	r.clock.Advance(10 * time.Second)
	for _, c := range []*roomtest.Conn{recorder, referee, late} {
		r.True(told(c)[0].At[0] == 1 && told(c)[0].Tick == fired && !told(c)[0].Own)
	}
}

func TestWhoIsToldOfWhatLiesOrIsCarried(t *testing.T) {
	r, bob := inTee(t)
	coin, flag, hat := r.add("coin", level.Vec{X: 2, Z: 1}), r.add("flag", level.Vec{X: 2, Z: 1}), r.add("hat", level.Vec{X: 2, Z: 1})
	r.do(func(w *room.World) {
		flag.SetPublic(true)
		hat.Follow(w.Player(0), level.Vec{Y: 2})
	})
	kinds := func(c *roomtest.Conn) (all string) {
		for _, e := range told(c) {
			all += e.Kind + " "
		}
		return all
	}
	r.Equal(len(r.ann.Entities()), 3)
	r.Equal(kinds(bob), "flag ")

	token := roomtest.Texts[proto.Seat](bob)[0].Token
	bob.Peer.Disconnect(proto.Dropped)
	bob = r.connect(room.PeerInfo{}, proto.Join{Token: token})
	r.do(func(*room.World) { coin.SetState(5) })
	r.Equal(kinds(bob), "flag ")

	r.do(func(w *room.World) { r.NoErr(w.Teleport(w.Player(1), level.Spawn{X: 9, Z: 1})) })
	r.clock.Advance(time.Second)
	r.Equal(kinds(bob), "flag coin hat ")
	r.Equal(string(bob.Entities()[0].State), "5")
}

func TestASpectatorWhoTakesASeatLosesWhatItCannotSee(t *testing.T) {
	r := start(t, room.Hooks{
		Sees:     func(_ *room.World, viewer *room.Player, _ *room.Thing) bool { return viewer == nil },
		LiveView: func(*room.World, room.Identity) bool { return true },
	})
	c := r.connect(room.PeerInfo{}, proto.Join{Watch: true})
	r.agrees(c, r.add("coin", level.Vec{}))
	c.Say(proto.Join{Version: proto.Version})
	r.do(func(*room.World) {})
	r.Equal(len(c.Entities()), 0)
}

func TestSpectatorsOfAnEmptyRoomAreToldAtOnce(t *testing.T) {
	r := start(t, room.Hooks{})
	c := r.connect(room.PeerInfo{}, proto.Join{Watch: true})
	r.ann.Peer.Disconnect(proto.Normal)
	r.do(func(w *room.World) {
		r.Add(w, "trophy", level.Vec{})
		r.Publish(w)
	})
	r.Equal(len(told(c)), 1)
	r.Equal(len(told(r.connect(room.PeerInfo{}, proto.Join{Watch: true}))), 1)
}

// Sight has a wider margin for things than for players. Bob fires down his passage from each depth.
func TestARocketFromJustOutOfSightDoesNotShowItsShooter(t *testing.T) {
	r, _ := inTee(t)
	hidden := 0
	for z := 2.5; z < 9; z += 0.25 {
		r.do(func(w *room.World) {
			r.Clear()
			r.NoErr(w.Teleport(w.Player(0), level.Spawn{X: 14, Z: 1}))
			r.NoErr(w.Teleport(w.Player(1), level.Spawn{X: 21, Z: z}))
		})
		r.clock.Advance(time.Second)
		if len(r.ann.Snapshot().Players) > 1 {
			continue
		}
		hidden++
		before := len(told(r.ann))
		r.do(func(w *room.World) {
			eye := physics.Eye(w.Player(1).Body())
			r.Add(w, "rocket", eye).Fly(eye, level.Vec{Z: -20}, 0)
		})
		r.clock.Advance(time.Second / 2)
		if first := told(r.ann)[before]; first.At[2] > max(2.3, z-5) {
			t.Errorf("fired at z = %g, it was told of from z = %g", z, first.At[2])
		}
	}
	r.True(hidden > 5)
}
