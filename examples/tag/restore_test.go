package main

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/matryer/is"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/room/roomtest"
)

func TestARestoredRoomGoesOnIdentically(t *testing.T) {
	is := is.New(t)
	// play has one person run about for a time, and returns all that it was sent meanwhile.
	play := func(r *room.Room, c *roomtest.Conn, d time.Duration) []room.Frame {
		rng, before := rand.New(rand.NewPCG(1, 1)), len(c.Frames())
		for range d / proto.TickDuration {
			c.Input(proto.Forward|proto.Jump, 6*rng.Float64(), 0)
			r.Tick()
		}
		return c.Frames()[before:]
	}
	first, err := room.New(newRoom(3, "", 1))
	is.NoErr(err)
	ann := roomtest.Join(first, "Ann")
	play(first, ann, 55*time.Second)

	restored, err := roomtest.Restore(first, newRoom(3, "", 1))
	is.NoErr(err)
	here, there := ann.Resume(first), ann.Resume(restored)
	got, want := play(restored, there, 15*time.Second), play(first, here, 15*time.Second)
	for i := range min(len(got), len(want)) {
		is.Equal(string(got[i].Data), string(want[i].Data))
	}
	is.Equal(len(got), len(want))
	is.True(len(roomtest.Messages[any](there, "it")) > 1) // It changed hands.
}
