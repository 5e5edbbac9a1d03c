package room

import (
	"slices"

	"github.com/tinyfps/tinyfps/proto"
)

// This file is how a restored room waits for its players.

const (
	// stragglerTicks is how long the first who is back waits for the others.
	stragglerTicks = proto.TickRate
	// desertedTicks is how long the room waits for the first. Our clients are back in a second or two.
	desertedTicks = 120 * proto.TickRate
	// pausedInterval is the ticks between two wake-ups until then.
	pausedInterval = proto.TickRate / 4
)

// wait lets some ticks' time pass in a pause.
func (w *World) wait(ticks int) {
	w.pause.waited += ticks
	w.changed = w.changed || w.pause.someone && w.pause.waited >= stragglerTicks || w.pause.waited >= desertedTicks
}

// reviewPause ends each call in a pause. It reports whether the timer must start afresh.
func (w *World) reviewPause() bool {
	first := !w.pause.someone && slices.ContainsFunc(w.players, func(p *Player) bool { return p.peer != nil && !p.Bot() })
	if first {
		*w.pause = pause{someone: true}
	}
	// Until someone is back, held seats are waited for too: a proxy may have stopped just before the server.
	expected := func(p *Player) bool { return p.seat.Token.Exists() && (p.seat.Awaited || !w.pause.someone) }
	switch missing := slices.ContainsFunc(w.players, expected); {
	case !missing, w.pause.someone && w.pause.waited >= stragglerTicks:
		w.endPause(proto.Dropped)
	case w.pause.waited >= desertedTicks:
		for _, p := range w.players {
			p.seat.Awaited = p.seat.Awaited || p.seat.Held() // so that all leave now
		}
		w.endPause(proto.Normal)
	}
	return first || w.pause == nil
}

// endPause treats those who are not back as if their connections had just ended for a reason.
func (w *World) endPause(reason proto.Reason) {
	w.pause = nil
	for _, p := range slices.Clone(w.players) {
		if p.seat.Awaited && !p.seat.Left {
			p.seat.Awaited = false
			w.holdOrFree(p, reason)
		}
	}
}
