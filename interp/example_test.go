package interp_test

import (
	"fmt"
	"time"

	"github.com/tinyfps/tinyfps/interp"
	"github.com/tinyfps/tinyfps/proto"
)

// Two samples and their arrival times, here in milliseconds, are all it takes.
func Example() {
	a := interp.Sample[int]{At: 1000, X: 0}
	b := interp.Sample[int]{At: 1040, X: 2}
	fmt.Println(interp.Interpolate(a, b, 1010).X) // between them
	fmt.Println(interp.Extrapolate(a, b, 1060).X) // a snapshot is late: guess
	fmt.Println(interp.Extrapolate(a, b, 5000).X) // one interval on, hold
	// Output:
	// 0.5
	// 3
	// 4
}

func ExampleTimeline() {
	var timeline interp.Timeline
	var now time.Time
	for tick := uint16(0); tick <= 20; tick += 2 { // a player runs 0.1 m a step
		now = time.Unix(0, 0).Add(time.Duration(tick) * proto.TickDuration)
		runner := proto.Player{ID: 7, Ack: tick, Body: proto.Body{X: 0.1 * float64(tick)}}
		timeline.Push(proto.Snapshot{Tick: tick, Players: []proto.Player{runner}}, now)
	}
	for _, p := range timeline.At(now.Add(proto.TickDuration), nil) {
		fmt.Printf("player %d is at x = %.2f, %.1f of the way from tick %d to %d\n", p.ID, p.X, p.Frac, p.From, p.To)
	}
	// Output: player 7 is at x = 1.90, 0.5 of the way from tick 18 to 20
}
