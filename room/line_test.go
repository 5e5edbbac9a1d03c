package room_test

import (
	"errors"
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
	c.Say(proto.Join{Name: name, Version: proto.Version})
	return c
}

func TestThoseWhoWaitAreSeatedInOrder(t *testing.T) {
	is := is.New(t)
	r := newRoom(t, room.Config{MaxPlayers: 1})
	ann := joinStock(r, "Ann")
	gone, bob, cy := wait(r, "gone"), wait(r, "Bob"), wait(r, "Cy")
	bob.Say(proto.Join{Watch: true, Version: proto.Version}) // Watching keeps the place,
	gone.Peer.Disconnect(proto.Normal)
	cy.Say(proto.Join{Name: "Cy", Version: proto.Version}) // and so does asking again.
	is.Equal(roomtest.Texts[proto.Wait](cy), []proto.Wait{{Place: 3}, {Place: 2}})
	watcher := watch(r)

	drop(ann)
	is.Equal(bob.Roster(), proto.Roster{You: 0, Players: []proto.Member{{Name: "Bob", Color: "#e6194b"}}})
	is.Equal(types(joinStock(r, "late")), []string{"full"})
	bob.Peer.Disconnect(proto.Normal)
	is.Equal(cy.Roster().Players[0].Name, "Cy")
	cy.Peer.Disconnect(proto.Normal)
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
	page.Say(proto.Join{Version: proto.Version, Token: roomtest.Texts[proto.Seat](ann)[0].Token})
	page.Peer.Disconnect(proto.Away)
	clock.Advance(6 * time.Second)
	is.Equal(got, []string{"drop true", "return false", "drop true", "leave 1000"})
	is.Equal(len(watcher.Roster().Players), 0)
	is.Equal(len(roomtest.Messages[struct{}](watcher, "empty")), 1) // The last leave is heard.
}

func TestAClientIsToldItsRoomOnce(t *testing.T) {
	r := newRoom(t, room.Config{Name: "r", MaxPlayers: 1})
	joinStock(r, "")
	c := roomtest.Connect(r, room.PeerInfo{})
	c.Say(proto.Join{Version: proto.Version})
	c.Say(proto.Join{Version: proto.Version})
	is.New(t).Equal(types(c), []string{"_room", "full", "seat", "_wait", "full", "_wait"})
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

// page joins as our page does, with the token of the page before it, if any.
func page(r *room.Room, before *roomtest.Conn, watch bool) *roomtest.Conn {
	j := proto.Join{Watch: watch, Version: proto.Version}
	if before != nil {
		j.Token = roomtest.Texts[proto.Seat](before)[0].Token
	}
	c := roomtest.Connect(r, room.PeerInfo{})
	c.Say(j)
	return c
}

func TestAPlaceInLineIsKeptAsASeatIs(t *testing.T) {
	for name, c := range map[string]struct {
		reason proto.Reason
		after  time.Duration
		watch  bool
		place  int
	}{
		"a reload":                  {proto.Away, 4 * time.Second, false, 1},
		"a reload while watching":   {proto.Away, 4 * time.Second, true, 1},
		"a closed tab":              {proto.Away, 6 * time.Second, false, 2},
		"a drop and the head start": {proto.Dropped, 19 * time.Second, false, 1},
		"a long drop":               {proto.Dropped, 21 * time.Second, false, 2},
		"a goodbye":                 {proto.Normal, 0, false, 2},
	} {
		t.Run(name, func(t *testing.T) {
			r, clock := startRoom(t, room.Config{MaxPlayers: 1})
			roomtest.Join(r, "Ann")
			bob := page(r, nil, false)
			wait(r, "Cy")
			bob.Peer.Disconnect(c.reason)
			clock.Advance(c.after)
			is.New(t).Equal(roomtest.Texts[proto.Wait](page(r, bob, c.watch)), []proto.Wait{{Place: c.place}})
		})
	}
}

func TestAFreeSeatWaitsForAHeldPlaceButNotForEver(t *testing.T) {
	is := is.New(t)
	r, clock := startRoom(t, room.Config{MaxPlayers: 1})
	ann, bob, cy, di := roomtest.Join(r, "Ann"), page(r, nil, false), page(r, nil, false), wait(r, "Di")
	bob.Peer.Disconnect(proto.Away)
	ann.Peer.Disconnect(proto.Normal)
	clock.Advance(time.Second)
	bob = page(r, bob, false)
	is.True(bob.Peer.Seated())

	drop(cy)
	bob.Peer.Disconnect(proto.Normal)
	clock.Advance(9 * time.Second)
	is.True(!di.Peer.Seated())
	clock.Advance(2 * time.Second)
	is.True(di.Peer.Seated())
}

func TestNoGroupKeepsOthersFromWatching(t *testing.T) {
	is := is.New(t)
	r := newRoom(t, room.Config{MaxSpectators: 4})
	watchFrom := func(groups ...string) *roomtest.Conn {
		c := roomtest.Connect(r, room.PeerInfo{Groups: groups})
		c.Say(proto.Join{Watch: true})
		return c
	}
	var hog []*roomtest.Conn
	for i := range 5 {
		hog = append(hog, watchFrom(fmt.Sprint("address", i), "network", "provider"))
	}
	is.Equal(types(hog[4]), []string{"full"})
	for _, want := range []string{"roster", "roster", "full"} { // up to an equal share
		is.Equal(types(watchFrom("elsewhere", "provider")), []string{want})
	}
	is.True(hog[1].Err() == nil && errors.Is(hog[2].Err(), proto.TryLater) && errors.Is(hog[3].Err(), proto.TryLater))
	is.Equal(types(watchFrom("address9", "network", "provider")), []string{"full"})
}

func TestAPeersStatusAndKick(t *testing.T) {
	is := is.New(t)
	r := newRoom(t, room.Config{MaxPlayers: 2})
	peers := []*roomtest.Conn{roomtest.Join(r, "Ann"), roomtest.Join(r, "Bob"), wait(r, "Cy"), watch(r), roomtest.Connect(r, room.PeerInfo{})}
	roles := func() (all []string) {
		for _, c := range peers {
			all = append(all, c.Peer.Status().Role.String())
		}
		return all
	}
	drop(peers[1])
	is.Equal(roles(), []string{"playing", "held", "waiting", "watching", "joining"})
	peers[1].Peer.Kick(proto.Kicked)
	peers[3].Peer.Kick(proto.Kicked)
	is.Equal(roles(), []string{"playing", "gone", "playing", "gone", "joining"})
}

func TestAKickFreesAHeldPlace(t *testing.T) {
	r, _ := startRoom(t, room.Config{MaxPlayers: 1})
	ann, bob := joinStock(r, "Ann"), wait(r, "Bob")
	drop(bob)
	drop(ann)
	cy := wait(r, "Cy")
	is.New(t).True(!cy.Peer.Seated())
	bob.Peer.Kick(proto.Kicked)
	is.New(t).True(cy.Peer.Seated())
}
