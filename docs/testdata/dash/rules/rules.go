package rules

import (
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/proto"
)

//go:generate go run github.com/tinyfps/tinyfps/physics/generate

const Dash = proto.Button

type Gear struct{ Cooldown uint8 }

var Rules = physics.Rules[Gear]{
	Buttons: physics.Buttons{Dash: {Name: "Dash", Key: "KeyQ", Pad: "B"}},
	Step: func(s *physics.Stepper, g *Gear, in proto.Input) {
		if g.Cooldown > 0 {
			g.Cooldown--
		} else if in.Pressed(Dash) {
			s.Push(s.Heading(in).Scale(20))
			s.Emit("dash")
			g.Cooldown = 90
		}
		s.Move(in)
	},
}
