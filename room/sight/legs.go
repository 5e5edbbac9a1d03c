package sight

import (
	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/proto"
)

const give = 0.02 // more than physics allows on a step's height, or on headroom

// Legs are how far a player can get within the look-ahead.
type legs struct {
	level.Motion
	*abilities
	speed   float64 // on the plan, with pushes
	fall    float64 // downward speed, which a steep slope turns aside
	seconds float64
}

func seconds(ticks uint64) float64 { return float64(ticks) / proto.TickRate }

func (l *legs) distance() float64 { return l.speed*l.seconds + l.dash + give }

// rise is how high an upward speed carries a player. With no gravity it is +Inf.
func rise(speed, gravity float64) float64 {
	if speed <= 0 {
		return 0
	}
	return speed * speed / (2 * gravity)
}

// A part is what counts of a player: the eye of one who looks, or the body of
// one who is looked at.
type part int

const (
	eye part = iota
	body
	parts // how many there are
)

// An extent is how far a part may be from a player's middle, between which heights
// above its feet, and how far at least under the top of its head.
type extent struct{ radius, low, high, underHead float64 }

// Abilities are what a room's rules let any player do within the look-ahead. They only grow.
type abilities struct {
	dash     float64 // metres on the plan, beyond running and what is left of pushes
	climb    float64 // metres up, beyond where its upward speed would carry it
	shortest float64 // the least height of a body
	extents  [parts]extent
}

var noAbilities = abilities{shortest: physics.Height, extents: [parts]extent{
	eye:  {0, physics.EyeHeight, physics.EyeHeight, physics.Height - physics.EyeHeight},
	body: {physics.Radius, 0, physics.Height, 0},
}}

// allow takes in a shape that a player can have.
func (a *abilities) allow(s proto.Shape) {
	if s == (proto.Shape{}) {
		return
	}
	e, b := &a.extents[eye], &a.extents[body]
	e.low, e.high, e.underHead = min(e.low, s.Eye()), max(e.high, s.Eye()), min(e.underHead, s.Height()-s.Eye())
	b.radius, b.high, a.shortest = max(b.radius, s.Radius()), max(b.high, s.Height()), min(a.shortest, s.Height())
}

// A stance is where a player is, and how high it is bound to go.
type stance struct {
	piece int
	y     float64
	peak  float64 // the highest that it lately was
	rise  float64 // how much higher than y its upward speed carries it
}

// top returns the highest that the feet go with no jump from another floor, under a share of the usual gravity.
func (s *stance) top(l *legs, gravity float64) float64 {
	return max(s.peak, s.y+(s.rise+l.climb)/gravity)
}

// pace is the fastest that keys move a player. A stock client knows no motions, and runs on at the stock speed.
func pace(m *level.Motion) float64 { return max(m.Run, m.Sprint, physics.RunSpeed) }

// A peak is the highest value of the current look-ahead, and of the one before it.
type peak [2]float64

func (p *peak) add(v float64, turn bool) float64 {
	if turn {
		*p = peak{v, p[0]}
	}
	p[0] = max(p[0], v)
	return max(p[0], p[1])
}
