//go:build !race

// The race detector makes some operations allocate.

package room_test

import (
	"testing"
	"time"

	"github.com/matryer/is"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/physics/kit"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/room/rewind"
	"github.com/tinyfps/tinyfps/room/roomtest"
)

func TestASteadyRoomWithRulesAndActorsDoesNotAllocate(t *testing.T) {
	is := is.New(t)
	works, err := level.Load("../level/testdata/works.json")
	is.NoErr(err)
	guns := kit.Weapons{Fire: proto.Button, List: []kit.Weapon{{Interval: 50 * time.Millisecond, Automatic: true, Spread: 0.1, Pellets: 2}}}
	type gear struct{ Arms kit.Arms }
	rules := physics.Rules[gear]{Start: gear{guns.Full()}, Step: func(s *physics.Stepper, g *gear, in proto.Input) {
		guns.Step(s, &g.Arms, in)
		kit.Crouch{Button: proto.Button}.Step(s, in)
		s.Move(in)
	}}
	for _, l := range []*level.Level{level.Hall(), works} {
		var history rewind.History
		var shots int
		var now uint16
		r, clock := startRoom(t, room.Config{Level: l, Rules: rules, Solid: true, Hooks: room.Hooks{
			Input: func(*room.World, *room.Player, *proto.Input) {},
			Event: func(w *room.World, p *room.Player, _ physics.Event, aim proto.Aim) {
				if _, err := history.Shoot(w, p, aim, nil); err == nil && len(aim.Seen) == 1 && len(aim.Actors) == 1 {
					shots++
				}
			},
			Sees: func(_ *room.World, viewer *room.Player, thing *room.Thing) bool { return (viewer.ID()+thing.ID)%3 > 0 },
			Tick: func(w *room.World) {
				now = uint16(w.Ticks())
				for a := range w.Actors() {
					_ = a.SetIntent(room.Intent{Velocity: physics.Facing(float64(int(now)+a.ID())/5, 0).Scale(3)})
				}
				history.Record(w)
			},
		}})
		var peers []*room.Peer
		for range 4 {
			p, _ := r.Connect(funcConn{}, room.PeerInfo{})
			p.Receive(room.Frame{Text: true, Data: proto.Join{Version: proto.Version}.Append(nil)})
			peers = append(peers, p)
		}
		is.NoErr(r.Post(func(w *room.World) {
			for i := range 12 {
				_, err := w.Spawn(room.ActorConfig{
					Kind: "imp", At: physics.Feet(w.Player(i % 4).Body()), Shape: proto.NewShape(0.3+0.1*float64(i%4), 1.5, 1), Solid: true, Flies: i%3 == 0,
				})
				is.NoErr(err)
			}
		}))
		var frame []byte
		aim := &proto.Aim{Seen: []proto.Seen{{ID: 1}}, Actors: []proto.Seen{{ID: 1}}}
		// AllocsPerRun rounds down, so all ticks are in one run. It first makes another to warm up.
		is.Equal(testing.AllocsPerRun(1, func() {
			for range 5 * proto.TickRate {
				frame = proto.Input{Keys: proto.Forward | proto.Button, Yaw: float64(now) / 5, Aim: aim, Among: now, HasAmong: true}.Append(frame[:0])
				for _, p := range peers {
					p.Receive(room.Frame{Data: frame})
				}
				clock.Advance(proto.TickDuration)
			}
		}), 0.0)
		is.True(shots > 1000)
	}
}

func TestAnInputThatWaitsForItsTickKeepsItsOwnAim(t *testing.T) {
	var targets []int
	r, clock := startRoom(t, room.Config{
		InputBank: 1,
		Rules:     physics.Rules[struct{}]{Step: func(s *physics.Stepper, _ *struct{}, _ proto.Input) { s.Emit("fire") }},
		Hooks: room.Hooks{Event: func(_ *room.World, _ *room.Player, _ physics.Event, aim proto.Aim) {
			targets = append(targets, aim.Seen[0].ID)
		}},
	})
	ann := roomtest.Join(r, "Ann")
	for id := range 3 {
		ann.Step(proto.Input{Aim: &proto.Aim{Seen: []proto.Seen{{ID: id}}}})
	}
	clock.Stall(2 * proto.TickDuration)
	clock.Advance(0)
	is.New(t).Equal(targets[:2], []int{0, 1})
}
