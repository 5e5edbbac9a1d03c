package interp_test

import (
	"fmt"
	"time"

	"github.com/tinyfps/tinyfps/interp"
	"github.com/tinyfps/tinyfps/proto"
)

// A client on a WebSocket of your own needs only this package and proto.
func Example_client() {
	join := proto.Join{Name: "Ann", Version: proto.Version}.Append(nil) // Send it as text.
	var timeline interp.Timeline
	var snapshot proto.Snapshot
	you := proto.NoSeat
	receive := func(frame []byte, binary bool, now time.Time) {
		if binary {
			if snapshot.Decode(frame) == nil {
				timeline.Push(snapshot, now)
			}
			return
		}
		switch m, _ := proto.DecodeText(frame); m := m.(type) {
		case proto.Roster:
			you = m.You
		case proto.Respawn:
			timeline.Respawn(m.ID)
		}
	}
	draw := func(now time.Time) {
		for _, p := range timeline.At(now, nil) {
			if p.ID != you {
				fmt.Println("player", p.ID, "is at", p.X, p.Y, p.Z)
			}
		}
	}

	fmt.Printf("%s\n", join)
	now := time.Now()
	receive(proto.Roster{You: 0}.Append(nil), false, now)
	receive(proto.Snapshot{Players: []proto.Player{{ID: 0}, {ID: 1, Body: proto.Body{X: 4, Y: 1, Z: 12}}}}.Append(nil), true, now)
	draw(now)
	// Output:
	// {"t":"join","name":"Ann","version":1}
	// player 1 is at 4 1 12
}
