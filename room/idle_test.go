package room_test

import (
	"errors"
	"testing"
	"time"

	"github.com/matryer/is"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/room/roomtest"
)

func TestAnIdlePlayerIsWarnedAndGivesWay(t *testing.T) {
	is := is.New(t)
	r, clock := startRoom(t, room.Config{MaxPlayers: 1})
	ann, bob := roomtest.Join(r, "Ann"), wait(r, "Bob")
	ann.Hold(clock, 0, 1, 49*time.Second) // Inputs that do nothing are not play.
	is.Equal(len(roomtest.Texts[proto.Idle](ann)), 0)
	clock.Advance(10 * time.Second)
	is.Equal(roomtest.Texts[proto.Idle](ann), []proto.Idle{{Seconds: 10}})
	is.NoErr(ann.Err())
	clock.Advance(2 * time.Second)
	is.Equal(ann.Err(), proto.Inactive)
	is.True(bob.Peer.Seated())
}

func TestNobodyIsPutOutWhileSeatsAreFreeOrNobodyAsks(t *testing.T) {
	is := is.New(t)
	r, clock := startRoom(t, room.Config{MaxPlayers: 2})
	ann := roomtest.Join(r, "Ann")
	clock.Advance(2 * time.Minute)
	is.Equal(len(roomtest.Texts[proto.Idle](ann)), 0)
	is.Equal(ann.Peer.Status(), room.PeerStatus{Role: room.Playing, Name: "Ann", Idle: true})

	bob := roomtest.Join(r, "Bob")
	is.Equal(types(joinStock(r, "early")), []string{"full"}) // Ann has yet to be warned.
	clock.Advance(30 * time.Second)
	is.NoErr(ann.Err())
	is.True(joinStock(r, "Cy").Peer.Seated())
	is.Equal([]error{ann.Err(), bob.Err()}, []error{proto.Inactive, nil})
}

func TestAnyPlayKeepsTheSeat(t *testing.T) {
	for name, play := range map[string]func(*roomtest.Conn){
		"a key":     func(c *roomtest.Conn) { c.Input(proto.Jump, 0, 0) },
		"a turn":    func(c *roomtest.Conn) { c.Input(0, 0, 0.1) },
		"a message": func(c *roomtest.Conn) { c.Message("fire", nil) },
	} {
		t.Run(name, func(t *testing.T) {
			is := is.New(t)
			r, clock := startRoom(t, room.Config{MaxPlayers: 1, Hooks: room.Hooks{Message: func(*room.World, *room.Player, proto.Message) {}}})
			ann := roomtest.Join(r, "Ann")
			wait(r, "Bob")
			ann.Hold(clock, 0, 0, 55*time.Second)
			play(ann)
			clock.Advance(45 * time.Second)
			is.NoErr(ann.Err())
			is.Equal(roomtest.Texts[proto.Idle](ann), []proto.Idle{{Seconds: 10}, {Seconds: 0}})
		})
	}
}

func TestBeingTurnedByARespawnIsNotPlay(t *testing.T) {
	r, clock := startRoom(t, room.Config{MaxPlayers: 1})
	ann := roomtest.Join(r, "Ann")
	wait(r, "Bob")
	for yaw := range 4 {
		ann.Hold(clock, 0, float64(yaw), 16*time.Second)
		_ = r.Post(func(w *room.World) { w.Respawn(w.Player(0)) })
	}
	is.New(t).Equal(ann.Err(), proto.Inactive)
}

func TestTimeOutOfPlayIsNotIdle(t *testing.T) {
	freeze := func(w *room.World, p *room.Player, out bool) {
		m := w.Level().Motion()
		if out {
			m = m.Frozen()
		}
		_ = w.SetMotion(p, m)
	}
	for name, bench := range map[string]func(*room.World, *room.Player, bool){"frozen": freeze, "told": (*room.World).SetOutOfPlay} {
		t.Run(name, func(t *testing.T) {
			is := is.New(t)
			r, clock := startRoom(t, room.Config{MaxPlayers: 1})
			ann := roomtest.Join(r, "Ann")
			wait(r, "Bob")
			clock.Advance(30 * time.Second)
			is.NoErr(r.Post(func(w *room.World) { bench(w, w.Player(0), true) }))
			clock.Advance(2 * time.Minute)
			is.NoErr(r.Post(func(w *room.World) { bench(w, w.Player(0), false) }))
			clock.Advance(29 * time.Second)
			is.NoErr(ann.Err())
			clock.Advance(2 * time.Second)
			is.Equal(ann.Err(), proto.Inactive)
		})
	}
	t.Run("but not for being absent", func(t *testing.T) {
		r, clock := startRoom(t, room.Config{MaxPlayers: 1, Hooks: room.Hooks{Tick: func(w *room.World) {
			freeze(w, w.Player(0), w.Absent(w.Player(0)))
		}}})
		ann := roomtest.Join(r, "Ann")
		wait(r, "Bob")
		clock.Advance(61 * time.Second)
		is.New(t).Equal(ann.Err(), proto.Inactive)
	})
}

func TestReconnectingIsNotPlay(t *testing.T) {
	r, clock := startRoom(t, room.Config{MaxPlayers: 1})
	ann := roomtest.Join(r, "Ann")
	bob := wait(r, "Bob")
	for range 6 {
		drop(ann)
		clock.Advance(9 * time.Second)
		ann = resume(r, ann, "")
	}
	is.New(t).Equal(len(roomtest.Texts[proto.Idle](ann)), 1) // It missed the warning, and gets it now.
	clock.Advance(7 * time.Second)
	is.New(t).True(bob.Peer.Seated())
}

func TestARefusedJoinCostsNobodyASeat(t *testing.T) {
	is := is.New(t)
	var left []string
	r, clock := startRoom(t, room.Config{MaxPlayers: 2, Hooks: room.Hooks{
		Join: func(w *room.World, p *room.Player) error {
			seated := 0
			for range w.Players() {
				seated++
			}
			is.True(seated <= w.MaxPlayers())
			return map[string]error{"banned": errors.New("no")}[p.Name()]
		},
		Leave: func(_ *room.World, p *room.Player, _ proto.Reason) { left = append(left, p.Name()) },
	}})
	idler := roomtest.Join(r, "idler")
	roomtest.JoinAs(r, room.PeerInfo{Name: "bot", Bot: true})
	heard := len(idler.Frames())
	is.True(roomtest.Join(r, "banned").Err() != nil)
	is.Equal(len(idler.Frames()), heard)
	is.Equal(r.Stats(), room.Stats{Players: 2, Bots: 1})

	ann := roomtest.Join(r, "Ann")
	is.Equal(len(ann.Roster().Players), 2)
	ann.Hold(clock, proto.Jump, 0, 61*time.Second)
	is.True(roomtest.Join(r, "banned").Err() != nil)
	is.Equal(left, []string{"bot"})
	is.True(roomtest.Join(r, "Bob").Peer.Seated())
	is.Equal(left, []string{"bot", "idler"})
}
