package bot

import (
	"math/rand/v2"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/proto"
)

// A pilot is one bot's hands: it turns orders into keys and a moving mouse.
type pilot struct {
	*atlas
	rng      *rand.Rand
	now      int // steps so far
	respawns int
	was      point // a step ago

	trip      trip
	shunned   []*level.Edge
	forgiveAt int

	waited int // when, for a door or a lift

	restUntil, shakeUntil, dodgeUntil int
	restYaw, shakeYaw, dodgeAngle     float64

	turnRate, tiltRate float64 // radians a step
	octant             int     // of the keys that are held
}

// footing is the height of the floor under a body, which may be in the air.
func (p *pilot) footing(b proto.Body) float64 { return p.Locate(physics.Feet(b)).Floor }

func (p *pilot) between(least, most int) int { return least + p.rng.IntN(most-least+1) }

// A trip is a bot's way to one place.
type trip struct {
	ordered bool
	goal    point
	route   []waypoint
	next    int
	planned int  // when
	rethink int  // the earliest that it may be planned again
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
