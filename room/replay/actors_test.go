package replay_test

import (
	"bytes"
	"math"
	"testing"
	"time"

	"github.com/matryer/is"
	"github.com/tinyfps/tinyfps/interp"
	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/room/replay"
	"github.com/tinyfps/tinyfps/room/roomtest"
)

func TestAnySecondOfARecordingHasAllTheActors(t *testing.T) {
	const count = 1000
	is := is.New(t)
	r, err := room.New(room.Config{Hooks: room.Hooks{Sees: func(*room.World, *room.Player, *room.Thing) bool { return false }}})
	is.NoErr(err)
	roomtest.Join(r, "Ann")
	is.NoErr(r.Post(func(w *room.World) {
		for range count {
			_, err := w.Spawn(room.ActorConfig{Kind: "imp", At: level.Vec{X: 6, Z: 6}})
			is.NoErr(err)
		}
	}))
	r.Tick()
	var file bytes.Buffer
	recorder := replay.Record(r, &file)
	for range 2*proto.TickRate + 1 {
		r.Tick()
	}
	r.Close(proto.Normal)
	is.NoErr(recorder.Wait())

	reader, err := replay.NewReader(&file)
	is.NoErr(err)
	var actors interp.Actors
	for f, err := reader.Next(); err == nil; f, err = reader.Next() {
		if kinds, ok := f.Text.(proto.Kinds); ok && f.Topic != "" {
			actors.Kinds = kinds
		} else if f.Snapshot != nil && f.Time > time.Second {
			actors.Push(f.Snapshot)
		}
	}
	is.Equal(len(actors.At(math.NaN(), nil)), count)
}
