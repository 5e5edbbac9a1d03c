package main

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/matryer/is"
	"github.com/tinyfps/tinyfps/examples/ctf/rules"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/room/roomtest"
)

func TestARestoredRoomGoesOnIdentically(t *testing.T) {
	is := is.New(t)
	config := func() room.Config {
		_, cfg := newGame(settings{fields: fieldsOf(t, "maps"), bots: seats, goal: 3}, 1)
		cfg.Hooks.Visible = nil // so that one person is told of everything
		return cfg
	}
	// play has one person run about for a time, and returns all that it was sent meanwhile.
	play := func(r *room.Room, c *roomtest.Conn, d time.Duration) []room.Frame {
		rng, before := rand.New(rand.NewPCG(1, 1)), len(c.Frames())
		for range d / proto.TickDuration {
			c.Input(proto.Forward|rules.Fire, 6*rng.Float64(), 0)
			r.Tick()
		}
		return c.Frames()[before:]
	}
	first, err := room.New(config())
	is.NoErr(err)
	ann := roomtest.Join(first, "Ann")
	play(first, ann, 20*time.Second)

	restored, err := roomtest.Restore(first, config())
	is.NoErr(err)
	here, there := ann.Resume(first), ann.Resume(restored)
	// Snapshots repeat the latest events in case of loss, but a restored room has none to repeat.
	play(first, here, time.Second/2)
	play(restored, there, time.Second/2)
	got, want := play(restored, there, 10*time.Second), play(first, here, 10*time.Second)
	for i := range min(len(got), len(want)) {
		is.Equal(string(got[i].Data), string(want[i].Data))
	}
	is.Equal(len(got), len(want))
	is.True(len(roomtest.Messages[any](ann, "frag")) > 0 && len(roomtest.Messages[any](there, "frag")) > 0)
}
