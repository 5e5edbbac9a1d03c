package sight_test

import (
	"fmt"
	"log"
	"time"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/room/roomtest"
	"github.com/tinyfps/tinyfps/room/sight"
)

// Spectators of a room that hides players are 10 s late, but for those whom the game exempts.
func Example_referee() {
	hooks := room.Hooks{
		Visible:  new(sight.Filter).Visible,
		LiveView: func(_ *room.World, who room.Identity) bool { return who.Data["role"] == "referee" },
	}
	r, err := room.New(room.Config{Hooks: hooks})
	if err != nil {
		log.Fatal(err)
	}
	var clock roomtest.Clock
	r.Start(clock.Every)

	roomtest.Join(r, "Ann")
	fan := roomtest.Connect(r, room.PeerInfo{})
	referee := roomtest.Connect(r, room.PeerInfo{Identity: room.Identity{Data: map[string]string{"role": "referee"}}})
	fan.Say(proto.Join{Watch: true})
	referee.Say(proto.Join{Watch: true})
	clock.Advance(11 * time.Second)
	fmt.Println(fan.Snapshot().Tick, referee.Snapshot().Tick)
	// Output: 60 660
}

// Everyone is told where the boss is. Other actors and entities are hidden by sight.
func ExampleFilter_Sees() {
	filter := new(sight.Filter)
	hooks := room.Hooks{
		Visible: filter.Visible,
		Sees: func(w *room.World, viewer *room.Player, t *room.Thing) bool {
			return t.Kind == "boss" || filter.Sees(w, viewer, t)
		},
	}
	r, err := room.New(room.Config{Hooks: hooks})
	if err != nil {
		log.Fatal(err)
	}
	roomtest.Join(r, "Ann")
	_ = r.Post(func(w *room.World) {
		for _, kind := range []string{"boss", "imp"} { // Both are up the stairs, two rooms away.
			fmt.Println(kind, w.Sees(w.Player(0), &room.Thing{Actor: true, Kind: kind, At: level.Vec{X: 28, Y: 2, Z: 24}}))
		}
	})
	// Output:
	// boss true
	// imp false
}
