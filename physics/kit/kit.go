// Package kit has ready-made parts for a game's [physics.Rules]: crouching, a dash, air jumps and
// weapons. Each is a value that describes it, with a Step method to call from the game's own, before
// the body moves. What a part must remember is a field of the game's gear. The parts use only what
// package physics exports, so any of them can be copied and changed.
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
	// Fired is a shot, or its first pellet. Each further one is a Pellet.
	Fired  = "fire"
	Pellet = "pellet"
	// Clicked is a try to fire with nothing left.
	Clicked = "click"
	// Reloading is emitted as a reload begins.
	Reloading = "reload"
	Switched  = "switch"
)

// A Timer is the steps that are left to wait. It is ready at zero.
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
