// Package kit has ready-made parts for a game's [physics.Rules]: crouching, a dash, air jumps and weapons.
// Each part is a struct of settings with a Step method. Call that method from the game's own Step, before
// the body moves. A part keeps its state in a field of the game's gear. The parts use only exported API,
// so you can copy and change any of them.
package kit

import (
	"math"
	"time"

	"github.com/tinyfps/tinyfps/proto"
)

// The names of the events that the parts emit. Those of weapons have the weapon's index as their value.
const (
	Dashed    = "dash"
	AirJumped = "air jump"
	// Fired is a shot, or the first pellet of a shot. Each further pellet is a Pellet.
	Fired  = "fire"
	Pellet = "pellet"
	// Clicked is an attempt to fire an empty weapon.
	Clicked = "click"
	// Reloading is emitted as a reload begins.
	Reloading = "reload"
	Switched  = "switch"
)

// A Timer counts the steps that are left to wait. It is ready at zero.
type Timer uint16

// Start sets the timer to a duration, rounded to whole steps. The longest is 18 minutes.
func (t *Timer) Start(d time.Duration) {
	*t = Timer(max(0, min((d+proto.TickDuration/2)/proto.TickDuration, math.MaxUint16)))
}

// Step counts one step, and reports whether the timer is then ready.
func (t *Timer) Step() bool {
	*t -= min(*t, 1)
	return *t == 0
}
