// Package rules is how Holdout's players move and fire. The host runs it, and so does each
// browser, as WebAssembly. Run go generate after a change to it.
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
	Dash
	Crouch
	Swap
	Reload
	First
	Second
	Third
)

// The weapons, as they are numbered in Guns.
const (
	Rifle = iota
	Shotgun
	Launcher
)

// Guns are the weapons. The rifle never runs out of magazines, so that any wave can be finished.
var Guns = kit.Weapons{
	Fire: Fire, Reload: Reload, Next: Swap, Select: []proto.Keys{First, Second, Third},
	List: []kit.Weapon{
		Rifle: {Automatic: true, Interval: 120 * time.Millisecond, Spread: 0.012,
			Magazine: 24, Reload: 1400 * time.Millisecond},
		Shotgun: {Automatic: true, Interval: 650 * time.Millisecond, Spread: 0.085, Pellets: 8,
			Magazine: 6, Spare: 30, Reload: 1600 * time.Millisecond, Pickup: true},
		Launcher: {Automatic: true, Interval: 800 * time.Millisecond, Projectile: physics.Projectile{Kind: "grenade", Speed: 26, Gravity: 9},
			Magazine: 3, Spare: 9, Reload: 2 * time.Second, Pickup: true},
	},
}

// Gear is what a player has.
type Gear struct {
	// A player with no Health is down, until a partner has brought Revival up to 100.
	Health, Revival float32 `gear:"public"`
	Arms            kit.Arms
	Dash            kit.Timer
}

var lying = proto.NewShape(physics.Radius, 0.7, 0.55)

// Rules are Holdout's.
var Rules = physics.Rules[Gear]{
	Buttons: physics.Buttons{
		Fire:   {Name: "Fire", Key: "Mouse0 KeyF", Pad: "RT"},
		Dash:   {Name: "Dash", Key: "ShiftLeft Mouse2", Pad: "LT"},
		Crouch: {Name: "Crouch", Key: "KeyC", Pad: "B"},
		Swap:   {Name: "Swap", Key: "KeyQ", Pad: "Y"},
		Reload: {Name: "Reload", Key: "KeyR", Pad: "X"},
		First:  {Name: "Rifle", Key: "Digit1", Pad: "-", Touch: "-"},
		Second: {Name: "Shotgun", Key: "Digit2", Pad: "-", Touch: "-"},
		Third:  {Name: "Launcher", Key: "Digit3", Pad: "-", Touch: "-"},
	},
	Start: Gear{Health: 100, Arms: Guns.Full()},
	Step: func(s *physics.Stepper, g *Gear, in proto.Input) {
		Guns.Step(s, &g.Arms, in)
		if a := &g.Arms; a.Held != Rifle && a.Wait == 0 && a.Loaded[a.Held]+a.Spare[a.Held] == 0 {
			a.Owned[a.Held], a.Held = false, Rifle // A spent gun is thrown away.
		}
		if g.Health > 0 {
			kit.Crouch{Button: Crouch}.Step(s, in)
			kit.Dash{Button: Dash, Speed: 30, Cooldown: 1500 * time.Millisecond}.Step(s, &g.Dash, in)
		} else { // Whoever is down can only crawl, and cover the partner who comes to help.
			s.Reshape(lying)
			s.Motion.Run, s.Motion.Jump = 1, 0
		}
		s.Move(in)
	},
}
