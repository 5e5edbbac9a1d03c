package kit_test

import (
	"fmt"
	"time"

	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/physics/kit"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/room/roomtest"
)

func Example() {
	const Fire = proto.Button
	type Gear struct{ Arms kit.Arms }
	guns := kit.Weapons{Fire: Fire, List: []kit.Weapon{
		{Interval: 100 * time.Millisecond, Automatic: true, Magazine: 30, Reload: time.Second},
	}}
	rules := physics.Rules[Gear]{
		Buttons: physics.Buttons{Fire: {Name: "Fire", Key: "Mouse0", Pad: "RT"}},
		Start:   Gear{Arms: guns.Full()},
		Step: func(s *physics.Stepper, g *Gear, in proto.Input) {
			guns.Step(s, &g.Arms, in)
			s.Move(in)
		},
	}

	r, _ := room.New(room.Config{Rules: rules})
	clock := new(roomtest.Clock)
	r.Start(clock.Every)
	ann := roomtest.Join(r, "Ann")
	ann.Hold(clock, Fire, 0, time.Second)
	fmt.Println(len(ann.Events()), "shots, and", rules.Read(ann.Gear()).Arms.Loaded[0], "left")
	// Output: 10 shots, and 20 left
}
