package interp

import (
	"math"
	"slices"
	"time"

	"github.com/tinyfps/tinyfps/proto"
)

// This file's JavaScript twin is transport/web/client/net/interp/timeline.js.

// A Timeline interpolates other players between snapshots. The zero value is ready, and serves one
// connection. It is not safe for concurrent use.
//
// The server moves a player once for each input that it receives, so snapshots contain uneven numbers of
// steps. The timeline therefore plays each player back by that player's ack, through every step that the
// snapshots give. The delay is about one snapshot interval, plus a margin for the mean jitter of the last
// 6 s. Stalls of more than 150 ms do not count as jitter. Playback runs up to 30% faster, or 10% slower,
// to reach that delay.
//
// When a snapshot is late, the timeline extrapolates for at most one interval and then waits. A player who
// sends no input for 400 ms is drawn exactly where the server has it. If an ack runs backward, leaps, or
// stands still while the body moves, the step is timed by tick instead. No player is drawn more than 250
// ms later than timing by tick would draw it.
type Timeline struct {
	epoch  time.Time
	now    float64 // arrival of the newest snapshot
	tick   uint16  // and its tick
	link   link    // the server's ticks, as they reach us
	clock  hostClock
	tracks []track // in the newest snapshot's order
	cues   []cue
}

// Push adds a snapshot, and keeps no reference to it. A repeated tick is ignored, and an earlier tick
// resets the timeline. A player who is not listed, or whose position is not finite, disappears at once,
// and reappears without interpolation.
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

// Respawn handles a [proto.Respawn]: the player with this id snaps to its position in the next snapshot,
// however near that is. A move that is too long to be a run snaps without this call.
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

// At appends to dst each player of the newest snapshot, as it should be drawn now. It has no side effects,
// so the path is the same at any frame rate.
func (tl *Timeline) At(now time.Time, dst []Drawn) []Drawn {
	for i := range tl.tracks {
		dst = append(dst, tl.tracks[i].drawn(tl.since(now)))
	}
	return dst
}

// Delay returns the mean interpolation delay as of the newest snapshot, on top of the connection's lowest
// latency.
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

// Jitter returns the recent mean delay of snapshots, on top of the connection's lowest latency.
func (tl *Timeline) Jitter() time.Duration { return duration(tl.link.jitter) }

func (tl *Timeline) since(t time.Time) float64 {
	return float64(t.Sub(tl.epoch)) / float64(time.Millisecond)
}

func duration(ms float64) time.Duration { return time.Duration(ms * float64(time.Millisecond)) }

// Tick returns the server tick that is being drawn, for objects that move by ticks rather than by a
// player's steps. It counts like the ticks of snapshots, but has a fraction, and may be slightly outside
// the 16-bit range. It is NaN before the first snapshot.
func (tl *Timeline) Tick(now time.Time) float64 {
	if !tl.link.started() {
		return math.NaN()
	}
	return float64(tl.tick) + (tl.clock.at(tl.since(now))-tl.link.newest)/tickMs
}
