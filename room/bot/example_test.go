package bot_test

import (
	"fmt"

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
