package room_test

import (
	"bytes"
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/matryer/is"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/room/entity"
	"github.com/tinyfps/tinyfps/room/roomtest"
)

const delayTicks = 10 * proto.TickRate

type stamp struct{ Tick int }

// A secretGame hides its players from each other. Each tick it says what tick it is:
// in a message, in a state, and as an entity's place.
type secretGame struct {
	*is.I
	*room.Room
	clock *roomtest.Clock
	ann   *roomtest.Conn
}

func startSecretGame(t *testing.T, cfg room.Config) *secretGame {
	var things entity.Set
	cfg.Hooks.Visible = func(_ *room.World, viewer, target *room.Player) bool {
		return viewer == nil && target.Name() != "Ghost"
	}
	cfg.Hooks.LiveView = func(_ *room.World, who room.Identity) bool { return who.ID == "referee" }
	cfg.Hooks.Tick = func(w *room.World) {
		w.Broadcast("shot", stamp{int(w.Ticks())})
		w.Publish("flag", stamp{int(w.Ticks())})
		things.Clear()
		things.Add(w, "flag", level.Vec{X: float64(w.Ticks())})
		things.Publish(w)
	}
	g := &secretGame{I: is.New(t)}
	g.Room, g.clock = startRoom(t, cfg)
	g.ann = roomtest.Join(g.Room, "Ann")
	return g
}

func (g *secretGame) wait(ticks int) { g.clock.Advance(time.Duration(ticks) * proto.TickDuration) }

func (g *secretGame) watch(id string, version int) *roomtest.Conn {
	c := roomtest.Connect(g.Room, room.PeerInfo{Identity: room.Identity{ID: id}})
	c.Say(proto.Join{Watch: true, Version: version})
	return c
}

// newest returns the latest tick that anything has told a client of.
func newest(c *roomtest.Conn) int {
	tick := int(c.Snapshot().Tick)
	for _, t := range []string{"shot", "flag", "welcome"} {
		for _, s := range roomtest.Messages[stamp](c, t) {
			tick = max(tick, s.Tick)
		}
	}
	for _, e := range roomtest.Texts[proto.Entity](c) {
		tick = max(tick, int(e.At[0]))
	}
	return tick
}

// picture returns a client's frames from the first roster that lists a player.
func picture(c *roomtest.Conn) []room.Frame {
	frames := c.Frames()
	start := slices.IndexFunc(frames, func(f room.Frame) bool { return bytes.Contains(f.Data, []byte(`"name":"Ann"`)) })
	if start < 0 {
		return nil
	}
	return frames[start:]
}

func sameFrames(a, b []room.Frame) bool {
	return slices.EqualFunc(a, b, func(a, b room.Frame) bool {
		return bytes.Equal(a.Data, b.Data) && a.Text == b.Text && a.Kind == b.Kind && a.Topic == b.Topic
	})
}

func TestASpectatorGetsWhatALiveOneGotTenSecondsBefore(t *testing.T) {
	for name, version := range map[string]int{"native": proto.Version, "stock": 0} {
		t.Run(name, func(t *testing.T) {
			g := startSecretGame(t, room.Config{Level: works(t), Hooks: room.Hooks{
				Welcome: func(w *room.World, _ *room.Player, send func(string, any)) { send("welcome", stamp{int(w.Ticks())}) },
			}})
			roomtest.Join(g.Room, "Ghost")
			g.wait(100)
			late, live := g.watch("", version), g.watch("referee", version)
			var bob *roomtest.Conn
			script := map[int]func(*room.World){
				20:  func(w *room.World) { w.Respawn(w.Player(0)) },
				40:  func(w *room.World) { g.NoErr(w.MoveSector("gate", 0, 3, 1)) },
				100: func(*room.World) { bob = roomtest.Join(g.Room, "Bob") },
				200: func(w *room.World) { w.SetLevel(nil) },
				300: func(w *room.World) { w.Kick(w.Player(bob.Roster().You), proto.Kicked) },
				400: func(*room.World) { g.ann.Peer.Disconnect(proto.Normal) },
				420: func(w *room.World) { w.Kick(w.Player(1), proto.Kicked) }, // the last player
				450: func(w *room.World) { w.Broadcast("result", nil) },
			}
			var liveCounts []int
			for tick := 0; tick < 2*delayTicks; tick += 2 {
				if f := script[tick]; f != nil {
					g.NoErr(g.Post(f))
				}
				g.ann.Input(proto.Forward, 0, 0)
				g.wait(2)
				liveCounts = append(liveCounts, len(picture(live)))
				if tick < delayTicks {
					g.Equal(len(picture(late)), 0)
					continue
				}
				// A wake-up for two ticks, then or now, may put a frame off by that much.
				then := (tick - delayTicks) / 2
				g.True(len(picture(late)) <= liveCounts[then] && len(picture(late)) >= liveCounts[max(then-2, 0)])
			}
			g.True(sameFrames(picture(late), picture(live)))
			g.Equal(types(late)[len(types(late))-1], "result")
			g.Equal(g.clock.Timers(), 0)
		})
	}
}

func TestTheFirstSpectatorIsToldToWaitAndTheNextStartsInThePast(t *testing.T) {
	g := startSecretGame(t, room.Config{})
	g.wait(1000)
	first := g.watch("", proto.Version)
	g.wait(300)
	second := g.watch("", proto.Version)
	for _, c := range []*roomtest.Conn{first, second} {
		g.Equal(types(c), []string{"_delay", "roster"})
		g.Equal(c.Roster(), proto.Roster{You: proto.NoSeat})
	}
	g.wait(400)
	third := g.watch("", proto.Version)
	g.Equal(roomtest.Texts[proto.Delay](second), []proto.Delay{{Seconds: 10, Buffering: true}, {Seconds: 10}})
	g.Equal(roomtest.Texts[proto.Delay](third), []proto.Delay{{Seconds: 10}})
	g.Equal(roomtest.Messages[stamp](third, "flag"), []stamp{{1100}})
	g.wait(1)
	for _, c := range []*roomtest.Conn{first, second, third} {
		g.Equal(newest(c), 1101)
		g.Equal(c.Entities()[0].X, 1101.0)
	}
}

func TestWhatWelcomeSaysComesLateAndBeforeAnyBroadcast(t *testing.T) {
	var later func(string, any)
	g := startSecretGame(t, room.Config{Hooks: room.Hooks{
		Welcome: func(w *room.World, _ *room.Player, send func(string, any)) {
			send("welcome", stamp{int(w.Ticks())})
			later = send
		},
	}})
	first := g.watch("", proto.Version)
	g.wait(1000)
	second := g.watch("", proto.Version)
	g.NoErr(g.Post(func(*room.World) { later("afterthought", nil) }))
	g.wait(delayTicks)
	g.Equal(types(second), []string{"_delay", "roster"})
	g.wait(1)
	g.Equal(strings.Join(types(second)[2:], " "), "_delay roster flag _entity _entity welcome afterthought shot flag _entity snapshot")
	g.Equal(roomtest.Messages[stamp](second, "welcome"), []stamp{{1000}})
	g.Equal(roomtest.Messages[stamp](first, "welcome"), []stamp{{0}})
	g.True(!slices.Contains(types(first), "afterthought"))
}

func TestAskingAgainGivesNoGlimpse(t *testing.T) {
	g := startSecretGame(t, room.Config{MaxPlayers: 1})
	steady := g.watch("", proto.Version)
	for now := 100; now < 2*delayTicks; now += 100 {
		g.wait(100)
		visitor := g.watch("", proto.Version)
		for _, c := range []*roomtest.Conn{steady, visitor} {
			c.Say(proto.Join{Version: proto.Version, Token: "guess"})
			c.Say(proto.Join{Watch: true})
			c.Say(proto.Join{Watch: true, Version: proto.Version})
			g.Equal(newest(c), max(now-delayTicks, 0))
		}
		visitor.Peer.Disconnect(proto.Normal)
	}
}

func TestAPlayerWhoAsksToWatchStaysAPlayer(t *testing.T) {
	g := startSecretGame(t, room.Config{})
	roomtest.Join(g.Room, "Bob")
	g.ann.Say(proto.Join{Watch: true, Version: proto.Version})
	g.wait(2 * delayTicks)
	g.Equal(listed(g.ann), "[0]")
	g.Equal(g.Stats().Spectators, 0)
}

func TestALevelIsSecretUntilItIsTenSecondsOld(t *testing.T) {
	g, l := startSecretGame(t, room.Config{}), works(t)
	g.NoErr(g.Post(func(w *room.World) { w.SetLevel(l) }))
	g.wait(delayTicks - 1)
	early := g.watch("", proto.Version)
	g.wait(1)
	g.True(early.Level().IsHall())
	g.Equal(g.watch("", proto.Version).Level().Message(), l.Message())
	g.wait(delayTicks)
	g.Equal(types(early)[2:6], []string{"_delay", "_load", "map", "roster"})
	g.Equal(early.Level().Message(), l.Message())
}

func TestASeatMakesASpectatorLiveAtOnce(t *testing.T) {
	for _, watched := range []int{1, 2 * delayTicks} {
		g, l := startSecretGame(t, room.Config{}), works(t)
		c, other := g.watch("", proto.Version), g.watch("", proto.Version)
		g.wait(watched)
		g.NoErr(g.Post(func(w *room.World) { w.SetLevel(l) }))
		before := len(c.Frames())
		c.Say(proto.Join{Version: proto.Version})
		g.Equal(types(c)[before:], []string{"seat", "_load", "map", "roster", "flag"})
		g.Equal(c.Level().Message(), l.Message())
		g.Equal(newest(c), watched)
		g.True(other.Level().IsHall())

		c.Say(proto.Load{})
		shots := len(roomtest.Messages[stamp](c, "shot"))
		c.Hold(g.clock, proto.Forward, 0, 11*time.Second)
		for i, s := range roomtest.Messages[stamp](c, "shot")[shots:] {
			g.Equal(s.Tick, watched+1+i) // None comes again from the buffer.
		}
		g.Equal(listed(c), "[1]")
		g.Equal(c.Self().Ack, uint16(11*proto.TickRate-1))
	}
}

func TestWhoIsDelayed(t *testing.T) {
	hidden := room.Hooks{Visible: func(*room.World, *room.Player, *room.Player) bool { return true }}
	for _, c := range []struct {
		cfg  room.Config
		info room.PeerInfo
		late uint16
	}{
		{room.Config{}, room.PeerInfo{}, 0},
		{room.Config{Hooks: hidden}, room.PeerInfo{}, delayTicks},
		{room.Config{Hooks: hidden}, room.PeerInfo{Observer: true}, 0},
		{room.Config{Hooks: hidden, SpectatorDelay: -1}, room.PeerInfo{}, 0},
		{room.Config{SpectatorDelay: 1500 * time.Millisecond}, room.PeerInfo{}, 90},
	} {
		r := newRoom(t, c.cfg)
		roomtest.Join(r, "Ann")
		spectator := roomtest.Connect(r, c.info)
		spectator.Say(proto.Join{Watch: true})
		tick(r, 700)
		is.New(t).Equal(spectator.Snapshot().Tick, 700-c.late)
	}
	_, err := room.New(room.Config{SpectatorDelay: time.Hour})
	is.New(t).True(err != nil)
}

func TestAnEmptyRoomRunsItsTimerOnlyWhileSomethingIsDue(t *testing.T) {
	g := startSecretGame(t, room.Config{StockRate: true})
	c := g.watch("", proto.Version)
	g.Tick() // The stock rate waits for an even tick, which an empty room never reaches.
	g.ann.Peer.Disconnect(proto.Normal)
	g.wait(delayTicks + 4)
	g.Equal(g.clock.Timers(), 0)

	g.NoErr(g.Post(func(w *room.World) { w.Broadcast("news", nil) }))
	g.wait(delayTicks)
	g.True(!slices.Contains(types(c), "news"))
	g.wait(2)
	g.True(slices.Contains(types(c), "news"))

	g.NoErr(g.Post(func(w *room.World) { w.Broadcast("news", nil) }))
	c.Peer.Disconnect(proto.Normal)
	g.wait(2)
	g.Equal(g.clock.Timers(), 0)
}

func TestARoomThatNobodyWatchesRecordsNothing(t *testing.T) {
	asked := 0
	r := newRoom(t, room.Config{Hooks: room.Hooks{Visible: func(_ *room.World, viewer, _ *room.Player) bool {
		if viewer == nil {
			asked++
		}
		return true
	}}})
	peer, err := r.Connect(funcConn{}, room.PeerInfo{})
	is := is.New(t)
	is.NoErr(err)
	peer.Receive(joinFrame)
	first, second := watch(r), watch(r)
	tick(r, 5)
	is.Equal(asked, 5) // once for both
	first.Peer.Disconnect(proto.Normal)
	second.Peer.Disconnect(proto.Normal)
	r.Tick()
	is.Equal(testing.AllocsPerRun(100, r.Tick), 0.0)
	is.Equal(asked, 6)
}

func TestAGameThatOutgrowsTheBuffer(t *testing.T) {
	type load struct {
		Tick    int
		Padding string
	}
	padding := strings.Repeat("x", 100<<10)
	run := func(say func(*room.World, string, any), ticks int) (*secretGame, *roomtest.Conn) {
		g := startSecretGame(t, room.Config{SpectatorDelay: 3 * time.Second})
		c := g.watch("", proto.Version)
		for now := 1; now <= ticks; now++ {
			g.NoErr(g.Post(func(w *room.World) { say(w, "load", load{now, padding}) }))
			g.wait(1)
		}
		return g, c
	}

	// States are skipped, and the last arrives.
	g, c := run((*room.World).Publish, 170)
	g.wait(240)
	states := roomtest.Messages[stamp](c, "load")
	g.NoErr(c.Err())
	g.Equal(states[len(states)-1].Tick, 170)
	g.Equal(len(roomtest.Messages[stamp](c, "shot")), 230)

	// Messages cannot be skipped, so the view starts afresh.
	g, c = run((*room.World).Broadcast, 170)
	g.True(errors.Is(c.Err(), proto.Reconnect))
	g.Equal(types(c), []string{"_delay", "roster"})
	g.NoErr(g.ann.Err())
	c = g.watch("", proto.Version)
	g.wait(200)
	g.Equal(newest(c), 190)
}

func TestNoStateCanOvertakeTheEmptyingOfTheSlots(t *testing.T) {
	g := startSecretGame(t, room.Config{})
	bob := roomtest.Join(g.Room, "Bob")
	g.wait(1)
	for _, f := range bob.Frames() {
		if bytes.Contains(f.Data, []byte(`"slot":-1`)) {
			g.True(f.Topic == "" && !f.Shared)
			return
		}
	}
	t.Fatal("the slots were not emptied")
}
