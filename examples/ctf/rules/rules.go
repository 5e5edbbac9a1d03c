// Package rules is how the players of capture the flag move and fire. The host runs it, and so
// does each browser, as WebAssembly. Run go generate after a change to it.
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
)

// FullHealth is what a life starts with.
const FullHealth = 100

// Launcher holds all of a player's rockets, and never reloads.
var Launcher = kit.Weapon{
	Automatic: true, Magazine: 10, Interval: 800 * time.Millisecond,
	Projectile: physics.Projectile{Kind: "rocket", Speed: 26},
}

var weapons = kit.Weapons{Fire: Fire, List: []kit.Weapon{Launcher}}

// Gear is what a player has.
type Gear struct {
	Health float32  // The host takes and gives it. With none, a player can neither move nor fire.
	Arms   kit.Arms `gear:"private"`
	// Refill is the time until a player who has no rocket gets one.
	Refill kit.Timer
}

// Rockets counts those that are left.
func (g *Gear) Rockets() uint16 { return g.Arms.Loaded[0] }

// Rules are the game's.
var Rules = physics.Rules[Gear]{
	Buttons: physics.Buttons{
		Fire:   {Name: "Fire", Key: "Mouse0 KeyF", Pad: "RT"},
		Crouch: {Name: "Crouch", Key: "KeyC", Pad: "B"},
	},
	Start: Gear{Health: FullHealth, Arms: weapons.Full()},
	Step: func(s *physics.Stepper, g *Gear, in proto.Input) {
		if g.Health == 0 {
			in.Keys = 0
		}
		switch {
		case g.Rockets() > 0:
			g.Refill = 0
		case g.Refill == 0:
			g.Refill.Start(3 * time.Second)
		case g.Refill.Step():
			g.Arms.Loaded[0] = 1
		}
		weapons.Step(s, &g.Arms, in)
		kit.Crouch{Button: Crouch}.Step(s, in)
		s.Move(in)
	},
}
