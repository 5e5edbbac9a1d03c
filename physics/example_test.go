package physics_test

import (
	"fmt"
	"log"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/proto"
)

func Example() {
	l := level.Hall()
	b := physics.Spawn(l, l.Spawns()[0])
	for range proto.TickRate {
		b = physics.Step(l, b, proto.Input{Keys: proto.Forward, Yaw: b.Yaw})
	}
	fmt.Printf("a second's run from x = 4 ends at %.1f\n", b.X)
	// Output: a second's run from x = 4 ends at 10.0
}

// A map's things have no height. Spawn stands one on the floor.
func ExampleSpawn() {
	l, err := level.Parse([]byte(`{
		"sectors": [{"pts": [[0, 0], [8, 0], [8, 8], [0, 8]], "floor": 2, "ceil": 6}],
		"spawns": [[1, 1]],
		"things": [{"kind": "hill", "at": [4, 5]}]
	}`))
	if err != nil {
		log.Fatal(err)
	}
	for _, thing := range l.Things() {
		at := physics.Feet(physics.Spawn(l, thing.Spawn))
		fmt.Println(thing.Kind, at.X, at.Y, at.Z)
	}
	// Output: hill 4 2 5
}

func ExampleHit() {
	l := level.Hall()
	shooter, target := physics.Spawn(l, l.Spawns()[0]), physics.Spawn(l, l.Spawns()[3])
	eye, dir := physics.Eye(shooter), physics.Facing(shooter.Yaw, shooter.Pitch)
	wall := l.Cast(eye, dir, 100)
	if distance, ok := physics.Hit(eye, dir, target); ok && distance < wall {
		fmt.Printf("hit at %.1f m, with the wall at %.1f m\n", distance, wall)
	}
	// Output: hit at 7.6 m, with the wall at 12.0 m
}
