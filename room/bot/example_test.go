package bot_test

import (
	"fmt"
	"math"

	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/room/bot"
	"github.com/tinyfps/tinyfps/room/roomtest"
)

// Bots come with the first person, and make way for the next.
func Example() {
	r, err := room.New(room.Config{MaxPlayers: 3, Hooks: bot.Fill(room.Hooks{}, bot.Config{Count: 2})})
	if err != nil {
		panic(err)
	}
	ann := roomtest.Join(r, "Ann")
	r.Tick()
	fmt.Println(ann.Roster().Players)
	roomtest.Join(r, "Bob")
	fmt.Println(ann.Roster().Players)
	// Output:
	// [{0 Ann #e6194b} {1 Flint #3cb44b} {2 Ember #ffe119}]
	// [{0 Ann #e6194b} {1 Flint #3cb44b} {2 Bob #ffe119}]
}

// A bot runs at the first player, from wherever it starts.
func ExampleOrder() {
	chase := func(w *room.World, _ *room.Player) bot.Order {
		prey := w.Player(0)
		if prey == nil {
			return bot.Order{}
		}
		eye := physics.Eye(prey.Body())
		return bot.Order{Goto: &eye, Look: &eye}
	}
	hooks := bot.Fill(room.Hooks{}, bot.Config{Count: 1, Steer: chase})
	r, err := room.New(room.Config{Hooks: hooks})
	if err != nil {
		panic(err)
	}
	ann := roomtest.Join(r, "Ann")
	for range 600 {
		r.Tick()
	}
	players := ann.Snapshot().Players
	fmt.Println(math.Hypot(players[0].X-players[1].X, players[0].Z-players[1].Z) < 1)
	// Output: true
}
