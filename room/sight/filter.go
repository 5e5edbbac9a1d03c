package sight

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
)

// A Filter decides who may see whom in one room. The zero value is ready: give
// its Visible to [room.Hooks]. It has state, so make one for each room.
type Filter struct {
	// LookAhead must cover a client's round trip and the time between two
	// snapshots, or players appear late around corners. Zero is 300 ms, and
	// negative is none.
	LookAhead time.Duration
	// Allies, if set, reports whether the viewer is told of the target wherever
	// it is, as of a teammate. It runs as a part of the hook.
	Allies func(viewer, target *room.Player) bool

	room     *room.Room
	terrain  terrain
	tick     uint64
	players  []*subject // as of that tick
	subjects []*subject // by id
	serial   uint64     // numbers each new region and each new life
	beam     beam
}

func (f *Filter) ticksAhead() uint64 {
	ahead := max(cmp.Or(f.LookAhead, 300*time.Millisecond), 0)
	return uint64((ahead + proto.TickDuration/2) / proto.TickDuration)
}

// subject returns a player's record.
func (f *Filter) subject(p *room.Player) *subject {
	for id := len(f.subjects); id <= p.ID(); id++ {
		f.subjects = append(f.subjects, &subject{pairs: make([]pair, id)})
	}
	return f.subjects[p.ID()]
}

// observe brings a player's record up to date, but for its leash.
func (f *Filter) observe(p *room.Player) *subject {
	s, state := f.subject(p), p.State()
	at := state.Body
	// A stock client knows no motions, and runs on at the stock speed.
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
