package room_test

import (
	"bytes"
	"errors"
	"fmt"
	"log/slog"
	"math"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/matryer/is"
	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/room/roomtest"
)

// transcript makes hooks that note each call.
func transcript(note func(string)) room.Hooks {
	return room.Hooks{
		Join:    func(_ *room.World, p *room.Player) error { note("join " + p.Name()); return nil },
		Welcome: func(*room.World, *room.Player, func(string, any)) { note("welcome") },
		Input:   func(*room.World, *room.Player, *proto.Input) { note("input") },
		Message: func(_ *room.World, _ *room.Player, m proto.Message) { note("message " + m.Type) },
		Tick:    func(*room.World) { note("tick") },
		Leave:   func(_ *room.World, p *room.Player, r proto.Reason) { note(fmt.Sprint("leave ", p.Name(), " ", r.Code)) },
		Close:   func(_ *room.World, r proto.Reason) { note(fmt.Sprint("close ", r.Code)) },
	}
}

func TestHooksRunInOrder(t *testing.T) {
	is := is.New(t)
	var got []string
	r := newRoom(t, room.Config{Hooks: transcript(func(s string) { got = append(got, s) })})
	ann, watcher := joinStock(r, "Ann"), watch(r)
	ann.Input(0, 0, 0)
	ann.Message("hi", nil)
	ann.Say(proto.Join{})
	watcher.Message("ignored", nil)
	r.Tick()
	r.Close(proto.GoingAway)
	r.Close(proto.Normal)
	is.Equal(got, []string{"join Ann", "welcome", "welcome", "input", "message hi", "tick", "leave Ann 1001", "close 1001"})
	is.Equal(watcher.Err(), proto.GoingAway)
	is.Equal(r.Post(func(*room.World) {}), room.ErrClosed)
}

func TestJoinSpeaksAfterTheRosterOrVetoesUnseen(t *testing.T) {
	is := is.New(t)
	banned := proto.Reason{Code: proto.GameCode, Text: "banned"}
	r := newRoom(t, room.Config{Hooks: room.Hooks{
		Join: func(w *room.World, p *room.Player) error {
			w.Send(p, "hello", nil)
			return map[string]error{"banned": fmt.Errorf("wrapped: %w", banned), "late": errors.New("too late")}[p.Identity().ID]
		},
		Welcome: func(_ *room.World, p *room.Player, send func(string, any)) {
			send(map[bool]string{true: "state", false: "public"}[p != nil], nil)
		},
		Leave: func(*room.World, *room.Player, proto.Reason) { is.Fail() },
	}})
	ann := joinStock(r, "Ann")
	for account, want := range map[string]proto.Reason{"banned": banned, "late": {Code: proto.Kicked.Code, Text: "too late"}} {
		c := roomtest.JoinAs(r, room.PeerInfo{Identity: room.Identity{ID: account}})
		is.Equal(c.Err(), want)
		is.Equal(len(c.Frames()), 0)
	}
	is.Equal(types(watch(r)), []string{"roster", "public"})
	is.Equal(types(ann), []string{"roster", "state", "hello"})
	is.Equal(r.Stats().Players, 1)
}

func TestInputCanBeChanged(t *testing.T) {
	is := is.New(t)
	r := newRoom(t, room.Config{Hooks: room.Hooks{
		Input: func(_ *room.World, _ *room.Player, in *proto.Input) { *in = proto.Input{Seq: 99, Yaw: math.NaN()} },
	}})
	c := joinStock(r, "")
	c.Input(proto.Forward, 1, 1)
	r.Tick()
	is.Equal(c.Self(), proto.Player{Body: proto.Body{X: 4, Y: 1, Z: 4, Ground: true}})
}

func TestTeleportAndRespawn(t *testing.T) {
	is := is.New(t)
	r := newRoom(t, room.Config{})
	ours, stock := roomtest.Join(r, ""), joinStock(r, "")
	is.NoErr(r.Post(func(w *room.World) {
		p := w.Player(0)
		is.True(w.Teleport(p, level.Spawn{X: -5}) != nil)
		is.True(w.Teleport(p, level.Spawn{X: 4, Z: 4, Yaw: math.NaN()}) != nil)
		is.NoErr(w.Teleport(p, level.Spawn{X: 30, Z: 22, Yaw: math.Pi}))
		is.Equal(p.Respawns(), 1)
	}))
	r.Tick()
	is.Equal(ours.Self().Body, proto.Body{X: 30, Y: float64(float32(2.6)), Z: 22, Yaw: math.Pi, Ground: true})
	is.Equal(roomtest.Texts[proto.Respawn](ours), []proto.Respawn{{ID: 0, Yaw: math.Pi}})
	is.Equal(types(stock), []string{"roster", "snapshot"})

	is.NoErr(r.Post(func(w *room.World) { w.Respawn(w.Player(0)) }))
	r.Tick()
	is.Equal(ours.Self().X, 4.0)
}

func TestAKickedHandleNeverReachesItsSuccessor(t *testing.T) {
	is := is.New(t)
	r := newRoom(t, room.Config{})
	ann := roomtest.Join(r, "Ann")
	var old *room.Player
	is.NoErr(r.Post(func(w *room.World) {
		old = w.Player(0)
		w.Send(old, "bye", nil)
		w.Kick(old, proto.Kicked)
		is.Equal(len(slices.Collect(w.Players())), 0)
	}))
	is.Equal(types(ann), []string{"seat", "roster", "bye"})
	is.Equal(ann.Err(), proto.Kicked)

	bob, watcher := roomtest.Join(r, "Bob"), watch(r)
	is.NoErr(r.Post(func(w *room.World) {
		is.True(w.Player(0) != old)
		for _, p := range []*room.Player{old, nil} {
			w.Send(p, "bye", nil)
			w.Respawn(p)
			is.NoErr(w.Teleport(p, level.Spawn{X: 1, Z: 1}))
			w.Kick(p, proto.Kicked)
		}
	}))
	is.Equal(types(watcher), []string{"roster"})
	is.Equal(types(bob), []string{"seat", "roster"})
	is.NoErr(bob.Err())
}

func TestAPanicInAnyHookClosesTheRoom(t *testing.T) {
	for _, hook := range []string{"join Bob", "welcome", "input", "message", "tick", "leave Bob"} {
		is := is.New(t)
		var log bytes.Buffer
		var got []string
		r, clock := startRoom(t, room.Config{Logger: slog.New(slog.NewTextHandler(&log, nil)), Hooks: transcript(func(s string) {
			if got = append(got, s); len(got) > 2 && strings.HasPrefix(s, hook) {
				panic("oops")
			}
		})})
		ann, bob := joinStock(r, "Ann"), joinStock(r, "Bob")
		bob.Input(0, 0, 0)
		bob.Message("hi", nil)
		r.Tick()
		drop(bob)
		is.True(isClosed(r))
		is.Equal(clock.Timers(), 0)
		is.Equal(ann.Err(), proto.Internal)
		is.True(slices.Contains(got, "leave Ann 1011"))
		is.Equal(got[len(got)-1], "close 1011")
		is.True(strings.Contains(log.String(), "oops") && strings.Contains(log.String(), "hooks_test.go"))
	}
}

func TestMistakesAreNamed(t *testing.T) {
	is := is.New(t)
	var log bytes.Buffer
	r := newRoom(t, room.Config{Logger: slog.New(slog.NewTextHandler(&log, nil))})
	c := joinStock(r, "")
	var kept *room.World
	is.NoErr(r.Post(func(w *room.World) { kept = w; w.Broadcast("roster", nil) }))
	is.Equal(len(c.Frames()), 1)
	is.True(strings.Contains(log.String(), "reserved by the protocol"))

	defer func() { is.True(strings.Contains(fmt.Sprint(recover()), "outside its hook")) }()
	kept.Broadcast("late", nil)
}

// t.Fatal ends its goroutine in this way.
func TestGoexitInAnyHookClosesTheRoom(t *testing.T) {
	for _, hook := range []string{"join Bob", "welcome", "input", "message", "tick", "leave", "close"} {
		is := is.New(t)
		var got []string
		r := newRoom(t, room.Config{Hooks: transcript(func(s string) {
			if got = append(got, s); len(got) > 2 && strings.HasPrefix(s, hook) {
				runtime.Goexit()
			}
		})})
		ann := joinStock(r, "Ann")
		go func() {
			bob := joinStock(r, "Bob")
			bob.Input(0, 0, 0)
			bob.Message("hi", nil)
			r.Tick()
			drop(bob)
			r.Close(proto.Internal)
		}()
		<-r.Done()
		is.Equal(ann.Err(), proto.Internal)
		is.Equal(strings.Count(fmt.Sprint(got), "leave Ann 1011"), 1)
		is.Equal(strings.Contains(fmt.Sprint(got), "leave Bob"), hook != "join Bob")
		is.Equal(slices.Index(got, "close 1011"), len(got)-1)
	}
}

func TestTeleportNeedsRoomToStand(t *testing.T) {
	is := is.New(t)
	square := func(x, ceil float64) level.Sector {
		return level.Sector{Pts: [][2]float64{{x, 0}, {x + 4, 0}, {x + 4, 4}, {x, 4}}, Ceil: ceil}
	}
	l, err := level.Compile(level.Map{Sectors: []level.Sector{square(0, 1.8), square(4, 1)}, Spawns: []level.Spawn{{X: 2, Z: 2}}})
	is.NoErr(err)
	r := newRoom(t, room.Config{Level: l})
	roomtest.Join(r, "")
	is.NoErr(r.Post(func(w *room.World) {
		err := w.Teleport(w.Player(0), level.Spawn{X: 6, Z: 2})
		is.True(err != nil && strings.Contains(err.Error(), "1 m of headroom"))
		is.NoErr(w.Teleport(w.Player(0), level.Spawn{X: 1, Z: 1}))
	}))
}

func TestWhatWelcomeChangesFollowsWhatJoinChanged(t *testing.T) {
	is := is.New(t)
	type state struct{ N int }
	change := func(w *room.World, p *room.Player, n int) {
		w.Publish("s", state{n})
		is.NoErr(w.Teleport(p, level.Spawn{X: 4, Z: 12, Yaw: float64(n)}))
	}
	r := newRoom(t, room.Config{Hooks: room.Hooks{
		Join: func(w *room.World, p *room.Player) error { change(w, p, 1); return nil },
		Welcome: func(w *room.World, p *room.Player, _ func(string, any)) {
			if p != nil {
				change(w, p, 2)
			}
		},
	}})
	ann := roomtest.Join(r, "Ann")
	is.Equal(roomtest.Messages[state](ann, "s"), []state{{1}, {2}})
	is.Equal(roomtest.Texts[proto.Respawn](ann), []proto.Respawn{{Yaw: 1}, {Yaw: 2}})
	is.Equal(roomtest.Messages[state](watch(r), "s"), []state{{2}})
}

func TestAKickForALastMessageIsTheReasonForLeaving(t *testing.T) {
	var reasons []proto.Reason
	r, _ := startRoom(t, room.Config{InputBank: 1, Hooks: room.Hooks{
		Message: func(w *room.World, p *room.Player, _ proto.Message) { w.Kick(p, proto.Kicked) },
		Leave:   func(_ *room.World, _ *room.Player, reason proto.Reason) { reasons = append(reasons, reason) },
	}})
	ann := roomtest.Join(r, "Ann")
	ann.Input(0, 0, 0)
	ann.Input(0, 0, 0)
	ann.Message("rude", nil) // It waits behind the second input.
	ann.Peer.Disconnect(proto.Normal)
	is.New(t).Equal(reasons, []proto.Reason{proto.Kicked})
}
