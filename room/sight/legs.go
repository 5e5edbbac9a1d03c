package sight

import "github.com/tinyfps/tinyfps/level"

const give = 0.02 // more than physics allows on a step's height, or on headroom

// Legs are how far a player can get within the look-ahead.
type legs struct {
	level.Motion
	speed   float64 // on the plan, with pushes
	seconds float64
}

func (l *legs) distance() float64 { return l.speed*l.seconds + give }

// rise is how high an upward speed carries the player. With no gravity it is +Inf.
func (l *legs) rise(speed float64) float64 {
	if speed <= 0 {
		return 0
	}
	return speed * speed / (2 * l.Gravity)
}
