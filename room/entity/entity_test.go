package entity_test

import (
	"log/slog"
	"math"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/matryer/is"

	"github.com/tinyfps/tinyfps/interp"
	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/room/entity"
	"github.com/tinyfps/tinyfps/room/roomtest"
)

// A rig is a room with a set, and Ann in it.
type rig struct {
	*is.I
	entity.Set
	room  *room.Room
	clock roomtest.Clock
	ann   *roomtest.Conn
	tick  func(*room.World)
	log   strings.Builder
}

func start(t *testing.T, hooks room.Hooks) *rig {
	r := &rig{I: is.New(t)}
	hooks.Tick = func(w *room.World) {
		if r.tick != nil {
			r.tick(w)
		}
		r.Publish(w)
	}
	var err error
	r.room, err = room.New(room.Config{Hooks: hooks, Logger: slog.New(slog.NewTextHandler(&r.log, nil))})
	r.NoErr(err)
	r.room.Start(r.clock.Every)
	r.ann = roomtest.Join(r.room, "Ann")
	return r
}

// do runs f as a hook, and then lets a snapshot go out.
func (r *rig) do(f func(w *room.World)) {
	r.NoErr(r.room.Post(f))
	r.clock.Advance(2 * proto.TickDuration)
}

func (r *rig) add(kind string, at level.Vec) (e *entity.Entity) {
	r.do(func(w *room.World) { e = r.Add(w, kind, at) })
	return e
}

// agrees checks that a client has just one entity, and where the host has it.
func (r *rig) agrees(c *roomtest.Conn, e *entity.Entity) interp.Entity {
	r.Helper()
	all := c.Entities()
	r.Equal(len(all), 1)
	var at level.Vec
	r.NoErr(r.room.Post(func(*room.World) { at = e.At() }))
	r.True(at.Distance(level.Vec{X: all[0].X, Y: all[0].Y, Z: all[0].Z}) < 1e-3)
	return all[0]
}

func TestNewcomersResumersAndSpectatorsGetEntitiesUnasked(t *testing.T) {
	r := start(t, room.Hooks{})
	old, ball := r.add("old", level.Vec{}), r.add("ball", level.Vec{})
	token := roomtest.Texts[proto.Seat](r.ann)[0].Token
	r.ann.Peer.Disconnect(proto.Dropped)
	r.do(func(*room.World) {
		old.Remove()
		ball.Fly(level.Vec{X: 1, Y: 2, Z: 3}, level.Vec{X: 4, Y: 5}, 10)
	})
	r.clock.Advance(time.Second)
	r.do(func(*room.World) { ball.SetState([]int{7}) }) // which must not bend its flight

	var conns []*roomtest.Conn
	for _, j := range []proto.Join{{}, {Token: token}, {Watch: true}} {
		j.Version = proto.Version
		c := roomtest.Connect(r.room, room.PeerInfo{})
		c.Say(j)
		conns = append(conns, c)
	}
	stock := roomtest.Connect(r.room, room.PeerInfo{})
	stock.Say(proto.Join{})
	r.clock.Advance(56 * proto.TickDuration) // two seconds of flight in all
	for _, c := range conns {
		got := r.agrees(c, ball)
		r.Equal(string(got.State), "[7]")
		r.True(math.Abs(got.X-9)+math.Abs(got.Y+8)+math.Abs(got.VY+15) < 0.01)
	}
	r.Equal(len(roomtest.Texts[proto.Entity](stock)), 0)
}

func TestOnlyChangesAreSent(t *testing.T) {
	r := start(t, room.Hooks{})
	flag := r.add("flag", level.Vec{})
	before := len(roomtest.Texts[proto.Entity](r.ann))
	for range 10 {
		r.do(func(w *room.World) {
			flag.Place(level.Vec{X: 1})
			flag.SetState("red")
			flag.SetYaw(2)
			r.Add(w, "fleeting", level.Vec{}).Remove()
		})
	}
	r.Equal(len(roomtest.Texts[proto.Entity](r.ann)), before+1)
	r.Equal(r.agrees(r.ann, flag).Yaw, 2.0)
}

func TestAHiddenCarrierGivesNothingAway(t *testing.T) {
	// What Bob is sent, while Ann runs one way or another with the flag.
	sent := func(yaw float64) (texts []proto.Entity) {
		r := start(t, room.Hooks{Visible: func(*room.World, *room.Player, *room.Player) bool { return false }})
		bob, flag := roomtest.Join(r.room, "Bob"), r.add("flag", level.Vec{})
		for i := range 20 {
			r.ann.Input(proto.Forward, yaw, 0)
			r.do(func(w *room.World) {
				flag.Follow(w.Player(0), level.Vec{Y: 1, Z: 0.5})
				flag.SetState(i)
			})
		}
		r.Equal(r.agrees(r.ann, flag).Follows, 0)
		r.Equal(len(bob.Entities()), 0)
		return roomtest.Texts[proto.Entity](bob)
	}
	is.New(t).Equal(sent(1), sent(2))
}

func TestALeaversIDInheritsNothing(t *testing.T) {
	r := start(t, room.Hooks{})
	bob, flag := roomtest.Join(r.room, "Bob"), r.add("flag", level.Vec{})
	r.do(func(w *room.World) { flag.Follow(w.Player(1), level.Vec{}) })
	last := bob.Self()
	bob.Peer.Disconnect(proto.Normal)
	r.Equal(roomtest.Join(r.room, "Cy").Roster().You, 1)
	r.do(func(*room.World) {})
	got := r.agrees(r.ann, flag)
	r.Equal(got.Follows, proto.NoSeat)
	r.True(math.Hypot(got.X-last.X, got.Z-last.Z) < 1e-3)
}

func TestEntitiesOutliveTheTicksSixteenBits(t *testing.T) {
	r := start(t, room.Hooks{})
	snail := r.add("snail", level.Vec{})
	r.do(func(*room.World) { snail.Fly(level.Vec{}, level.Vec{X: 0.01}, 0) })
	r.clock.Advance(12 * time.Minute)
	bob := roomtest.Join(r.room, "Bob")
	r.do(func(*room.World) {})
	r.True(math.Abs(r.agrees(bob, snail).X-7.2) < 0.01)
}

func TestEntitiesPastTheLimitWaitForASlot(t *testing.T) {
	r := start(t, room.Hooks{})
	var all []*entity.Entity
	r.do(func(w *room.World) {
		for range proto.MaxEntities + 1 {
			all = append(all, r.Add(w, "coin", level.Vec{}))
		}
	})
	r.Equal(len(r.ann.Entities()), proto.MaxEntities)
	r.Equal(strings.Count(r.log.String(), `level=ERROR msg="too many entities`), 1)
	r.do(func(*room.World) { all[0].Remove() })
	r.do(func(*room.World) { all[0].Remove() }) // Its slot is another's by now.
	r.Equal(r.ann.Entities()[0].ID, all[proto.MaxEntities].ID())
	r.do(func(*room.World) { r.Clear() })
	r.Equal(len(r.ann.Entities()), 0)
}

func TestMisuseClosesOnlyTheRoom(t *testing.T) {
	for _, misuse := range []func(*entity.Entity){
		func(e *entity.Entity) { e.Place(level.Vec{X: math.NaN()}) },
		func(e *entity.Entity) { e.Fly(level.Vec{}, level.Vec{}, math.Inf(1)) },
		func(e *entity.Entity) { e.Follow(nil, level.Vec{}) },
		func(e *entity.Entity) { e.SetState(func() {}) },
	} {
		r := start(t, room.Hooks{})
		e := r.add("ball", level.Vec{})
		r.do(func(*room.World) { misuse(e) })
		r.Equal(r.ann.Err(), proto.Internal)
	}
}

// It would take the first one's slots and ids, and clients would draw a muddle.
func TestASecondSetClosesTheRoom(t *testing.T) {
	r := start(t, room.Hooks{})
	r.add("ball", level.Vec{})
	r.do(func(w *room.World) { new(entity.Set).Add(w, "rocket", level.Vec{}) })
	r.Equal(r.ann.Err(), proto.Internal)
}

type discard struct{}

func (discard) Send(room.Frame)    {}
func (discard) Close(proto.Reason) {}

// Each entity gets a new course in each tick, for 15 clients. The time for one should be the same for any number.
func BenchmarkFlyingEachTick(b *testing.B) {
	for _, n := range []int{102, 300, 512, 1024} {
		b.Run(strconv.Itoa(n), func(b *testing.B) {
			var things entity.Set
			r, err := room.New(room.Config{MaxPlayers: 15, Hooks: room.Hooks{Tick: func(w *room.World) {
				for e := range things.All() {
					e.Fly(level.Vec{X: float64(w.Ticks())}, level.Vec{Y: 1}, 0)
				}
				things.Publish(w)
			}}})
			is.New(b).NoErr(err)
			for range 15 {
				peer, err := r.Connect(discard{}, room.PeerInfo{})
				is.New(b).NoErr(err)
				peer.Receive(room.Frame{Data: proto.Join{Version: proto.Version}.Append(nil), Text: true})
			}
			is.New(b).NoErr(r.Post(func(w *room.World) {
				for range n {
					things.Add(w, "mote", level.Vec{})
				}
			}))
			for b.Loop() {
				r.Tick()
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*n), "ns/entity")
		})
	}
}
