package sight

import (
	"math"
	"slices"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
)

const (
	// leashMetres is how much wider a leash is than the region that it holds.
	leashMetres = 0.6
	// maxExits bounds the teleporters that are followed. Past it a player sees everyone.
	maxExits = 8
)

// Legs are how far a player can get within the look-ahead.
type legs struct {
	level.Motion
	speed   float64 // on the plan, with pushes
	seconds float64
}

func (l *legs) distance() float64 { return l.speed*l.seconds + give }

// rise is how high an upward speed carries the player. With no gravity it is +Inf.
func (l *legs) rise(speed float64) float64 {
	if speed <= 0 {
		return 0
	}
	return speed * speed / (2 * l.Gravity)
}

// A peak is the highest value of the current look-ahead, and of the one before it.
type peak [2]float64

func (p *peak) add(v float64, turn bool) float64 {
	if turn {
		*p = peak{v, p[0]}
	}
	p[0] = max(p[0], v)
	return max(p[0], p[1])
}

// A subject is a filter's record of one player.
type subject struct {
	player   *room.Player
	respawns int
	life     uint64 // a serial that changes when either of those does
	pairs    []pair // by the id of each lower-numbered player

	at      proto.Body
	heading point // since it was last seen
	piece   int
	legs    legs
	top     float64 // the highest that its feet go with no further jump

	// Clients draw a player where it lately was, so its late height and speed count too.
	heights, speeds peak
	peakTick        uint64

	reaches [len(parts)]region
	reached [len(parts)]bool

	// The leash is a region that holds the player's others. It changes only when
	// it no longer does, and so what is known of two leashes lasts several snapshots.
	leash       region
	leashSerial uint64 // 0 if it has none
	leashLegs   legs
	leashOn     uint64 // the terrain's serial

	// Its client takes a teleporter at once, and must know who is at the far end.
	// These are the ends of those within the leash, and where its eye could be there.
	exits    []level.Spawn
	arrivals []region
}

// subject returns a player's record.
func (f *Filter) subject(p *room.Player) *subject {
	for id := len(f.subjects); id <= p.ID(); id++ {
		f.subjects = append(f.subjects, &subject{pairs: make([]pair, id)})
	}
	return f.subjects[p.ID()]
}

// stale reports whether the record is of someone else, or of an earlier life.
func (s *subject) stale(p *room.Player) bool { return s.player != p || s.respawns != p.Respawns() }

// observe brings a player's record up to date, but for its leash.
func (f *Filter) observe(p *room.Player) *subject {
	s, state := f.subject(p), p.State()
	at := state.Body
	// A client that knows no motions runs on at the stock speed.
	speed := max(state.Motion.Run, state.Motion.Sprint, physics.RunSpeed) + math.Hypot(state.VX, state.VZ)
	if s.stale(p) {
		f.serial++
		s.player, s.respawns, s.life, s.leashSerial = p, p.Respawns(), f.serial, 0
		s.at, s.heights, s.speeds, s.peakTick = at, peak{at.Y, at.Y}, peak{}, f.tick
	}
	s.heading = point{at.X - s.at.X, at.Z - s.at.Z}
	s.at, s.piece, s.reached = at, f.terrain.PieceAt(at.X, at.Z), [len(parts)]bool{}

	turn := f.tick-s.peakTick >= f.ticksAhead()
	if turn {
		s.peakTick = f.tick
	}
	s.legs = legs{state.Motion, s.speeds.add(speed, turn), float64(f.ticksAhead()) / proto.TickRate}
	s.top = max(s.heights.add(at.Y, turn), at.Y+s.legs.rise(at.VY))
	return s
}

// leashHolds reports whether a player's leash still holds its other regions, and
// is not far too long for them.
func (f *Filter) leashHolds(s *subject) bool {
	slack := s.leashLegs.distance() + leashMetres - s.legs.distance()
	return s.leashSerial != 0 && s.leashOn == f.terrain.serial && s.leashLegs.Motion == s.legs.Motion &&
		slack < 2*leashMetres && math.Hypot(s.at.X-s.leash.centre.x, s.at.Z-s.leash.centre.z) <= slack &&
		s.top <= s.leash.top+give/2 && s.leash.has(s.piece) != nil
}

// tether gives a player a new leash, with nearly all its slack in the direction
// that the player is heading.
func (f *Filter) tether(s *subject) {
	t := &f.terrain
	lead := 0.9 * leashMetres / max(math.Hypot(s.heading.x, s.heading.z), 0.1)
	centre := point{s.at.X + s.heading.x*lead, s.at.Z + s.heading.z*lead}
	s.leash.fill(t, body, &s.legs, s.piece, s.top, centre, s.legs.distance()+leashMetres)
	f.serial++
	s.leashSerial, s.leashLegs, s.leashOn = f.serial, s.legs, t.serial

	s.exits = append(s.exits[:0], s.leash.exits...)
	for i := 0; i < len(s.exits) && i < maxExits; i++ {
		if i == len(s.arrivals) {
			s.arrivals = append(s.arrivals, region{})
		}
		to, r := s.exits[i], &s.arrivals[i]
		r.fill(t, eye, &s.legs, t.PieceAt(to.X, to.Z), math.Inf(-1), point{to.X, to.Z}, s.legs.distance()+leashMetres)
		for _, next := range r.exits {
			if !slices.Contains(s.exits, next) {
				s.exits = append(s.exits, next)
			}
		}
	}
}

// reach returns where a part of a player could be within the look-ahead.
func (f *Filter) reach(s *subject, of part) *region {
	r := &s.reaches[of]
	if !s.reached[of] {
		s.reached[of] = true
		r.fill(&f.terrain, of, &s.legs, s.piece, s.top, point{s.at.X, s.at.Z}, s.legs.distance())
	}
	return r
}
