package predict_test

import (
	"fmt"
	"time"

	"github.com/tinyfps/tinyfps/interp/predict"
	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/proto"
)

func Example() {
	hall := level.Hall()
	me := proto.Player{Ack: 65535, Body: physics.Spawn(hall, hall.Spawns()[0])}
	p := predict.New(hall)
	p.Take(proto.Snapshot{Players: []proto.Player{me}}, me.ID, nil) // on each snapshot

	start := time.Now()
	for _, now := range []time.Time{start, start.Add(55 * time.Millisecond)} { // on each frame
		for _, in := range p.Advance(now, proto.Forward, nil) {
			fmt.Println("send input", in.Seq)
		}
	}
	view, _ := p.View()
	fmt.Println("moved before any answer:", view.X != me.X || view.Z != me.Z)
	// Output:
	// send input 0
	// send input 1
	// send input 2
	// moved before any answer: true
}
