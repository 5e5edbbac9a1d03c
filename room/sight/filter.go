package sight

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
)

// A Filter decides what each player of one room can see. The zero value is ready to use: set [room.Hooks.Visible]
// to its Visible method. A Filter has state, so make one for each room.
type Filter struct {
	// LookAhead must cover a client's round trip plus the time between two snapshots, or players appear late around
	// corners. Zero means 300 ms, and a negative value means none.
	LookAhead time.Duration `save:"-"`
	// Allies, if set, reports whether the viewer always receives the target, as for a teammate. It runs inside the
	// Visible hook.
	Allies func(viewer, target *room.Player) bool

	findings `save:"-"`
}

// findings are what a filter has worked out. A restored room does without them.
type findings struct {
	room     *room.Room
	terrain  terrain
	tick     uint64
	players  []*subject // as of that tick
	subjects []*subject // by id
	serial   uint64     // numbers each leash and each survey
	surveyed uint64     // the serial of the last survey
	judged   uint64     // the last tick at which two players were asked about
	beam     beam
	filler   filler
	budget   budget

	spots      [2][]spot // of entities and of actors, by id
	sweep      sweep
	gallery    gallery
	nextToLook int // an index into players

	abilities abilities
	probe     *probe // nil in a room without rules
	gear      []byte // scratch
}

func (f *Filter) ticksAhead() uint64 {
	ahead := max(cmp.Or(f.LookAhead, 300*time.Millisecond), 0)
	return uint64((ahead + proto.TickDuration/2) / proto.TickDuration)
}

// subject returns a player's record.
func (f *Filter) subject(p *room.Player) *subject {
	if p.ID() >= len(f.subjects) {
		f.addSubjects(p.ID())
	}
	return f.subjects[p.ID()]
}

func (f *Filter) addSubjects(last int) {
	for id := len(f.subjects); id <= last; id++ {
		for _, s := range f.subjects {
			s.answers = append(s.answers, answer{})
		}
		f.subjects = append(f.subjects, &subject{id: id, answers: make([]answer, id+1), pairs: make([]pair, id)})
	}
}

// forget drops all that is known of a player and any other.
func (f *Filter) forget(s *subject) {
	for _, other := range f.subjects {
		if other != s {
			s.answers[other.id], other.answers[s.id], *pairOf(s, other) = answer{}, answer{}, pair{}
		}
	}
}

// observe brings a player's record up to date, but for its leash.
func (f *Filter) observe(p *room.Player) *subject {
	s, state := f.subject(p), p.State()
	at := state.Body
	if s.stale(p) {
		f.forget(s)
		s.player, s.respawns, s.leashSerial = p, p.Respawns(), 0
		s.at, s.heights, s.speeds, s.falls, s.peakTick = at, peak{at.Y, at.Y}, peak{}, peak{}, f.tick
	}
	s.heading = point{at.X - s.at.X, at.Z - s.at.Z}
	s.at, s.reached = at, [parts]bool{}
	f.abilities.allow(at.Shape)

	turn := f.tick-s.peakTick >= f.ticksAhead()
	if turn {
		s.peakTick = f.tick
	}
	speed := pace(&state.Motion) + math.Hypot(state.VX, state.VZ)
	s.legs = legs{state.Motion, &f.abilities, s.speeds.add(speed, turn), s.falls.add(max(-at.VY, 0), turn), seconds(f.ticksAhead())}
	s.stance = stance{f.terrain.PieceAt(at.X, at.Z), at.Y, s.heights.add(at.Y, turn), rise(at.VY, state.Motion.Gravity)}
	return s
}

// learnRules starts afresh on what a room's rules let players do.
func (f *Filter) learnRules(w *room.World) {
	f.abilities = noAbilities
	if w.Rules() == nil {
		return
	}
	if rules, err := w.Rules().Runner(); err == nil { // The room has checked them.
		f.probe = newProbe(rules, w.Level().Motion(), int(f.ticksAhead()), &f.abilities)
	}
}

// tryNextPlayer learns what one player's gear and motion let it do, since a game changes those.
// Each has a turn every so often, and at once when its motion changes.
func (f *Filter) tryNextPlayer() {
	const ticksBetween = 20
	if f.probe == nil || len(f.players) == 0 {
		return
	}
	due := func(s *subject) uint64 {
		if s.triedWith != s.legs.Motion {
			return 0
		}
		return s.triedAt + ticksBetween
	}
	s := slices.MinFunc(f.players, func(a, b *subject) int { return cmp.Compare(due(a), due(b)) })
	if due(s) <= f.tick {
		s.triedAt, s.triedWith, f.gear = f.tick, s.legs.Motion, s.player.AppendGear(f.gear[:0])
		f.probe.try(f.gear, s.triedWith)
	}
}

// leashHolds reports whether a player's leash still holds its other regions, and
// is not far too long for them.
func (f *Filter) leashHolds(s *subject) bool {
	if s.leashSerial == 0 || s.leashOn != f.terrain.serial || s.leashLegs.Motion != s.legs.Motion {
		return false
	}
	leash, slack := &s.leash, s.leashLegs.distance()+leashMetres-s.legs.distance()
	return slack < 2*leashMetres && math.Hypot(s.at.X-leash.centre.x, s.at.Z-leash.centre.z) <= slack &&
		s.stance.top(&s.legs, leash.going.lightest) <= leash.top+give/2 && leash.has(s.stance.piece) != nil &&
		(leash.going.slip == 0 || s.legs.fall <= s.leashLegs.fall) && s.at.Y > leash.storey.low && s.at.Y < leash.storey.high
}

// tether gives a player a new leash, with nearly all its slack in the direction
// that the player is heading.
func (f *Filter) tether(s *subject) {
	t := &f.terrain
	lead := 0.9 * leashMetres / max(math.Hypot(s.heading.x, s.heading.z), 0.1)
	centre := point{s.at.X + s.heading.x*lead, s.at.Z + s.heading.z*lead}
	f.filler.fill(&s.leash, t, body, &s.legs, &s.stance, circle{centre, s.legs.distance() + leashMetres})
	f.serial++
	s.leashSerial, s.leashLegs, s.leashOn = f.serial, s.legs, t.serial

	s.exits = append(s.exits[:0], s.leash.exits...)
	for i := 0; i < len(s.exits) && i < maxExits; i++ {
		if i == len(s.arrivals) {
			s.arrivals = append(s.arrivals, region{})
		}
		to, r := s.exits[i], &s.arrivals[i]
		there := t.source.Stand(to)
		f.filler.fill(r, t, eye, &s.legs, &stance{there.Piece, there.Floor, there.Floor, 0}, circle{point{to.X, to.Z}, s.legs.distance() + leashMetres})
		for _, next := range r.exits {
			if !slices.Contains(s.exits, next) {
				s.exits = append(s.exits, next)
			}
		}
	}
}

// reach returns where a part of a player could be within the look-ahead. The first to ask in a survey pays.
func (f *Filter) reach(s *subject, of part, payer *share) *region {
	r := &s.reaches[of]
	if !s.reached[of] {
		s.reached[of] = true
		f.filler.fill(r, &f.terrain, of, &s.legs, &s.stance, circle{s.place(), s.legs.distance()})
		f.budget.charge(payer, f.filler.work)
	}
	return r
}

// spot returns a thing's record, up to date.
func (f *Filter) spot(t *room.Thing) *spot {
	spots, i := &f.spots[0], t.ID&(maxSpots-1)
	if t.Actor {
		spots = &f.spots[1]
	}
	for len(*spots) <= i {
		*spots = append(*spots, spot{})
	}
	s := &(*spots)[i]
	if s.leashOn != f.terrain.serial || !s.isOf(t, f.tick) {
		s.update(&f.terrain, t, f.tick, f.ticksAhead())
	}
	return s
}
