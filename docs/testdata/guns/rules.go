// Package rules is the game of docs/guides/rules.md.
package rules

import (
	"time"

	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/physics/kit"
	"github.com/tinyfps/tinyfps/proto"
)

const (
	Fire = proto.Button << iota
	Reload
	Crouch
)

type Gear struct {
	Health uint8 `gear:"public"`
	Arms   kit.Arms
	Jumps  uint8
}

var guns = kit.Weapons{Fire: Fire, Reload: Reload, List: []kit.Weapon{
	{Interval: 100 * time.Millisecond, Automatic: true, Magazine: 30, Reload: time.Second, Spread: 0.01},
}}

var Rules = physics.Rules[Gear]{
	Buttons: physics.Buttons{
		Fire:   {Name: "Fire", Key: "Mouse0", Pad: "RT"},
		Reload: {Name: "Reload", Key: "KeyR", Pad: "X"},
		Crouch: {Name: "Crouch", Key: "KeyC", Pad: "B"},
	},
	Start: Gear{Health: 100, Arms: guns.Full()},
	Step: func(s *physics.Stepper, g *Gear, in proto.Input) {
		if g.Health == 0 {
			in.Keys = 0
		}
		guns.Step(s, &g.Arms, in)
		kit.Crouch{Button: Crouch}.Step(s, in)
		kit.AirJumps{Count: 1}.Step(s, &g.Jumps, in)
		s.Move(in)
	},
}
