package bot

import (
	"math/rand/v2"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room/internal/nav"
)

const second = proto.TickRate // a bot counts time in steps

// A pilot is one bot's hands for one step: it turns an order into keys and a moving mouse.
type pilot struct {
	*memory
	*level.Level // as it stands
	ways         *nav.Graph
	motion       level.Motion
	avoid        func(sector int) bool
	rng          *rand.Rand
}

// A memory is all that a bot keeps from one step to the next. It is plain data.
type memory struct {
	now      int // steps so far
	respawns int
	was      nav.Point // a step ago

	trip      trip
	shunned   []nav.Portal
	forgiveAt int

	waited int // when, for a door or a lift

	restUntil, shakeUntil, dodgeUntil int
	restYaw, shakeYaw, dodgeAngle     float64

	turnRate, tiltRate float64 // radians a step
	octant             int     // of the keys that are held
}

// A trip is a bot's way to one place.
type trip struct {
	ordered bool
	goal    level.Vec // for the feet
	class   nav.Class // that the route is for
	route   []nav.Waypoint
	next    int
	planned int  // when
	rethink int  // the earliest that it may be planned again
	sketchy bool // the search for the route is not finished
	aloft   bool // a pad or a leap has the bot on its way to the next waypoint

	best     float64 // the least distance to the next waypoint so far
	improved int     // when
}

// A move is what the legs want from one step.
type move struct {
	run   bool
	yaw   float64 // the way to run
	jump  bool
	leap  bool    // a fall lies on the way, and is meant
	climb float64 // the slope ahead, for the eyes
}

func (p *pilot) between(least, most int) int { return least + p.rng.IntN(most-least+1) }

// stride is the length of one of the bot's steps.
func (p *pilot) stride() float64 { return p.motion.Run / second }

// footing is the height of the floor under a body, which may be in the air.
func (p *pilot) footing(b proto.Body) float64 { return p.Locate(physics.Feet(b)).Floor }

// isInHarm reports whether a body is somewhere that it should not linger.
func (p *pilot) isInHarm(b proto.Body) bool {
	return p.avoid(max(p.SectorAt(b.X, b.Z), 0)) || p.HasHazards() && p.HazardAt(physics.Feet(b)) != level.Hazard{}
}

// firm reports whether the floor at a point is safe to run onto from a height.
func (p *pilot) firm(at nav.Point, y float64) bool {
	firm, sector := p.ways.Firm(at, y)
	return firm && (sector < 0 || !p.avoid(sector))
}

// survives reports whether the floor at a point is no fall from a height, and does not kill.
func (p *pilot) survives(at nav.Point, y float64) bool {
	floor := p.Locate(at.At(y)).Floor
	return floor >= y-p.ways.Stair() && !p.HazardAt(at.At(floor)).Kills
}

// clear reports whether a body can run straight to a waypoint with no jump, no
// fall, no brush with a wall and nothing to avoid. It asks the physics itself,
// for as long as some effort lasts.
func (p *pilot) clear(s physics.State, to *nav.Waypoint, effort *int) bool {
	in := proto.Input{Keys: proto.Forward, Yaw: nav.Place(s.Body).YawTo(to.Point)}
	dir, stride := nav.Heading(in.Yaw), p.stride()
	s.VX, s.VZ = 0, 0
	for i := range min(int(nav.Place(s.Body).Distance(to.Point)/stride), 5*second) {
		if i%4 == 0 {
			if *effort -= 4 * p.ways.StepEffort(nav.Place(s.Body)); *effort < 0 {
				return false
			}
		}
		next, _ := physics.Move(p.Level, s, in, nil)
		if at := nav.Place(next.Body); at.Distance(nav.Place(s.Body).Along(dir, stride)) > stride/10 || i%3 == 0 && !p.firm(at, s.Y) {
			return false
		}
		s = next
	}
	return max(s.Y-to.Y, to.Y-s.Y) <= p.ways.Stair() && nav.Place(s.Body).Distance(to.Point) < 2*stride
}
