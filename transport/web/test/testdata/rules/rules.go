// Package rules has all of the kit and a grappling hook, from exported names alone.
package rules

import (
	"math"
	"runtime"
	"time"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/physics/kit"
	"github.com/tinyfps/tinyfps/proto"
)

//go:generate go run github.com/tinyfps/tinyfps/physics/generate

// The buttons.
const (
	Fire = proto.Button << iota
	Reload
	Next
	Crouch
	Dash
	Hook
	Charge
	Crash
)

// Gear is what a player has.
type Gear struct {
	Arms   kit.Arms
	Dash   kit.Timer
	Jumps  uint8
	Hooked bool `gear:"public"`
	Anchor level.Vec
	Charge float64
}

// Launcher is the index of the weapon that has a projectile.
const Launcher = 2

// Guns are a rifle, a shotgun, and a launcher that the host hands out.
var Guns = kit.Weapons{Fire: Fire, Reload: Reload, Next: Next, List: []kit.Weapon{
	{Interval: 100 * time.Millisecond, Automatic: true, Magazine: 12, Reload: 500 * time.Millisecond},
	{Interval: 500 * time.Millisecond, Magazine: 2, Spare: 4, Reload: time.Second, Pellets: 6, Spread: 0.1},
	{Interval: 200 * time.Millisecond, Pickup: true, Projectile: physics.Projectile{Kind: "rocket", Speed: 20}},
}}

// Rules are the game's.
var Rules = physics.Rules[Gear]{
	Buttons: physics.Buttons{
		Fire:   {Name: "Fire", Key: "Mouse0 KeyF", Pad: "RT"},
		Reload: {Name: "Reload", Key: "KeyR", Pad: "X"},
		Next:   {Name: "Next", Key: "KeyX", Pad: "Y"},
		Crouch: {Name: "Crouch", Key: "KeyC", Pad: "B"},
		Dash:   {Name: "Dash", Key: "KeyQ", Pad: "LB"},
		Hook:   {Name: "Hook", Key: "KeyE", Pad: "LT"},
		Charge: {Name: "Charge"},
		Crash:  {Name: "Crash", Key: "KeyK", Pad: "-", Touch: "-"},
	},
	Start: Gear{Arms: Guns.Full()},
	Step:  step,
}

func step(s *physics.Stepper, g *Gear, in proto.Input) {
	if in.Held(Crash) {
		panic("the rules broke")
	}
	Guns.Step(s, &g.Arms, in)
	kit.Crouch{Button: Crouch}.Step(s, in)
	kit.Dash{Button: Dash}.Step(s, &g.Dash, in)
	kit.AirJumps{}.Step(s, &g.Jumps, in)
	g.charge(s, in)
	if !g.swing(s, in) {
		s.Move(in)
	}
}

// swing pulls the player to where its hook has caught, for as long as the button is held.
func (g *Gear) swing(s *physics.Stepper, in proto.Input) bool {
	const rope, speed = 30, 15
	if in.Pressed(Hook) {
		distance := s.Cast(s.Eye(), s.Facing(), rope)
		g.Anchor, g.Hooked = s.Eye().Add(s.Facing().Scale(distance)), distance < rope
	}
	if g.Hooked = g.Hooked && in.Held(Hook); !g.Hooked {
		return false
	}
	pull := s.Eye().Toward(g.Anchor)
	if _, blocked := s.Trace(pull.Scale(0.5)); blocked && s.Eye().Distance(g.Anchor) < 1.5 {
		pull = level.Vec{} // The player hangs there.
	}
	s.Fly(pull.Scale(speed))
	return true
}

// charge emits an event once a sum reaches 1. The sum differs in its last bit between the browser and the
// host, as it can on another processor, so that they emit it one step apart.
func (g *Gear) charge(s *physics.Stepper, in proto.Input) {
	rate := 0.125
	if runtime.GOARCH != "wasm" {
		rate = 0.125 - 0x1p-53
	}
	if !in.Held(Charge) {
		g.Charge = 0
	} else if g.Charge += rate; g.Charge >= 1 {
		g.Charge = math.Inf(-1)
		s.Emit("charged")
	}
}
