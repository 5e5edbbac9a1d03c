package kit

import (
	"cmp"
	"time"

	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/proto"
)

// Crouch lowers a player while a button is held, and for as long as the ceiling is too low to stand. It
// needs no gear, since the body's shape is its state.
type Crouch struct {
	Button proto.Keys
	// Height is the height of a crouching player, in metres. Zero is 1.1.
	Height float64
	// Pace multiplies the speed of a player who crouches on the ground. Zero is 0.5.
	Pace float64
	// Standing is the shape of a player who is not crouching. Zero is the standard one.
	Standing proto.Shape
}

// crouchRate is how far the head goes down or up in a step, in metres.
const crouchRate = 0.1

// Step takes one step of crouching or of standing up.
func (c Crouch) Step(s *physics.Stepper, in proto.Input) {
	height := min(s.Shape.Height()+crouchRate, c.Standing.Height())
	if in.Held(c.Button) {
		height = max(s.Shape.Height()-crouchRate, cmp.Or(c.Height, 1.1))
	}
	s.Reshape(proto.NewShape(c.Standing.Radius(), height, height-(c.Standing.Height()-c.Standing.Eye())))
	if s.Ground && s.Shape.Height() < c.Standing.Height() {
		s.Motion.Run *= cmp.Or(c.Pace, 0.5)
		s.Motion.Sprint = 0
	}
}

// Dash pushes a player in the direction of its input, or straight ahead if the input has no direction.
type Dash struct {
	Button proto.Keys
	// Speed is the push, in m/s. Zero is 24, which moves a player about 3 m with the stock friction.
	Speed float64
	// Cooldown is the time from one dash to the next. Zero is a second.
	Cooldown time.Duration
}

// dashSteps is how long the air slows a dash as the ground does.
const dashSteps = 30

// Step dashes if the button has just been pressed, the timer is ready and the player can run.
func (d Dash) Step(s *physics.Stepper, wait *Timer, in proto.Input) {
	var cooldown Timer
	cooldown.Start(cmp.Or(d.Cooldown, time.Second))
	if wait.Step() && in.Pressed(d.Button) && s.Motion.Run > 0 {
		s.Push(s.Heading(in).Scale(cmp.Or(d.Speed, 24)))
		s.Emit(Dashed)
		*wait = cooldown
	}
	if *wait > 0 && cooldown-*wait < dashSteps {
		s.Motion.Drag = max(s.Motion.Drag, s.Motion.Friction)
	}
}

// AirJumps lets a player jump again before it lands.
type AirJumps struct {
	// Count is the number of extra jumps between landings. Zero is one, which is a double jump.
	Count uint8
}

// Step jumps if Jump has just been pressed in the air, and not all of the jumps are used.
func (a AirJumps) Step(s *physics.Stepper, used *uint8, in proto.Input) {
	if s.Ground {
		*used = 0
	} else if in.Pressed(proto.Jump) && *used < cmp.Or(a.Count, 1) && s.Motion.Jump > 0 {
		*used++
		s.VY = max(s.VY, s.Motion.Jump)
		s.Emit(AirJumped)
	}
}
