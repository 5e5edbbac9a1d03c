package room_test

import (
	"testing"
	"time"

	"github.com/matryer/is"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/room/roomtest"
)

func TestAPlayerIsAbsentWhileSilentOrHeld(t *testing.T) {
	is := is.New(t)
	r, err := room.New(room.Config{})
	is.NoErr(err)
	var clock roomtest.Clock
	r.Start(clock.Every)
	absentAfter := func(d time.Duration) (absent bool) {
		clock.Advance(d)
		is.NoErr(r.Post(func(w *room.World) { absent = w.Absent(w.Player(0)) }))
		return absent
	}

	ann := roomtest.Join(r, "Ann")
	is.True(!absentAfter(9900 * time.Millisecond)) // she may be loading the map
	is.True(absentAfter(200 * time.Millisecond))   // but not for ever
	ann.Input(0, 0, 0)
	is.True(!absentAfter(1900 * time.Millisecond))
	is.True(absentAfter(200 * time.Millisecond))
	ann.Input(0, 0, 0)
	is.True(!absentAfter(0))
	ann.Peer.Disconnect(proto.Dropped)
	is.True(absentAfter(0))
}
