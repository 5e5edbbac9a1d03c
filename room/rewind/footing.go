package rewind

import (
	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/proto"
)

// A footing is what a client needs to draw a player on a lift that has since moved.
type footing struct {
	ground bool
	// under is for one who is in the air.
	under physics.Support
}

func footingOf(l *level.Level, s physics.State) footing {
	f := footing{ground: s.Ground}
	if !s.Ground && l.HasEffects() {
		f.under = physics.SupportOf(l.AtTick(float64(s.Tick)), s.Body)
	}
	return f
}

// carry returns how high a client draws a body from the past. Lifts are drawn in the
// present, and whoever is on or over one is moved to match.
func (f footing) carry(l *level.Level, b proto.Body) float64 {
	if risen, moves := f.under.Risen(l); moves {
		return b.Y + risen
	}
	b.Ground = f.ground
	y, _ := physics.Carried(l, b)
	return y
}

func lerp(a, b level.Vec, f float64) level.Vec { return a.Add(b.Sub(a).Scale(f)) }
