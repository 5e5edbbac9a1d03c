package bot

import (
	"math"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/proto"
)

// longestFlight is how long a bot may take to come down.
const longestFlight = 10 * second

// A landing is a place to which a jump pad, or a leap from a ledge, can bring a bot.
type landing struct {
	at      point
	piece   int
	steps   int  // in the air
	steered bool // it takes running in mid-air
}

type flightKey struct {
	portal *level.Edge
	motion level.Motion
}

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

// takeOff runs onto the pad or the teleporter, or off the ledge, that leads to
// the next waypoint.
func (p *pilot) takeOff(b proto.Body) move {
	t := &p.trip
	from, to := t.route[t.next-1], t.route[t.next]
	if p.now-t.improved > 2*second {
		t.next--
		p.shake()
		return move{}
	}
	if _, teleports := p.Destination(from.portal); teleports || p.launches(from.portal) {
		return move{run: true, yaw: place(b).yawTo(from.along(across(from.portal), 0.6)), leap: true}
	}
	t.aloft = p.footing(b) < b.Y-p.stair() // It stands on its heels.
	return move{run: true, yaw: place(b).yawTo(to.point), jump: t.aloft, leap: true}
}

// launched reports whether the pad or the leap that the route takes has the bot
// in the air. A pad may be met before its gate.
func (p *pilot) launched(s physics.State) bool {
	t := &p.trip
	if t.aloft || !thrown(s) || p.Sector(p.sectorUnder(s.Body)).Pad == nil {
		return t.aloft
	}
	for i := t.next; i < min(t.next+3, len(t.route)) && !t.aloft; i++ {
		if t.route[i].sent {
			t.next, t.aloft = i, true
		}
	}
	return t.aloft
}

// glide steers so that the bot comes down at the next waypoint. It plans afresh
// from wherever it lands.
func (p *pilot) glide(s physics.State) move {
	t, to := &p.trip, p.trip.route[p.trip.next]
	// It may come to rest on the rim of a pad, or be held by one against a wall.
	if p.landed(s.Body) || s.Ground && !thrown(s) || p.now-t.improved > longestFlight {
		p.plan(s.Body, t.goal, t.ordered)
		return move{}
	}
	gravity := max(s.Motion.Gravity, 1)
	seconds := (s.VY + math.Sqrt(max(s.VY*s.VY+2*gravity*(s.Y-to.floor), 0))) / gravity
	adrift := place(s.Body).along(point{s.VX, s.VZ}, seconds)
	return move{run: to.steered && adrift.distance(to.point) > p.stride(), yaw: adrift.yawTo(to.point), leap: true}
}
