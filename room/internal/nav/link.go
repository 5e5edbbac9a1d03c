package nav

import (
	"math"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/proto"
)

// A link says whether and how a body gets from one place in a piece to another. It has the flags
// below, then 16 bits for the effort of finding it, and then the metres that it runs on a floor that does damage. Zero is
// not yet known.
type link uint32

const (
	tried link = 1 << iota
	passable
	jumps
	falls // by more than a stair
	drops // by more than a jump can undo
	rides // a lift
	bends // away from the edges of the piece, as between two doors in one wall

	effortShift, harmShift = 8, 24
	open                   = tried | passable
)

// mostHarm is the most metres of damage that a link can tell of.
const mostHarm = 0xff

func (l link) effort() int { return int(l >> effortShift & 0xffff) }

// toll is what a link costs beyond its length, in metres of plain running.
func (l link) toll() float64 {
	toll := 0.0
	if l&(jumps|falls) != 0 {
		toll += 5 // People go round a small pit or a crate.
	}
	if l&rides != 0 {
		toll += 10
	}
	if l&bends != 0 {
		toll++
	}
	if harm := l >> harmShift; harm > 0 {
		toll += 200 + 20*float64(harm)
	}
	return toll
}

const (
	// touching is how near a body must come to a post.
	touching = 0.15
	// haste is the speed of a trial on the ground, which takes the longest stride of physics.Move.
	haste = 14.9
	// longestFall is how many steps a trial may go on without getting nearer.
	longestFall = 2 * proto.TickRate
)

// try finds the link from one point of a piece to within some distance of another. It leaves to
// the physics only what the floors and the walls do not settle.
func (p *probe) try(piece int, from, to level.Vec, within float64) link {
	before := p.effort
	p.effort += 2 + 2*len(p.PieceSlabs(piece))
	l := p.find(piece, from, to, within, before+mostEffort)
	return l | link(min(p.effort-before, 0xffff))<<effortShift
}

// find gives up when the probe's effort comes to a limit, as do the trials.
func (p *probe) find(piece int, from, to level.Vec, within float64, limit int) link {
	switch {
	case !p.Flies && !p.isInReach(piece, from, to):
		return p.ride(piece, from, to)
	case p.Straight(from, to):
		return open
	}
	l := p.trial(from, to, within, limit)
	if l&passable == 0 || l&jumps != 0 {
		if ride := p.ride(piece, from, to); ride&passable != 0 {
			return ride
		}
	}
	if l&passable == 0 {
		return p.bend(piece, from, to, within, limit)
	}
	return l
}

func (p *probe) trial(from, to level.Vec, within float64, limit int) link {
	if p.Flies {
		return p.fly(from, to, within, limit)
	}
	return p.run(from, to, within, limit)
}

// bend tries a way in three legs, of which the middle one keeps clear of the piece's edges.
func (p *probe) bend(piece int, from, to level.Vec, within float64, limit int) link {
	first, last := p.inset(piece, from), p.inset(piece, to)
	if first == from && last == to {
		return tried
	}
	flags, harm := open|bends, link(0)
	// The last leg is short, and the likeliest to fail.
	for i, leg := range [...][2]level.Vec{{last, to}, {from, first}, {first, last}} {
		if i > 0 {
			within = touching
		}
		l := open
		if leg[0] != leg[1] && !p.Straight(leg[0], leg[1]) {
			l = p.trial(leg[0], leg[1], within, limit)
		}
		if l&passable == 0 {
			return tried
		}
		flags, harm = flags|l&(1<<effortShift-1), harm+l>>harmShift
	}
	return flags | min(harm, mostHarm)<<harmShift
}

// inset returns a place for the feet that is near a point and clear of a piece's edges, or else the point.
func (p *probe) inset(piece int, from level.Vec) level.Vec {
	at, edges := Flat(from), p.PieceEdges(piece)
	for i := range edges {
		corner, _ := Ends(&edges[i])
		out := Across(&edges[i])
		at = at.Along(out, -max(at.Sub(corner).Dot(out)+p.Shape.Radius()+0.1, 0))
	}
	space := p.Locate(at.At(from.Y + Slack))
	switch {
	case space.Piece != piece || at == Flat(from):
		return from
	case p.Flies:
		return at.At(from.Y)
	}
	return at.At(space.Floor)
}

// isInReach reports whether a body in one layer of a piece could come to a point at all.
func (p *probe) isInReach(piece int, from, to level.Vec) bool {
	sector, climb := sectorOf(p.Level, piece), p.Climb()
	if gravity := p.Sector(sector).Gravity; gravity > 0 {
		climb = max(climb, climb/gravity)
	}
	if p.Shape.Radius() > physics.Radius { // It may span several treads of a stair.
		climb += 2 * p.Shape.Radius()
	}
	if !p.IsShaped(sector) {
		return to.Y <= from.Y+climb
	}
	// A slab covers all of a piece, so it is in the way wherever it lies between the two.
	for _, slab := range p.PieceSlabs(piece) {
		bottom, top := p.SlabPlanes(int(slab))
		over := func(at level.Vec) bool { return at.Y > top.At(at.X, at.Z)-Slack }
		under := func(at level.Vec) bool { return at.Y+p.Shape.Height()-Slack < bottom.At(at.X, at.Z) }
		if p.Slab(int(slab)).Kind != level.Water && (over(from) && under(to) || under(from) && over(to)) {
			return false
		}
	}
	ahead := p.layerOn(piece, Flat(to), p.layerAt(piece, Flat(from), from.Y).Under)
	if ahead.Ceil == ahead.Floor { // Another surface has risen over this one.
		return to.Y <= from.Y+climb+physics.Steepest*Flat(from).Distance(Flat(to))
	}
	return to.Y <= max(from.Y, ahead.Floor)+climb
}

// run has a body run straight at a point, and jump where that gets it no further.
func (p *probe) run(from, to level.Vec, within float64, limit int) link {
	s, result, harm := p.standing(from), open, 0.0
	best, idle, stalled, ledge := math.Inf(1), 0, false, from.Y
	for mayJump := p.Class.Motion.Jump > 0; idle < longestFall && p.effort < limit; idle++ {
		here := Place(s.Body)
		left := here.Distance(Flat(to))
		if left < within && s.Ground && math.Abs(s.Y-to.Y) <= max(p.Stair(), 0.1) {
			return result | link(min(math.Ceil(harm), mostHarm))<<harmShift
		}
		if left < best-0.03 {
			best, idle = left, 0
		}
		in := proto.Input{Keys: proto.Forward, Yaw: here.YawTo(Flat(to))}
		s.Motion.Run = min(p.Class.Motion.Run, left*proto.TickRate)
		switch {
		case s.Ground && idle > 0 && stalled && mayJump && s.Y < to.Y+p.Stair():
			in.Keys, result, mayJump = in.Keys|proto.Jump, result|jumps, false
		case s.Ground && idle > 1:
			return tried
		case s.Ground && !isThrown(s): // Against a pad that only pushes, its true speed counts.
			s.Motion.Run = min(haste, left*proto.TickRate)
		}
		p.countStep(physics.Feet(s.Body))
		next, outcome := physics.Move(p.Level, s, in, nil)
		hazard := p.harm(physics.Feet(next.Body))
		launched := next.VY > max(s.VY, 0) && in.Keys&proto.Jump == 0
		if outcome.Teleported || hazard.Kills || launched || next.Y < min(to.Y, ledge)-p.Climb() {
			return tried
		}
		if hazard.Damage > 0 {
			harm += here.Distance(Place(next.Body))
		}
		if next.Ground && !s.Ground && ledge-next.Y > p.Stair() {
			if result |= falls; ledge-next.Y > p.Climb() {
				result |= drops
			}
		}
		if next.Ground {
			ledge = next.Y
		}
		s, stalled = next, s.Ground
	}
	return tried
}

// ride links two heights that a piece's lift joins.
func (p *probe) ride(piece int, from, to level.Vec) link {
	if p.Flies || !p.HasEffects() {
		return tried
	}
	centre, _ := Measure(p.Level, piece)
	low, high, _ := p.Stops(sectorOf(p.Level, piece), centre.At(from.Y+Slack))
	switch {
	case low == high || to.Y < low-p.Stair() || to.Y > high+p.Climb():
		return tried
	case to.Y > high+p.Stair():
		return open | rides | jumps
	}
	return open | rides
}

// fly has a flier go straight at a point, and slide along what it meets.
func (p *probe) fly(from, to level.Vec, within float64, limit int) link {
	s, best := p.standing(from), math.Inf(1)
	for idle := 0; idle < 3 && p.effort < limit; idle++ {
		left := physics.Feet(s.Body).Distance(to)
		if Place(s.Body).Distance(Flat(to)) < within && math.Abs(s.Y-to.Y) < max(within, 0.3) {
			return open
		}
		if left < best-0.03 {
			best, idle = left, 0
		}
		p.countStep(physics.Feet(s.Body))
		var outcome physics.Outcome
		if s, outcome = physics.Fly(p.Level, s, Course(physics.Feet(s.Body), to, haste), nil); outcome.Teleported {
			break
		}
	}
	return tried
}

// Course is the velocity at which a flier makes for a point. It gains height early, to clear
// a ledge, and does not overshoot.
func Course(from, to level.Vec, speed float64) level.Vec {
	way := to.Sub(from)
	if way.Y > 0 {
		way.Y *= 2
	}
	return way.Scale(min(speed/max(way.Length(), 1e-9), proto.TickRate/2))
}
