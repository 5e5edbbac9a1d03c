package roomtest_test

import (
	"fmt"
	"log"
	"time"

	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/room/roomtest"
)

func Example() {
	r, err := room.New(room.Config{Hooks: room.Hooks{
		Message: func(w *room.World, p *room.Player, _ proto.Message) {
			w.Send(p, "time", map[string]uint64{"tick": w.Ticks()})
		},
	}})
	if err != nil {
		log.Fatal(err)
	}
	var clock roomtest.Clock
	r.Start(clock.Every)

	ann := roomtest.Join(r, "Ann")
	ann.Input(proto.Forward, 0, 0)
	clock.Advance(time.Second)
	ann.Message("ask", nil)
	fmt.Printf("z = %.1f, %+v\n", ann.Self().Z, roomtest.Messages[struct{ Tick int }](ann, "time"))
	// Output: z = 3.9, [{Tick:60}]
}
