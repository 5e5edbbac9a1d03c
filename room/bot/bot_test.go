package bot_test

import (
	"errors"
	"log/slog"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/matryer/is"
	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/room/bot"
	"github.com/tinyfps/tinyfps/room/roomtest"
)

func start(t *testing.T, cfg room.Config, count int) (*room.Room, *roomtest.Clock) {
	cfg.Hooks = bot.Fill(cfg.Hooks, bot.Config{Count: count, Seed: 1})
	r, err := room.New(cfg)
	is.New(t).NoErr(err)
	clock := new(roomtest.Clock)
	r.Start(clock.Every)
	return r, clock
}

func TestBotsMakeWayAndComeBack(t *testing.T) {
	is := is.New(t)
	r, clock := start(t, room.Config{MaxPlayers: 4}, 3)
	roomtest.Connect(r, room.PeerInfo{}).Say(proto.Join{Watch: true})
	clock.Advance(time.Second)
	is.Equal(r.Stats().Bots, 0) // a spectator brings none

	ann := roomtest.Join(r, "Ann")
	clock.Advance(time.Second)
	is.Equal(r.Stats().Bots, 3)
	bob := roomtest.Join(r, "Bob")
	clock.Advance(3 * time.Second)
	is.Equal(r.Stats(), room.Stats{Players: 4, Bots: 2, Spectators: 1})
	bob.Peer.Disconnect(proto.Normal)
	clock.Advance(time.Second)
	is.Equal(r.Stats().Bots, 3)

	ann.Peer.Disconnect(proto.Normal)
	clock.Advance(time.Second)
	is.Equal(r.Stats(), room.Stats{Spectators: 1})
	is.Equal(clock.Timers(), 0) // the room sleeps again
}

func TestBotsKeepNoRoomAlive(t *testing.T) {
	is := is.New(t)
	r, clock := start(t, room.Config{CloseWhenEmpty: true}, 3)
	ann := roomtest.Join(r, "Ann")
	clock.Advance(time.Second)
	ann.Peer.Disconnect(proto.Dropped)
	clock.Advance(5 * time.Second)
	is.Equal(r.Stats().Bots, 3) // they wait for a held seat
	clock.Advance(6 * time.Second)
	is.Equal(r.Post(func(*room.World) {}), room.ErrClosed)
}

func TestABotThatLosesTheRaceForASeatTriesAgain(t *testing.T) {
	is := is.New(t)
	var bob *roomtest.Conn
	hooks := bot.Fill(room.Hooks{}, bot.Config{Count: 1})
	r, err := room.New(room.Config{MaxPlayers: 2, Hooks: room.Hooks{Input: hooks.Input, Tick: func(w *room.World) {
		if bob == nil {
			bob = roomtest.Join(w.Room(), "Bob") // queued ahead of the bot
		}
		hooks.Tick(w)
	}}})
	is.NoErr(err)
	roomtest.Join(r, "Ann")
	r.Tick()
	is.Equal(r.Stats().Bots, 0)
	bob.Peer.Disconnect(proto.Normal)
	for range second {
		r.Tick()
	}
	is.Equal(r.Stats().Bots, 1)
}

func TestARefusedBotAsksOnceASecond(t *testing.T) {
	asked := 0
	r, clock := start(t, room.Config{Hooks: room.Hooks{Join: func(_ *room.World, p *room.Player) error {
		if !p.Bot() {
			return nil
		}
		asked++
		return errors.New("people only")
	}}}, 1)
	roomtest.Join(r, "Ann")
	clock.Advance(4500 * time.Millisecond)
	is.New(t).Equal(asked, 5)
}

func TestTheGameHasTheLastWordOnInputs(t *testing.T) {
	is := is.New(t)
	pressed := 0
	r, clock := start(t, room.Config{Hooks: room.Hooks{Input: func(_ *room.World, _ *room.Player, in *proto.Input) {
		if in.Keys != 0 {
			pressed++
		}
		in.Keys = 0
	}}}, 1)
	ann := roomtest.Join(r, "Ann")
	clock.Advance(100 * time.Millisecond)
	before := ann.Snapshot().Players[1]
	clock.Advance(3 * time.Second)
	is.True(pressed > second)
	is.Equal(apart(ann.Snapshot().Players[1].Body, before.Body), 0.0)
}

func TestOneFillServesOneRoom(t *testing.T) {
	is := is.New(t)
	cfg := room.Config{Hooks: bot.Fill(room.Hooks{}, bot.Config{Count: 1}), Logger: slog.New(slog.DiscardHandler)}
	for _, want := range []error{nil, proto.Internal} {
		r, err := room.New(cfg)
		is.NoErr(err)
		ann := roomtest.Join(r, "Ann")
		r.Tick()
		is.Equal(ann.Err(), want)
	}
}

func TestLookAndStand(t *testing.T) {
	is := is.New(t)
	at := level.Vec{X: 1, Y: 4, Z: 9}
	path := follow(t, level.Hall(), bot.Config{Count: 1, Steer: always(bot.Order{Look: &at, Stand: true})}, 1)[0]
	last := path[len(path)-1]
	eye, dir := physics.Eye(last), physics.Facing(last.Yaw, last.Pitch)
	reach := (at.Z - eye.Z) / dir.Z
	is.True(math.Hypot(eye.X+dir.X*reach-at.X, eye.Y+dir.Y*reach-at.Y) < 0.01 && reach > 0)
	is.Equal(apart(last, path[0]), 0.0)
}

func TestADodgingBotStaysOnItsLedge(t *testing.T) {
	is := is.New(t)
	var tiles []level.Sector
	for i := range 9 {
		tiles = append(tiles, square(float64(i%3*4), float64(i/3*4), 4, -1))
	}
	tiles[4].Floor = 0
	order := bot.Order{Look: &level.Vec{X: 6, Y: 1, Z: 0}, Dodge: true}
	path := follow(t, compile(t, level.Spawn{X: 6, Z: 6}, tiles...), bot.Config{Count: 1, Seed: 1, Steer: always(order)}, 30)[0]
	is.True(longestStay(path) < 4)
	is.True(!slices.ContainsFunc(path, func(b proto.Body) bool { return b.Y < 0 }))
}

func TestPointsThatAreNotFiniteAreIgnored(t *testing.T) {
	order := bot.Order{Goto: &level.Vec{X: math.NaN()}, Look: &level.Vec{Y: math.Inf(1)}}
	got := follow(t, level.Hall(), bot.Config{Count: 1, Seed: 1, Steer: always(order)}, 5)
	is.New(t).Equal(got, follow(t, level.Hall(), bot.Config{Count: 1, Seed: 1}, 5)) // and a seed repeats
}
