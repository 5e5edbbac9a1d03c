package room_test

import (
	"testing"

	"github.com/matryer/is"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/room/roomtest"
)

func TestAnObserverSeesAllAndCountsForNothing(t *testing.T) {
	is := is.New(t)
	hidden := room.Hooks{Visible: func(*room.World, *room.Player, *room.Player) bool { return false }}
	r, err := room.New(room.Config{MaxSpectators: -1, CloseWhenEmpty: true, Hooks: hidden})
	is.NoErr(err)
	observer := roomtest.Connect(r, room.PeerInfo{Observer: true})
	observer.Say(proto.Join{Name: "asks for a seat", Version: proto.Version})
	is.Equal(observer.Err(), nil) // The room has not had people yet, so it has not lost them.
	is.Equal(len(roomtest.Texts[proto.Map](observer)), 1)

	ann := roomtest.Join(r, "Ann")
	r.Tick()
	is.Equal(observer.Roster().You, proto.NoSeat)
	is.Equal(len(observer.Snapshot().Players), 1)
	is.Equal(r.Stats(), room.Stats{Players: 1})

	ann.Peer.Disconnect(proto.Normal)
	is.Equal(observer.Err(), proto.Normal)
}
