package interp

import (
	"math"
	"slices"

	"github.com/tinyfps/tinyfps/proto"
)

// This file's JavaScript twin is transport/web/client/net/actors/actors.js.

const (
	// An actor is drawn later than the players by lagShare of the interval that the server has
	// promised, so that its next update comes in time. That lag may change by lagSlew of the
	// time that passes, which is then all that its speed is out by.
	lagShare, lagSlew = 1.25, 0.15
	// headStart is how many ticks the drawing is behind a snapshot that has just come.
	headStart = 1
	// keptTicks is how far behind the newest snapshot the drawing may be.
	keptTicks = 30
)

// Actors interpolates actors between their updates. Each actor is drawn on the straight line between two
// updates, with a delay of 1.25 times the interval that the server announces for it. The zero value is
// ready, and serves one connection. It is not safe for concurrent use.
type Actors struct {
	// Kinds is the server's latest list of kinds. Set it whenever a [proto.Kinds] message arrives.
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
	// Span is the horizontal distance between those two updates, in metres.
	Span  float64
	Kind  string
	Look  uint16
	Solid bool
}

// Push adds a snapshot, and keeps no reference to it. It returns the snapshot's actor list, which is valid
// until the next call. An actor that is not present disappears at once. All actors disappear after a
// repeated or earlier tick, or after a gap in which a slot could have been reused.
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

// At appends to dst each actor as it should be drawn at a tick from [Timeline.Tick]. If tick is NaN, each
// actor is at its newest update. At has no side effects.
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
