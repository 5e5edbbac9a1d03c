package interp

import (
	"math"
	"slices"

	"github.com/tinyfps/tinyfps/proto"
)

// This file's JavaScript twin is transport/web/client/net/actors/actors.js.

const (
	// An actor is drawn later than the players by lagShare of the interval that the host has
	// promised, so that its next update comes in time. That lag may change by lagSlew of the
	// time that passes, which is then all that its speed is out by.
	lagShare, lagSlew = 1.25, 0.15
	// headStart is how many ticks the drawing is behind a snapshot that has just come.
	headStart = 1
	// keptTicks is how far behind the newest snapshot the drawing may be.
	keptTicks = 30
)

// Actors turns the updates in snapshots into steady motion. Each actor is drawn on the straight line
// between two of its updates, as late as its own updates are rare. The zero value is ready, and serves
// one connection. It is not safe for concurrent use.
type Actors struct {
	// Kinds is the host's latest list. Set it whenever one comes.
	Kinds proto.Kinds

	list   proto.ActorList
	tick   uint16  // of the newest snapshot
	now    float64 // the same, counted on without wrapping
	tracks [][]leg // by slot, each oldest first
}

// A leg is an update, and the ticks between which an actor is drawn on its way there.
type leg struct {
	proto.ActorUpdate
	tick          uint16
	at            float64 // that tick, as Actors.now counts
	begins, ends  float64
	fromElsewhere bool // it does not go there, but appears
}

// Actor is one actor as it should be drawn.
type Actor struct {
	proto.Body
	// Seen holds the actor's id and the point between updates that Body shows.
	proto.Seen
	// Span is how far apart those two updates are on the plan, in metres.
	Span  float64
	Kind  string
	Look  uint16
	Solid bool
}

// Push adds a snapshot, of which it keeps no reference, and returns what that says of actors. The
// list holds until the next call. An actor that is not present vanishes at once. All do after a
// repeated or an earlier tick, or a gap in which a slot could have changed hands.
func (as *Actors) Push(s *proto.Snapshot) *proto.ActorList {
	_ = as.list.Decode(s.Extras.Actors, as.Kinds) // What cannot be read shows none.
	ticks := proto.Diff(s.Tick, as.tick)
	as.tick, as.now = s.Tick, as.now+float64(ticks)
	for slot := range as.tracks {
		if ticks <= 0 || ticks >= proto.SlotRest || !as.list.Present.Has(slot) {
			as.tracks[slot] = as.tracks[slot][:0]
		}
	}
	for _, u := range as.list.Updates {
		slot := u.ID % proto.ActorSlots
		as.tracks = append(as.tracks, make([][]leg, max(slot+1-len(as.tracks), 0))...)
		as.tracks[slot] = addLeg(as.tracks[slot], leg{ActorUpdate: u, tick: s.Tick, at: as.now})
	}
	for _, track := range as.tracks {
		if n := len(track); n > 0 && track[n-1].Solid && track[n-1].tick != s.Tick {
			as.list.Waiting = append(as.list.Waiting, track[n-1].ActorUpdate)
		}
	}
	return &as.list
}

// Clear forgets the actors, and keeps their kinds.
func (as *Actors) Clear() { as.tracks = nil }

func addLeg(track []leg, next leg) []leg {
	interval := float64(next.Interval)
	lag := lagShare * interval
	if len(track) == 0 || track[0].ID != next.ID {
		next.begins, next.ends, next.fromElsewhere = math.Inf(-1), next.at+lag, true
		return append(track[:0], next)
	}
	last := &track[len(track)-1]
	gap, lagged := next.at-last.at, last.ends-last.at
	lag = max(lagged-lagSlew*gap, min(lag, lagged+lagSlew*gap), interval-headStart)
	// After a rest or a loss it sets out from where it waits, and takes its time.
	next.begins = max(last.ends, next.at-headStart)
	next.ends = max(next.at+lag, next.begins+min(gap, 2*interval)*(1-lagSlew))
	next.fromElsewhere = next.Placings != last.Placings
	old := 0
	for old+1 < len(track) && track[old+1].ends < next.at-keptTicks {
		old++
	}
	return append(slices.Delete(track, 0, old), next)
}

// At appends to dst each actor as it should be drawn at a tick, which is that of [Timeline.Tick].
// With NaN each is at its newest update. It changes nothing.
func (as *Actors) At(tick float64, dst []Actor) []Actor {
	now := math.Inf(1)
	if !math.IsNaN(tick) {
		now = as.now + TicksSince(as.tick, tick)
	}
	for _, track := range as.tracks {
		if len(track) > 0 && int(track[0].Kind) < len(as.Kinds) {
			a := drawActor(track, now)
			a.Kind = as.Kinds[track[0].Kind].Name
			dst = append(dst, a)
		}
	}
	return dst
}

func drawActor(track []leg, now float64) Actor {
	i := len(track) - 1
	for i > 0 && track[i].begins > now {
		i--
	}
	to := &track[i]
	a := Actor{Body: to.Body, Seen: proto.Seen{ID: to.ID, From: to.tick, To: to.tick}, Look: to.Look, Solid: to.Solid}
	if i == 0 || to.fromElsewhere || now >= to.ends {
		return a
	}
	from, f := &track[i-1], (now-to.begins)/(to.ends-to.begins)
	a.X, a.Y, a.Z = lerp(from.X, to.X, f), lerp(from.Y, to.Y, f), lerp(from.Z, to.Z, f)
	a.Yaw, a.Ground = from.Yaw+Arc(from.Yaw, to.Yaw)*f, from.Ground && to.Ground
	a.From, a.Frac, a.Span = from.tick, f, math.Hypot(to.X-from.X, to.Z-from.Z)
	return a
}
