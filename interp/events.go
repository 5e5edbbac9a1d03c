package interp

import (
	"slices"
	"time"

	"github.com/tinyfps/tinyfps/proto"
)

// This file's JavaScript twin is transport/web/client/net/interp/events.js.

// staleMs is how long an event waits to be taken. Any later, it would only confuse.
const staleMs = 1000

// An Event is an event of a game's rules, with its player's body as it is drawn at that moment.
type Event struct {
	proto.Event
	Body proto.Body
}

// A cue is an event that waits for its player to be drawn at the step that emitted it.
type cue struct {
	Event
	at      float64 // on that player's clock
	arrival float64
}

// cue takes the events of a snapshot that has just been pushed, so many ticks after the last.
func (tl *Timeline) cue(s *proto.Snapshot, ticks int) {
	tl.cues = slices.DeleteFunc(tl.cues, func(c cue) bool { return tl.now-c.arrival > staleMs })
	for e := range s.Extras.NewEvents(ticks) {
		if i := tl.find(e.ID); i < len(tl.tracks) {
			t := &tl.tracks[i]
			back := uint8(t.ack) - e.Ack
			at := t.newest().At - float64(back)*tickMs
			// A track counts fewer steps than a burst of inputs had, which must not let an event pass an earlier one.
			for _, earlier := range slices.Backward(tl.cues) {
				if earlier.ID == e.ID {
					at = max(at, earlier.at)
					break
				}
			}
			tl.cues = append(tl.cues, cue{Event{e, t.drawn(tl.now).Body}, at, tl.now})
		}
	}
}

// Events appends to dst the events of a game's rules that are due. Each event is returned once, and one
// player's events are in order. An event is due when its player is drawn at the step that emitted it, or
// is no longer drawn.
func (tl *Timeline) Events(now time.Time, dst []Event) []Event {
	const rounding = 0.001
	tl.cues = slices.DeleteFunc(tl.cues, func(c cue) bool {
		if i := tl.find(c.ID); i < len(tl.tracks) {
			t := &tl.tracks[i]
			if t.clockAt(tl.since(now)) < min(c.at, t.newest().At)-rounding {
				return false
			}
			c.Body = t.drawn(tl.since(now)).Body
		}
		dst = append(dst, c.Event)
		return true
	})
	return dst
}
