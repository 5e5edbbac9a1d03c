package room_test

import (
	"testing"

	"github.com/matryer/is"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/room/roomtest"
)

var annsAccount = room.PeerInfo{Name: "Ann", Identity: room.Identity{ID: "ann"}}

func TestTheNewerTabOfAnIdentityTakesItsSeat(t *testing.T) {
	is := is.New(t)
	joins := 0
	r := newRoom(t, room.Config{MaxPlayers: 2, Hooks: room.Hooks{Join: func(*room.World, *room.Player) error { joins++; return nil }}})
	roomtest.Join(r, "Bob")
	first, second := roomtest.JoinAs(r, annsAccount), roomtest.JoinAs(r, annsAccount)
	is.Equal(first.Err(), proto.Replaced)
	is.Equal(second.Roster(), first.Roster())
	is.Equal(joins, 2)

	drop(second)
	third := roomtest.JoinAs(r, annsAccount)
	is.Equal(resume(r, second, "ann").Err(), proto.Replaced) // The older tab's link is back.
	is.True(third.Peer.Seated())
	is.Equal(r.Stats(), room.Stats{Players: 2})
}

func TestAnIdentityHasOnePlaceInLine(t *testing.T) {
	is := is.New(t)
	r := newRoom(t, room.Config{MaxPlayers: 1})
	roomtest.Join(r, "Bob")
	tab := func() *roomtest.Conn {
		c := roomtest.Connect(r, annsAccount)
		c.Say(proto.Join{Version: proto.Version})
		return c
	}
	first := tab()
	wait(r, "Cy")
	is.Equal(roomtest.Texts[proto.Wait](tab()), []proto.Wait{{Place: 1}})
	is.Equal(first.Err(), proto.Replaced)
}
