package steer_test

import (
	"fmt"
	"math"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/room/roomtest"
	"github.com/tinyfps/tinyfps/room/steer"
)

// A monster comes down Hall's stairs for the nearest player.
func Example() {
	var crowd steer.Crowd
	hooks := room.Hooks{
		Join: func(w *room.World, _ *room.Player) error {
			_, err := w.Spawn(room.ActorConfig{Kind: "imp", At: level.Vec{X: 25, Z: 25}, Solid: true})
			return err
		},
		Tick: func(w *room.World) {
			for a := range w.Actors() {
				if prey := steer.Nearest(w, a); crowd.Chase(w, a, prey) {
					fmt.Println("the", a.Kind(), "has caught", prey.Name())
					a.Remove()
				}
			}
		},
	}
	r, err := room.New(room.Config{Hooks: hooks})
	if err != nil {
		panic(err)
	}
	roomtest.Join(r, "Ann")
	for range 540 {
		r.Tick()
	}
	// Output: the imp has caught Ann
}

// Monsters wander until they see a player, or hear one send a message, as for a shot.
func ExampleSees() {
	var crowd steer.Crowd
	awake := map[int]bool{} // by the actors' ids
	hooks := room.Hooks{
		Tick: func(w *room.World) {
			for a := range w.Actors() {
				prey := steer.Nearest(w, a)
				awake[a.ID()] = awake[a.ID()] || steer.Sees(w, a, prey, math.Pi, 20)
				if !awake[a.ID()] {
					crowd.Wander(w, a)
				} else if crowd.Chase(w, a, prey) {
					w.Respawn(prey)
				}
			}
		},
		Message: func(w *room.World, p *room.Player, _ proto.Message) {
			for _, a := range steer.Hearers(w, physics.Eye(p.Body()), 30) {
				awake[a.ID()] = true
			}
		},
	}
	_, err := room.New(room.Config{Hooks: hooks})
	fmt.Println(err)
	// Output: <nil>
}
