package room_test

import (
	"fmt"
	"math"
	"testing"
	"time"

	"github.com/matryer/is"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/room/roomtest"
)

func wait(r *room.Room, name string) *roomtest.Conn {
	c := roomtest.Connect(r, room.PeerInfo{})
	c.Say(proto.Join{Name: name, Can: proto.CanWait})
	return c
}

func TestThoseWhoWaitAreSeatedInOrder(t *testing.T) {
	is := is.New(t)
	r := newRoom(t, room.Config{MaxPlayers: 1})
	ann := joinStock(r, "Ann")
	gone, bob, cy := wait(r, "gone"), wait(r, "Bob"), wait(r, "Cy")
	bob.Say(proto.Join{Watch: true, Can: proto.CanWait}) // Watching keeps the place,
	drop(gone)
	cy.Say(proto.Join{Name: "Cy", Can: proto.CanWait}) // and so does asking again.
	is.Equal(roomtest.Texts[proto.Wait](cy), []proto.Wait{{Place: 3}, {Place: 2}})
	watcher := watch(r)

	drop(ann)
	is.Equal(bob.Roster(), proto.Roster{You: 0, Players: []proto.Member{{Name: "Bob", Color: "#e6194b"}}})
	is.Equal(types(joinStock(r, "late")), []string{"full"})
	drop(bob)
	is.Equal(cy.Roster().Players[0].Name, "Cy")
	drop(cy)
	is.Equal(watcher.Roster(), proto.Roster{You: proto.NoSeat}) // It never asked.
}

func TestTheLineMovesPastSomeoneTheGameRefuses(t *testing.T) {
	is := is.New(t)
	r, clock := startRoom(t, room.Config{MaxPlayers: 1, Hooks: room.Hooks{
		Join: func(_ *room.World, p *room.Player) error { return map[string]error{"banned": proto.Kicked}[p.Name()] },
	}})
	ann := roomtest.Join(r, "Ann")
	banned, bob := wait(r, "banned"), wait(r, "Bob")
	drop(ann)
	back := resume(r, ann, "") // A held seat is not the line's.
	is.True(back.Peer.Seated())
	drop(back)
	clock.Advance(11 * time.Second)
	is.True(banned.Err() != nil && bob.Peer.Seated())
}

func TestAGameHearsOfADropAndAReturn(t *testing.T) {
	is := is.New(t)
	var got []string
	note := func(what string) func(*room.World, *room.Player) {
		return func(_ *room.World, p *room.Player) { got = append(got, fmt.Sprint(what, " ", p.Held())) }
	}
	r, clock := startRoom(t, room.Config{Hooks: room.Hooks{
		Drop: note("drop"), Return: note("return"),
		Leave: func(w *room.World, _ *room.Player, reason proto.Reason) {
			got = append(got, fmt.Sprint("leave ", reason.Code))
			w.Publish("empty", nil)
		},
	}})
	ann, watcher := roomtest.Join(r, "Ann"), watch(r)
	drop(ann)
	resume(r, ann, "")
	page := roomtest.Connect(r, room.PeerInfo{}) // Replacing a live link is neither.
	page.Say(proto.Join{Can: proto.CanResume | proto.CanRoom, Token: roomtest.Texts[proto.Seat](ann)[0].Token})
	page.Peer.Disconnect(proto.Away)
	clock.Advance(3 * time.Second)
	is.Equal(got, []string{"drop true", "return false", "drop true", "leave 1000"})
	is.Equal(len(watcher.Roster().Players), 0)
	is.Equal(len(roomtest.Messages[struct{}](watcher, "empty")), 1) // The last leave is heard.
}

func TestAClientIsToldItsRoomOnce(t *testing.T) {
	r := newRoom(t, room.Config{Name: "r", MaxPlayers: 1})
	joinStock(r, "")
	c := roomtest.Connect(r, room.PeerInfo{})
	c.Say(proto.Join{Can: proto.CanRoom})
	c.Say(proto.Join{Can: proto.CanRoom})
	is.New(t).Equal(types(c), []string{"_room", "full", "full"})
}

func TestSpawnsDoNotStack(t *testing.T) {
	is := is.New(t)
	r := newRoom(t, room.Config{MaxPlayers: 64})
	apart := func(w *room.World) {
		for p := range w.Players() {
			a := p.Body()
			floor, _ := w.Level().Heights(w.Level().SectorAt(a.X, a.Z))
			is.Equal(a.Y, float64(float32(floor)))
			for q := range w.Players() {
				is.True(p == q || math.Hypot(a.X-q.Body().X, a.Z-q.Body().Z) >= 1)
			}
		}
	}
	for range 64 {
		roomtest.Join(r, "")
	}
	is.NoErr(r.Post(func(w *room.World) {
		apart(w)
		for p := range w.Players() {
			w.Respawn(p)
		}
		apart(w)
	}))
}
