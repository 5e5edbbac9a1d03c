package entity_test

import (
	"fmt"
	"log"
	"time"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/room/entity"
	"github.com/tinyfps/tinyfps/room/roomtest"
)

// The first to join gets a ball, and can throw it.
func Example() {
	var things entity.Set
	var ball *entity.Entity
	hooks := room.Hooks{
		Join: func(w *room.World, p *room.Player) error {
			if ball == nil {
				ball = things.Add(w, "ball", level.Vec{})
				ball.SetState(map[string]string{"color": p.Color()})
				ball.Follow(p, level.Vec{X: 0.3, Y: 1.2, Z: -0.6})
			}
			return nil
		},
		Message: func(_ *room.World, p *room.Player, m proto.Message) {
			if m.Type == "throw" && ball.Carrier() == p {
				ahead := physics.Facing(p.Body().Yaw, 0)
				ball.Throw(ball.At(), ahead.Scale(4).Add(level.Vec{Y: 3}))
			}
		},
		Tick: things.Publish,
	}

	r, err := room.New(room.Config{Hooks: hooks})
	if err != nil {
		log.Fatal(err)
	}
	var clock roomtest.Clock
	r.Start(clock.Every)
	roomtest.Join(r, "Ann").Message("throw", nil)
	clock.Advance(time.Second)

	bob := roomtest.Join(r, "Bob")
	clock.Advance(time.Second)
	for _, e := range bob.Entities() {
		fmt.Printf("a %s at height %g, %s\n", e.Kind, e.Y, e.State)
	}
	// Output: a ball at height 1, {"color":"#e6194b"}
}
