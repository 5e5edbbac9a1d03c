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

func ExampleSet_Offer() {
	var things entity.Set
	boots := entity.Pickup{Kind: "boots", At: level.Vec{X: 4, Z: 2}}
	hooks := room.Hooks{Tick: func(w *room.World) {
		things.Offer(w, &boots, 20*time.Second, func(p *room.Player) bool {
			return w.Push(p, level.Vec{Y: 12}) == nil // Returning false leaves the pickup.
		})
		things.Publish(w)
	}}

	r, err := room.New(room.Config{Hooks: hooks})
	if err != nil {
		log.Fatal(err)
	}
	roomtest.Join(r, "Ann")
	r.Tick()
	fmt.Println(boots.Stocked())
	// Output: true
}

func ExampleSet_Launch() {
	rules := physics.Rules[struct{}]{Step: func(s *physics.Stepper, _ *struct{}, in proto.Input) {
		if in.Pressed(proto.Button) {
			s.Emit("fire").Projectile = physics.Projectile{Kind: "rocket", Speed: 25}
		}
		s.Move(in)
	}}

	var things entity.Set
	hooks := room.Hooks{
		Event: func(w *room.World, p *room.Player, e physics.Event, _ proto.Aim) { things.Launch(w, p, e) },
		Tick: func(w *room.World) {
			for rocket := range things.All() {
				if impact, hit := rocket.Impact(func(*room.Player) bool { return true }); hit {
					rocket.Remove()
					things.Add(w, "blast", impact.At).RemoveAfter(30)
				}
			}
			things.Publish(w)
		},
	}

	r, err := room.New(room.Config{Rules: rules, Hooks: hooks})
	if err != nil {
		panic(err)
	}
	ann := roomtest.Join(r, "Ann")
	ann.Input(proto.Button, 0, -1) // at the floor
	r.Tick()
	fmt.Println(ann.Entities()[0].Kind)
	for range 10 {
		r.Tick()
	}
	fmt.Println(ann.Entities()[0].Kind)
	// Output:
	// rocket
	// blast
}
