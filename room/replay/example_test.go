package replay_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"log"
	"os"

	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/room/replay"
	"github.com/tinyfps/tinyfps/room/roomtest"
)

// recorded returns the hooks of one room, which records itself from its first player on.
func recorded(w io.Writer, done func(error)) room.Hooks {
	var recorder *replay.Recorder
	return room.Hooks{Join: func(world *room.World, _ *room.Player) error {
		if recorder == nil {
			recorder = replay.Record(world.Room(), w)
			go func() { done(recorder.Wait()) }() // which may close w
		}
		return nil
	}}
}

// record records a room until it closes. The file takes its name only then.
func record(r *room.Room, path string) {
	file, err := os.Create(path + ".part")
	if err == nil {
		err = errors.Join(replay.Record(r, file).Wait(), file.Close(), os.Rename(file.Name(), path))
	}
	if err != nil {
		log.Printf("recording %s: %v", path, err)
	}
}

// This records one room to a file. Package transport/host/record keeps a whole host's replays.
func ExampleRecord() {
	var started bool
	join := func(w *room.World, _ *room.Player) error {
		if !started {
			started = true
			go record(w.Room(), "replays/final.replay")
		}
		return nil
	}
	if _, err := room.New(room.Config{Hooks: room.Hooks{Join: join}}); err != nil {
		log.Fatal(err)
	}
}

func printRosters(file io.Reader) error {
	r, err := replay.NewReader(file)
	for err == nil {
		var frame replay.Frame
		frame, err = r.Next()
		if roster, ok := frame.Text.(proto.Roster); ok {
			fmt.Printf("%.1f s: %d playing\n", frame.Time.Seconds(), len(roster.Players))
		}
	}
	if errors.Is(err, io.EOF) || errors.Is(err, replay.ErrCut) {
		return nil
	}
	return err
}

func Example() {
	var file bytes.Buffer
	written := make(chan error)
	r, err := room.New(room.Config{Hooks: recorded(&file, func(err error) { written <- err })})
	if err != nil {
		log.Fatal(err)
	}
	roomtest.Join(r, "Ann")
	for range 2 * proto.TickRate {
		r.Tick()
	}
	roomtest.Join(r, "Bob")
	r.Close(proto.Normal)

	if err := errors.Join(<-written, printRosters(&file)); err != nil {
		log.Fatal(err)
	}
	// Output:
	// 0.0 s: 1 playing
	// 2.0 s: 2 playing
}
