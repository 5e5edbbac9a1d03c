// Package rewind provides lag compensation for hitscan shots. A client draws other players and actors slightly in
// the past. A [History] records their positions, and tests each shot against the positions that the shooter saw.
//
// A client cannot claim a position from before [History.Limit] or from before a respawn. A false position is
// clamped to within two steps of the target's real path, which is 20 cm at the stock speed.
package rewind

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"time"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
)

const (
	// guessSteps is how far an honest client guesses ahead when a snapshot is late.
	guessSteps = 2
	stockStep  = physics.RunSpeed / proto.TickRate
)

// A History holds the recent positions of one room's players and actors. The zero value is ready to use. Call its
// methods only inside that room's hooks.
type History struct {
	// Limit is the furthest that a shot can be rewound. Zero means 400 ms, and a negative value turns lag
	// compensation off. Actors can be rewound 3.2 s further, because clients draw distant actors with a longer
	// delay.
	Limit time.Duration `save:"-"`
	// Passes reports whether shots pass through an actor, such as a corpse. If it is nil, shots can hit any actor.
	Passes func(*room.Actor) bool

	tracks map[*room.Player]*track
	// Actors' past is not saved. It is large, and a client that has come back has drawn none of it.
	crowd crowd `save:"-"`
}

// A track is one player's path, since its last respawn.
type track struct {
	respawns int
	newest   uint64      // tick
	path     []level.Vec // its place after each step, oldest first
	footings []footing   // for each place
	ticks    []moment    // consecutive, up to the newest
}

// A moment is a player at the end of a tick.
type moment struct {
	place int // an index into path
	shape proto.Shape
}

// Record stores the position of every player and actor. Call it at the end of the Tick hook, so that it records
// what the tick's snapshot will show.
func (h *History) Record(w *room.World) {
	if h.tracks == nil {
		h.tracks = map[*room.Player]*track{}
	}
	keep := 1 + max(int(cmp.Or(h.Limit, 400*time.Millisecond)/proto.TickDuration), 0)
	if h.Limit >= 0 {
		h.crowd.record(w, keep+actorTicks)
	}
	now := w.Ticks()
	for p := range w.Players() {
		t := h.tracks[p]
		if t == nil {
			t = new(track)
			h.tracks[p] = t
		}
		if t.respawns != p.Respawns() || t.newest+1 != now {
			t.path, t.footings, t.ticks = t.path[:0], t.footings[:0], t.ticks[:0]
		}
		t.add(w.Level(), p)
		t.trim(keep)
		t.respawns, t.newest = p.Respawns(), now
	}
	maps.DeleteFunc(h.tracks, func(_ *room.Player, t *track) bool { return t.newest != now })
}

func (t *track) add(l *level.Level, p *room.Player) {
	t.path = p.AppendSteps(t.path)
	if at := physics.Feet(p.Body()); len(t.path) == 0 || t.path[len(t.path)-1] != at {
		t.path = append(t.path, at)
	}
	for f := footingOf(l, p.State()); len(t.footings) < len(t.path); {
		t.footings = append(t.footings, f)
	}
	t.ticks = append(t.ticks, moment{len(t.path) - 1, p.Body().Shape})
}

// trim forgets all but so many ticks.
func (t *track) trim(keep int) {
	if len(t.ticks) <= keep {
		return
	}
	t.ticks = slices.Delete(t.ticks, 0, len(t.ticks)-keep)
	first := t.ticks[0].place
	t.path, t.footings = slices.Delete(t.path, 0, first), slices.Delete(t.footings, 0, first)
	for i := range t.ticks {
		t.ticks[i].place -= first
	}
}

// bodyOn returns p as a client says that it drew it, in the shape that it had. Whatever the client claims,
// the result is within two of p's steps, which is 20 cm at the stock speed, of
// somewhere that p really was inside the limit and since its last respawn. One who
// rode a lift there is at the lift's height in l. A player that seen leaves out,
// or describes with nonsense, is where it is now.
func (h *History) bodyOn(l *level.Level, p *room.Player, seen []proto.Seen) proto.Body {
	body, t := p.Body(), h.tracks[p]
	i := slices.IndexFunc(seen, func(s proto.Seen) bool { return s.ID == p.ID() })
	if i < 0 || t == nil || t.respawns != p.Respawns() || h.Limit < 0 {
		return body
	}
	s := seen[i]
	from, to := t.at(s.From).place, t.at(s.To).place
	if from > to || !(s.Frac >= 0 && s.Frac <= 2) || math.IsNaN(s.Back) {
		return body
	}
	claimed := lerp(t.path[from], t.path[to], s.Frac)
	if s.Back != 0 {
		from, claimed = 0, t.stepBack(to, s.Back)
	}
	at, step, off := nearest(t.path[from:to+1], claimed)
	slack := guessSteps * max(t.stride(from+step), stockStep)
	at = lerp(at, claimed, slack/max(off, slack))
	body.X, body.Y, body.Z, body.Shape = at.X, at.Y, at.Z, t.at(s.To).shape
	body.Y = t.footings[from+step].carry(l, body)
	return body
}

// stride is the length on the plan of the step that ended at a place.
func (t *track) stride(place int) float64 {
	step := t.path[place].Sub(t.path[max(place-1, 0)])
	return math.Hypot(step.X, step.Z)
}

// at finds the moment of a wire tick, or the nearest that is kept.
func (t *track) at(tick uint16) moment {
	last := len(t.ticks) - 1
	return t.ticks[last-min(max(proto.Diff(uint16(t.newest), tick), 0), last)]
}

// stepBack returns the point of the path that is so many steps before one of its
// places. A negative number goes on along the step that ended there.
func (t *track) stepBack(from int, steps float64) level.Vec {
	if from == 0 {
		return t.path[0]
	}
	at := max(float64(from)-max(steps, -guessSteps), 0)
	i := min(int(at), from-1)
	return lerp(t.path[i], t.path[i+1], at-float64(i))
}

// nearest returns the point of a path that is closest to p, the place that ends its
// step, and how far it is from p.
func nearest(path []level.Vec, p level.Vec) (at level.Vec, end int, distance float64) {
	distance = math.Inf(1)
	for i, a := range path {
		next := min(i+1, len(path)-1)
		b := path[next]
		leg := b.Sub(a)
		q := lerp(a, b, min(max(p.Sub(a).Dot(leg)/max(leg.Dot(leg), 1e-12), 0), 1))
		if d := p.Distance(q); d < distance {
			at, end, distance = q, next, d
		}
	}
	return at, end, distance
}
