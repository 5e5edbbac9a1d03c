package level_test

import (
	"fmt"
	"log"

	"github.com/tinyfps/tinyfps/level"
)

func Example() {
	l, err := level.Compile(level.Map{
		Sectors: []level.Sector{
			{Pts: [][2]float64{{0, 0}, {8, 0}, {8, 8}, {0, 8}}, Ceil: 4, FloorTexture: level.Tile},
			{Pts: [][2]float64{{8, 0}, {12, 0}, {12, 8}, {8, 8}}, Floor: 2, Ceil: 4, Light: new(0.5)},
		},
		Spawns: []level.Spawn{{X: 2, Z: 4}},
	})
	if err != nil {
		log.Fatal(err)
	}
	eye := level.Vec{X: 2, Y: 1.6, Z: 4}
	fmt.Println(l.Locate(level.Vec{X: 10, Y: 3, Z: 4}).Floor) // 2: the top of the ledge
	fmt.Println(l.Blocked(eye, level.Vec{X: 10, Y: 3, Z: 4})) // false: it clears the ledge
	fmt.Println(l.Cast(eye, level.Vec{X: 1}, 100))            // 6: the face of the ledge
	// Output:
	// 2
	// false
	// 6
}

func ExampleParse() {
	_, err := level.Parse([]byte(`{
		"sectors": [{"pts": [[0, 0], [8, 0], [8, 8]], "floor": 0, "ceil": 4}],
		"spawns": [[2, 6, 0]]
	}`))
	fmt.Println(err)
	// Output: level: line 3: spawn 0 at (2, 6) is in no sector: move it into one
}

func ExampleMovers() {
	l, err := level.Parse([]byte(`{
		"sectors": [{"pts": [[0, 0], [8, 0], [8, 8], [0, 8]], "floor": 0, "ceil": 9, "lift": 3}],
		"spawns": [[4, 4, 0]]
	}`))
	if err != nil {
		log.Fatal(err)
	}
	var movers level.Movers
	live, feet := l.With(&movers), level.Vec{X: 4, Z: 4}
	movers.Approach(l, feet, 6, 0) // A player steps on the lift at tick 0.
	movers.SetTick(l, 90)
	fmt.Println(l.Locate(feet).Floor, live.Locate(feet).Floor)
	// Output: 0 3
}
