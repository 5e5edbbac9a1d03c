// Package rules is how the arena's players move and fire. The host runs it, and so does
// each browser, as WebAssembly. Run go generate after a change to it.
package rules

//go:generate go run github.com/tinyfps/tinyfps/physics/generate

import (
	"time"

	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/physics/kit"
	"github.com/tinyfps/tinyfps/proto"
)

// The buttons.
const (
	Fire = proto.Button << iota
	Crouch
	Dash
)

// ReloadTime is the time from one shot to the next.
const ReloadTime = time.Second

// Gear is what a player has.
type Gear struct {
	Reload, Dash kit.Timer
	AirJumps     uint8
	// The host sets these. The dead cannot move or fire, and a holstered gun cannot fire.
	Dead, Holstered bool
}

// Rules are the arena's.
var Rules = physics.Rules[Gear]{
	Buttons: physics.Buttons{
		Fire:   {Name: "Fire", Key: "Mouse0 KeyF", Pad: "RT"},
		Crouch: {Name: "Crouch", Key: "KeyC", Pad: "B"},
		Dash:   {Name: "Dash", Key: "ShiftLeft KeyQ", Pad: "LB"},
	},
	Step: func(s *physics.Stepper, g *Gear, in proto.Input) {
		if g.Dead {
			in.Keys = 0
		}
		if g.Reload.Step() && in.Held(Fire) && !g.Holstered {
			s.Emit(kit.Fired)
			g.Reload.Start(ReloadTime)
		}
		kit.Crouch{Button: Crouch}.Step(s, in)
		kit.Dash{Button: Dash, Cooldown: 2 * time.Second}.Step(s, &g.Dash, in)
		kit.AirJumps{}.Step(s, &g.AirJumps, in)
		s.Move(in)
	},
}
