package nav

import (
	"math"
	"slices"
	"sync/atomic"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/proto"
)

// LongestFlight is how many steps a body may take to come down.
const LongestFlight = 10 * proto.TickRate

// deepestFall is how far below its start a flight may end, in metres.
const deepestFall = 20

// A hop is where a teleporter, a pad or a leap takes a body from a post.
type hop struct {
	at      level.Vec
	piece   int
	cost    float64
	steered bool // it takes running in mid-air
	// links lead on to the posts of the piece.
	links []atomic.Uint32
}

// mostFlights is how many are tried from one post.
const mostFlights = 1 + len(Octants)

// hops are those that start at one post. They are found in stages of at most one flight, so that a
// search can pause between two. Each stage has all that the earlier ones found.
type hops struct {
	list   []hop
	extent box  // of the flights that were tried, and the pieces in which they end
	own    bool // to a room

	stage, effort int // of this stage alone
	untried       int // the number of the next flight, or 0 after the last stage
	next          atomic.Pointer[hops]
}

// hops takes the stage after one, or with nil the first, of trying what lies beyond a post of an edge.
func (p *probe) hops(e *level.Edge, from *post, before *hops) *hops {
	found, n := &hops{extent: boxAt(Flat(from.Vec))}, 0
	if before != nil {
		found.list, found.extent, found.stage, n = slices.Clone(before.list), before.extent, before.stage+1, before.untried
	}
	add := func(h hop) {
		found.extent = found.extent.with(boxOf(p.Level, h.piece))
		if !p.harm(h.at).Kills && !slices.ContainsFunc(found.list, func(o hop) bool { return o.piece == h.piece && o.at.Distance(h.at) < 1 }) {
			found.list = append(found.list, h)
		}
	}
	try := func(turn float64, first, then proto.Keys, lowest float64) {
		in := proto.Input{Keys: first, Yaw: Point{}.YawTo(Across(e)) + turn}
		if h, landed := p.flight(from.Vec, in, then, found); landed && h.at.Y > lowest {
			add(h)
		}
	}
	past := Flat(from.Vec).Along(Across(e), 0.005)
	below, anywhere := p.Locate(past.At(from.Y+Slack)), math.Inf(-1)
	switch to, teleports := p.Destination(e); {
	case teleports:
		if space := p.Stand(to); space.Piece >= 0 {
			add(hop{at: level.Vec{X: to.X, Y: space.Floor, Z: to.Z}, piece: space.Piece})
		}
	case from.launches: // with no key held, and with each of eight
		var keys proto.Keys
		if n > 0 {
			keys = Octants[n-1]
		}
		try(0, proto.Forward, keys, anywhere)
		found.untried = (n + 1) % mostFlights
	case p.Class.Motion.Jump == 0 || from.overhangs || p.harm(from.Vec) != level.Hazard{}:
	case p.isSteep(below, past):
		if ahead := past.Along(Across(e), 0.1); p.Locate(ahead.At(from.Y)).Floor < from.Y {
			try(0, proto.Forward|proto.Jump, proto.Forward, anywhere)
		}
	default:
		// A leap is worth having if it ends higher than a jump from the floor below would.
		lowest := below.Floor + p.Climb()
		if p.harm(past.At(below.Floor)) != (level.Hazard{}) {
			lowest = anywhere
		}
		for turns := [...]float64{0, -0.4, 0.4, -0.8, 0.8}; n < len(turns) && from.Y > lowest; n++ {
			if p.mayLand(from.Vec, Heading(Point{}.YawTo(Across(e))+turns[n]), lowest, &found.extent) {
				try(turns[n], proto.Forward|proto.Jump, proto.Forward, lowest)
				found.untried = (n + 1) % len(turns)
				break
			}
		}
	}
	return found
}

// mayLand follows the arc of a leap for a while, and reports whether it crosses a gap and comes
// down on a safe floor above some height. That is far quicker than the leap itself.
func (p *probe) mayLand(from level.Vec, dir Point, lowest float64, extent *box) bool {
	m, gap := &p.Class.Motion, false
	if gravity := p.Sector(max(p.Locate(from).Sector, 0)).Gravity; gravity > 0 {
		return true
	}
	const stride, furthest = 0.5, 20.0
	for run, was := stride, from.Y; run < furthest; run += stride {
		at, seconds := Flat(from).Along(dir, run), max(run-p.Shape.Radius(), 0)/(0.9*m.Run)
		y := from.Y + seconds*(m.Jump-m.Gravity*seconds/2)
		*extent = extent.with(boxAt(at))
		space := p.Locate(at.At(max(y, was) + p.Stair()))
		p.effort += 4 + 2*len(p.PieceSlabs(max(space.Piece, 0)))
		safe := space.Sector >= 0 && space.Floor > lowest && p.harm(at.At(space.Floor)) == level.Hazard{}
		switch {
		case space.Sector < 0 || y+p.Stair() < lowest || space.Floor > max(y, was)+p.Stair():
			return false
		case space.Floor >= y:
			return safe && gap
		}
		was, gap = y, gap || !safe
	}
	return false
}

// Octants are the keys that run each eighth of a turn to the left of the view.
var Octants = [8]proto.Keys{
	proto.Forward, proto.Forward | proto.Left, proto.Left, proto.Back | proto.Left,
	proto.Back, proto.Back | proto.Right, proto.Right, proto.Forward | proto.Right,
}

// flight gives a body one input until it takes off, and then holds some keys until it stands again.
func (p *probe) flight(from level.Vec, in proto.Input, then proto.Keys, found *hops) (hop, bool) {
	s, aloft := p.standing(from), false
	var thrown physics.State
	s.Motion.Run *= 0.9 // A bot's keys are seldom quite the right ones.
	for steps, limit := 0, p.effort+mostEffort; steps < LongestFlight && p.effort < limit; steps++ {
		p.countStep(physics.Feet(s.Body))
		s, _ = physics.Move(p.Level, s, in, nil)
		found.extent = found.extent.with(boxAt(Place(s.Body)))
		switch feet := physics.Feet(s.Body); {
		case !aloft && isThrown(s):
			aloft, thrown, in.Keys = true, s, then
		case !aloft && steps > proto.TickRate, s.Y < from.Y-deepestFall:
			return hop{}, false
		case aloft && s.Ground && landed(p.Level, s.Body):
			h := p.hopTo(feet, steps)
			if then != 0 {
				h.cost += 3
			}
			// Steering can only help a flight that meets nothing.
			h.steered = then != 0 || Drift(&thrown, feet.Y).Distance(Flat(feet)) < 0.5
			return h, true
		}
	}
	return hop{}, false
}

// hopTo returns a flight that has ended at a point after some steps.
func (p *probe) hopTo(feet level.Vec, steps int) hop {
	h := hop{at: feet, piece: p.support(feet), cost: float64(steps) * p.Class.Motion.Run / proto.TickRate}
	if p.harm(feet).Damage > 0 {
		h.cost += 200
	}
	if p.Locate(feet).Piece != h.piece { // It has only just made it.
		h.cost += 30
	}
	return h
}

// Drift returns where a body in the air comes down to a height if it holds no key.
func Drift(s *physics.State, y float64) Point {
	gravity := max(s.Motion.Gravity, 1)
	seconds := (s.VY + math.Sqrt(max(s.VY*s.VY+2*gravity*(s.Y-y), 0))) / gravity
	return Place(s.Body).Along(Point{s.VX, s.VZ}, seconds)
}

// support returns the piece that feet stand on, which may be a ledge that they overhang.
func (p *probe) support(feet level.Vec) int {
	space := p.Locate(feet)
	if p.Flies || space.Floor >= feet.Y-p.Stair() {
		return max(space.Piece, 0)
	}
	for _, i := range p.Near(feet.X, feet.Z) {
		e := &p.Edges()[i]
		on := Flat(feet).Nearest(e)
		if floor, _ := p.HeightsAt(e.Front, on.At(feet.Y)); math.Abs(floor-feet.Y) < Slack && on.Distance(Flat(feet)) < p.Shape.Radius() {
			return e.Piece
		}
	}
	return max(space.Piece, 0)
}
