package sight

import (
	"math"

	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
)

// leashMetres is how much wider a leash is than the region that it holds.
const leashMetres = 0.6

// A subject is a filter's record of one player.
type subject struct {
	player   *room.Player
	respawns int
	life     uint64 // a serial that changes when either of those does
	pairs    []pair // by the id of each lower-numbered player

	tick   uint64 // when the fields below held
	at     proto.Body
	sector int
	top    float64 // the highest that its feet go with no further jump

	// Clients draw a player where it lately was, so that height counts too.
	// These are the highest since peakTick, and in the look-ahead before it.
	peaks    [2]float64
	peakTick uint64

	reaches [len(parts)]region
	reached [len(parts)]bool

	// The leash is a region that holds the player's others. It changes only when
	// it no longer does, and so what is known of two leashes lasts several snapshots.
	leash       region
	leashSerial uint64
}

// follow returns a player's record, brought up to date.
func (f *Filter) follow(p *room.Player, now uint64) *subject {
	for id := len(f.subjects); id <= p.ID(); id++ {
		f.subjects = append(f.subjects, &subject{pairs: make([]pair, id)})
	}
	s := f.subjects[p.ID()]
	if fresh := s.player != p || s.respawns != p.Respawns(); fresh || s.tick != now {
		f.update(s, p, now, fresh)
	}
	return s
}

func (f *Filter) update(s *subject, p *room.Player, now uint64, fresh bool) {
	at := p.Body()
	if fresh {
		f.serial++
		s.player, s.respawns, s.life = p, p.Respawns(), f.serial
		s.at, s.peaks, s.peakTick = at, [2]float64{at.Y, at.Y}, now
	}
	before := s.at
	s.tick, s.at, s.sector, s.reached = now, at, f.level.SectorAt(at.X, at.Z), [len(parts)]bool{}

	if now-s.peakTick >= f.ticksAhead() {
		s.peaks, s.peakTick = [2]float64{at.Y, s.peaks[0]}, now
	}
	s.peaks[0] = max(s.peaks[0], at.Y)
	rising := max(at.VY, 0)
	s.top = max(s.peaks[0], s.peaks[1], at.Y+rising*rising/(2*physics.Gravity))

	slack := s.leash.radius - parts[body].radius - f.run()
	if fresh || math.Hypot(at.X-s.leash.centre.x, at.Z-s.leash.centre.z) > slack ||
		s.top > s.leash.top+give/2 || s.leash.pieceIn(s.sector) == nil {
		f.tether(s, point{at.X - before.X, at.Z - before.Z})
	}
}

// tether gives a player a new leash, with nearly all its slack in the direction
// that the player is heading.
func (f *Filter) tether(s *subject, heading point) {
	lead := 0.9 * leashMetres / max(math.Hypot(heading.x, heading.z), 0.1)
	centre := point{s.at.X + heading.x*lead, s.at.Z + heading.z*lead}
	s.leash.fill(f.level, body, s.sector, s.top, centre, f.run()+leashMetres)
	f.serial++
	s.leashSerial = f.serial
}

// reach returns where a part of a player could be within the look-ahead.
func (f *Filter) reach(s *subject, of part) *region {
	r := &s.reaches[of]
	if !s.reached[of] {
		s.reached[of] = true
		r.fill(f.level, of, s.sector, s.top, point{s.at.X, s.at.Z}, f.run())
	}
	return r
}

// run is how far a player can go on the plan within the look-ahead.
func (f *Filter) run() float64 {
	return float64(f.ticksAhead())*physics.RunSpeed/proto.TickRate + give
}
