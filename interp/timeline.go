package interp

import (
	"math"
	"slices"
	"time"

	"github.com/tinyfps/tinyfps/proto"
)

// This file's JavaScript twin is transport/web/client/net/interp/timeline.js.

// A Timeline turns snapshots into steady motion. The zero value is ready, and
// serves one connection. It is not safe for concurrent use.
//
// The host moves a player once for each input that it receives, so snapshots
// hold uneven numbers of steps. The timeline therefore plays each player back
// by its own ack, about one snapshot interval late plus what the jitter needs.
// It draws through every step that the snapshots give. When a snapshot is late
// it guesses at most one interval ahead, then holds.
type Timeline struct {
	epoch  time.Time
	now    float64 // arrival of the newest snapshot
	tick   uint16  // and its tick
	link   link    // the host's ticks, as they reach us
	clock  hostClock
	tracks []track // in the newest snapshot's order
	cues   []cue
}

// Push adds a snapshot, of which it keeps no reference. A repeated tick is
// ignored, and an earlier one starts the timeline afresh. A player that it does
// not list, or whose position is not finite, vanishes at once, and snaps into
// place when it returns.
func (tl *Timeline) Push(s proto.Snapshot, arrival time.Time) {
	ticks := proto.Diff(s.Tick, tl.tick)
	unheard := ticks
	if !tl.link.started() || ticks < 0 {
		*tl, ticks, unheard = Timeline{epoch: arrival}, 2, 1
	} else if ticks == 0 {
		return
	}
	tl.now = max(tl.now, tl.since(arrival))
	tl.tick = s.Tick
	tl.link.add(tl.now, tl.link.newest+float64(ticks)*tickMs, float64(min(ticks, 2))*tickMs)
	tl.clock.steer(tl.now, &tl.link, s.Compact)

	n, via := 0, s.Via
	stride := max(stepMetres, float64(s.Extras.Fastest)/proto.TickRate)
	for _, p := range s.Players {
		e := entry{Player: p, tick: s.Tick, ticks: ticks, compact: s.Compact, stride: stride}
		if e.via, via = cutVia(via, p.ID); !e.isFinite() {
			continue
		}
		i := tl.find(p.ID)
		if i < n {
			continue // listed twice
		}
		if i == len(tl.tracks) {
			tl.tracks = append(tl.tracks, track{id: p.ID})
		}
		if i != n {
			tl.tracks[n], tl.tracks[i] = tl.tracks[i], tl.tracks[n]
		}
		tl.tracks[n].push(&e, tl.now, &tl.link)
		n++
	}
	tl.tracks = slices.Delete(tl.tracks, n, len(tl.tracks))
	tl.cue(&s, unheard)
}

// Respawn takes a [proto.Respawn]'s id: that player snaps to its place in the
// next snapshot, however near. A leap too long to be run snaps by itself.
func (tl *Timeline) Respawn(id int) {
	if i := tl.find(id); i < len(tl.tracks) {
		tl.tracks[i].respawned = true
	}
}

// find returns the index of a player's track, or the number of tracks.
func (tl *Timeline) find(id int) (i int) {
	for i < len(tl.tracks) && tl.tracks[i].id != id {
		i++
	}
	return i
}

// At appends to dst each player of the newest snapshot, as it should be drawn
// now. It changes nothing, so the path is the same at any frame rate.
func (tl *Timeline) At(now time.Time, dst []Drawn) []Drawn {
	for i := range tl.tracks {
		dst = append(dst, tl.tracks[i].drawn(tl.since(now)))
	}
	return dst
}

// Delay returns how far the drawn players trail what the link at its fastest
// would show, on average, as of the newest snapshot.
func (tl *Timeline) Delay() time.Duration {
	var sum, n float64
	for i := range tl.tracks {
		if t := &tl.tracks[i]; !t.paused() {
			sum += tl.now - t.link.floor - t.clock
			n++
		}
	}
	if n == 0 {
		return duration(tl.link.delay(&stockStyle))
	}
	return duration(sum / n)
}

// Jitter returns how much later than the fastest a snapshot has lately arrived,
// on average.
func (tl *Timeline) Jitter() time.Duration { return duration(tl.link.jitter) }

func (tl *Timeline) since(t time.Time) float64 {
	return float64(t.Sub(tl.epoch)) / float64(time.Millisecond)
}

func duration(ms float64) time.Duration { return time.Duration(ms * float64(time.Millisecond)) }

// Tick returns the moment of the host's that is being drawn, for what moves by
// ticks and not by a player's steps. It counts as snapshots do, but has a fraction
// and may pass either end of their 16 bits by a little. It is NaN before the first
// snapshot.
func (tl *Timeline) Tick(now time.Time) float64 {
	if !tl.link.started() {
		return math.NaN()
	}
	return float64(tl.tick) + (tl.clock.at(tl.since(now))-tl.link.newest)/tickMs
}
