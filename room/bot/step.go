package bot

import (
	"math"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room/internal/nav"
)

// An Order says what a bot does for one step. The zero value makes it roam.
type Order struct {
	// Goto, if set, is a point to run to. The bot finds a route, or gets as near as it can. Where slabs make
	// several floors, the destination is the floor under the point. Elsewhere the height is ignored.
	Goto *level.Vec
	// Look, if set, is a point to face, whichever way the bot runs. The bot turns smoothly, so its aim trails a
	// moving point by about a tenth of a second.
	Look *level.Vec
	// Dodge makes the bot strafe from side to side instead of following a route.
	Dodge bool
	// Stand makes the bot stand still. It overrides Goto and Dodge.
	Stand bool
	// Sprint makes the bot hold the sprint key while it runs.
	Sprint bool
	// Hold is any other keys to hold, such as buttons of the game's rules. To press a button again, leave it out
	// for one step.
	Hold proto.Keys
}

func (p *pilot) step(s physics.State, respawns int, o Order) (keys proto.Keys, yaw, pitch float64) {
	b := s.Body
	if respawns != p.respawns || p.now == 0 {
		// Like a person, a bot takes a moment to see where it is.
		*p.memory = memory{now: p.now + second, respawns: respawns, was: nav.Place(b), restYaw: b.Yaw}
		p.dodgeAngle = p.rng.Float64() - 0.5
		p.restUntil = p.now + p.between(second/6, second/2)
	}
	if p.now++; p.now == p.forgiveAt {
		p.shunned = nil
	}
	o.Goto, o.Look = finite(o.Goto), finite(o.Look)

	var m move
	yaw = b.Yaw
	switch {
	case o.Stand || s.Motion.Run == 0:
		p.trip.improved = p.now
	case o.Dodge && !p.trip.aloft && !p.isInHarm(b):
		m, p.trip.route = p.dodge(b, o.Look), p.trip.route[:0]
	case o.Goto == nil && p.now < p.restUntil:
		yaw = p.restYaw
	default:
		m = p.travel(s, o.Goto)
	}

	briskness := 0.06
	if m.run {
		// Nobody holds a mouse quite still.
		drift := float64(p.now) / second
		yaw, pitch, briskness = m.yaw+0.07*math.Sin(1.7*drift), 0.6*math.Atan(m.climb)+0.04*math.Sin(1.1*drift), 0.13
	}
	if o.Look != nil {
		eye, at := physics.Eye(b), nav.Flat(*o.Look)
		// A hand makes up for its owner's running at once, if not for another's.
		if nav.Place(b).Distance(at) > 2 {
			b.Yaw += math.Remainder(nav.Place(b).YawTo(at)-p.was.YawTo(at), 2*math.Pi)
		}
		yaw, pitch, briskness = nav.Place(b).YawTo(at), math.Atan2(o.Look.Y-eye.Y, nav.Place(b).Distance(at)), 0.2
	}
	yaw = b.Yaw + swing(&p.turnRate, math.Remainder(yaw-b.Yaw, 2*math.Pi), briskness)
	pitch = b.Pitch + swing(&p.tiltRate, pitch-b.Pitch, briskness)
	if m.run {
		if keys = p.press(b, yaw, m); o.Sprint && !m.leap {
			keys |= proto.Sprint
		}
	}
	p.was = nav.Place(b)
	return keys, yaw, pitch
}

// swing returns one step's part of a turn, which gathers speed and then eases off.
func swing(rate *float64, left, briskness float64) float64 {
	const fastest = 10.0 / second
	*rate += (min(max(left*briskness, -fastest), fastest) - *rate) * 3 * briskness
	return *rate
}

// press picks the keys that run most nearly the wanted way while facing yaw,
// without stepping off an edge by mistake.
func (p *pilot) press(b proto.Body, yaw float64, m move) proto.Keys {
	const eighth = math.Pi / 4
	want := math.Remainder(m.yaw-yaw, 2*math.Pi) / eighth
	// Fingers stay on their keys until others are clearly better.
	if math.Abs(math.Remainder(want-float64(p.octant), 8)) > 0.65 {
		p.octant = int(math.Round(want))
	}
	side := int(math.Copysign(1, math.Remainder(want-float64(p.octant), 8)))
	for _, octant := range [...]int{p.octant, p.octant + side, p.octant - side} {
		if m.leap || p.firm(nav.Place(b).Along(nav.Heading(yaw+float64(octant)*eighth), 0.3), p.footing(b)) {
			if m.jump {
				return nav.Octants[octant&7] | proto.Jump
			}
			return nav.Octants[octant&7]
		}
	}
	return 0
}

func finite(v *level.Vec) *level.Vec {
	if v == nil || math.IsNaN(v.X+v.Y+v.Z) || math.IsInf(v.X+v.Y+v.Z, 0) {
		return nil
	}
	return v
}
