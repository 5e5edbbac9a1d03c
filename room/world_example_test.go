package room_test

import (
	"fmt"
	"log"
	"time"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/room/roomtest"
)

const vault = `{
	"sectors": [
		{"pts": [[0, 0], [20, 0], [20, 4], [0, 4]], "floor": 0, "ceil": 6},
		{"pts": [[20, 0], [21, 0], [21, 4], [20, 4]], "floor": 0, "ceil": 3, "door": {"locked": true}, "tag": "vault"},
		{"pts": [[21, 0], [30, 0], [30, 4], [21, 4]], "floor": 0, "ceil": 6}
	],
	"spawns": [[2, 2, 4.71]]
}`

// This is the game of docs/guides/games.md.
func ExampleWorld_SetMotion() {
	l, err := level.Parse([]byte(vault))
	if err != nil {
		log.Fatal(err)
	}
	hooks := room.Hooks{
		Join: func(w *room.World, p *room.Player) error {
			m := p.Motion()
			m.Sprint = 10 // m/s, while Shift is held
			return w.SetMotion(p, m)
		},
		Message: func(w *room.World, p *room.Player, m proto.Message) {
			switch m.Type {
			case "leap":
				if p.Body().Ground {
					_ = w.Push(p, level.Vec{Y: 10})
				}
			case "open sesame":
				_ = w.Lock("vault", false)
			case "home":
				w.SetLevel(level.Hall())
			}
		},
	}
	r, err := room.New(room.Config{Level: l, Solid: true, Hooks: hooks})
	if err != nil {
		log.Fatal(err)
	}
	var clock roomtest.Clock
	r.Start(clock.Every)

	const east = 4.712
	ann := roomtest.Join(r, "Ann")
	ann.Hold(&clock, proto.Forward|proto.Sprint, east, 2*time.Second)
	fmt.Printf("%.1f\n", ann.Self().X) // 19.6: at the door
	ann.Message("open sesame", nil)
	ann.Hold(&clock, proto.Forward, east, 3*time.Second)
	fmt.Printf("%.1f\n", ann.Self().X) // 29.6: at the back of the vault
	ann.Message("leap", nil)
	ann.Hold(&clock, 0, east, time.Second/2)
	fmt.Printf("%.1f\n", ann.Self().Y)
	ann.Message("home", nil)
	fmt.Println(ann.Level().IsHall())
	// Output:
	// 19.6
	// 29.6
	// 2.5
	// true
}

func ExampleWorld_Places() {
	l, err := level.Parse([]byte(`{
		"sectors": [{"pts": [[0, 0], [8, 0], [8, 8], [0, 8]], "floor": 2, "ceil": 6}],
		"spawns": [[1, 1]],
		"things": [{"kind": "nest", "at": [4, 5]}, {"kind": "hill", "at": [2, 2]}, {"kind": "nest", "at": [7, 1]}]
	}`))
	if err != nil {
		log.Fatal(err)
	}
	r, _ := room.New(room.Config{Level: l})
	_ = r.Post(func(w *room.World) { fmt.Println(w.Places("nest"), w.Places("lair")) })
	// Output: [{4 2 5} {7 2 1}] []
}
