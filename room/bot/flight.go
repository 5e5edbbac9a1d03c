package bot

import (
	"math"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/proto"
)

// longestFlight is how long a bot may take to come down.
const longestFlight = 10 * second

// launches reports whether a portal leads onto a pad.
func (a *atlas) launches(e *level.Edge) bool { return e.Back != e.Front && a.Sector(e.Back).Pad != nil }

// landings tries the pad beyond a gate, with no key held and with each of eight.
// Where there is no pad, it tries leaps at five angles, and keeps those that end
// higher than a jump from the floor below would.
func (a *atlas) landings(e *level.Edge, g gate) []landing {
	key := flightKey{e, a.motion}
	found, known := a.flights.known[key]
	if known {
		return found
	}
	try := func(turn float64, first, then proto.Keys, lowest float64) {
		in := proto.Input{Keys: first, Yaw: point{}.yawTo(across(e)) + turn}
		if l, landed := a.fly(g, in, then); landed && a.floor(a.sectorOf(l.piece), l.at) > lowest {
			found = append(found, l)
		}
	}
	if a.launches(e) {
		for _, keys := range append(octants[:], 0) {
			try(0, proto.Forward, keys, math.Inf(-1))
		}
	} else {
		for _, turn := range [...]float64{0, -0.4, 0.4, -0.8, 0.8} {
			try(turn, proto.Forward|proto.Jump, proto.Forward, g.to+a.climb())
		}
	}
	a.flights.keep(key, found)
	return found
}

// fly gives a body at a gate one input until it takes off, and then holds some
// keys until it stands again.
func (a *atlas) fly(g gate, in proto.Input, then proto.Keys) (landing, bool) {
	body := proto.Body{X: g.at.x, Y: max(g.from, g.to), Z: g.at.z, Ground: true}
	s, aloft := physics.State{Body: body, Motion: a.motion, Tick: int64(a.Tick())}, false
	s.Motion.Run *= 0.9 // A bot's keys are seldom quite the right ones.
	for steps := range longestFlight {
		s, _ = physics.Move(a.Level, s, in, nil)
		switch {
		case !aloft && thrown(s):
			aloft, in.Keys = true, then
		case !aloft && steps > second:
			return landing{}, false
		case aloft && a.landed(s.Body):
			return landing{place(s.Body), a.standing(s.Body), steps, then != 0}, true
		}
	}
	return landing{}, false
}

func thrown(s physics.State) bool { return s.VY > 0 || s.VX != 0 || s.VZ != 0 }

func (a *atlas) landed(b proto.Body) bool { return b.Ground && !a.sends(a.sectorUnder(b)) }
