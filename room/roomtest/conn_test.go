package roomtest_test

import (
	"testing"
	"time"

	"github.com/matryer/is"

	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/room/roomtest"
)

func start(t *testing.T, cfg room.Config) (*room.Room, *roomtest.Clock) {
	r, err := room.New(cfg)
	is.New(t).NoErr(err)
	clock := new(roomtest.Clock)
	r.Start(clock.Every)
	return r, clock
}

func TestAPlayerWhoJumpsAndFallsSilentLands(t *testing.T) {
	is := is.New(t)
	r, clock := start(t, room.Config{})
	ours, stock := roomtest.Join(r, "Ann"), roomtest.Connect(r, room.PeerInfo{})
	stock.Say(proto.Join{})
	ours.Input(proto.Jump, 0, 0)
	stock.Input(proto.Jump, 0, 0)
	clock.Advance(proto.TickDuration)
	is.True(!ours.Self().Ground)
	clock.Advance(2 * time.Second)
	is.True(ours.Self().Ground && ours.Snapshot().Compact)
	is.True(!stock.Self().Ground && !stock.Snapshot().Compact)
}

func TestAPlayerPlaysOnAfterChangesOfLevel(t *testing.T) {
	is := is.New(t)
	r, clock := start(t, room.Config{})
	ann := roomtest.Join(r, "Ann")
	is.NoErr(r.Post(func(w *room.World) {
		w.SetLevel(nil)
		w.SetLevel(nil)
	}))
	ann.Hold(clock, proto.Forward, 0, 5*proto.TickDuration)
	is.Equal(ann.Self().Ack, uint16(4))
}

func TestAPlayerWaitsInLineAndKnowsItsRoom(t *testing.T) {
	is := is.New(t)
	r, _ := start(t, room.Config{Name: "den", MaxPlayers: 1})
	ann, bob := roomtest.Join(r, "Ann"), roomtest.Join(r, "Bob")
	is.Equal(roomtest.Texts[proto.Room](bob), []proto.Room{{Name: "den"}})
	is.Equal(bob.Roster().You, proto.NoSeat)
	ann.Peer.Disconnect(proto.Normal)
	is.Equal(bob.Roster().You, 0)
}
