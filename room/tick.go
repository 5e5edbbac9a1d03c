package room

import (
	"slices"

	"github.com/tinyfps/tinyfps/proto"
)

var viewOverflowed = proto.Reason{Code: proto.Reconnect.Code, Text: "the spectator delay buffer overflowed"}

// elapse lets some ticks of real time pass. They advance the game, unless the room is paused.
func (w *World) elapse(ticks int) {
	if w.pause != nil {
		w.wait(ticks)
	} else {
		w.advance(ticks)
	}
}

// advance runs some ticks, then sends one snapshot if any of them called for it.
func (w *World) advance(ticks int) {
	due, late := false, ticks-w.interval()
	w.changed = w.seats.Line.Age(ticks) || w.changed
	for _, p := range w.players {
		p.seat.Bank.Credit = 0
	}
	for n := 0; n < ticks && len(w.players) > 0 && !w.failed; n++ {
		w.tick(late)
		due = due || w.sim.Tick%uint64(w.interval()) == 0
	}
	for _, p := range w.players {
		w.flushBank(p)
	}
	if due {
		w.tellSnapshot()
	}
	if !w.failed && !w.feed.Advance(ticks) {
		w.restartDelayedView()
	}
}

// interval is the number of ticks between snapshots.
func (w *World) interval() int {
	if len(w.players) <= 2 && !w.cfg.StockRate {
		return 1
	}
	return 2
}

func (w *World) tick(late int) {
	w.sim.BeginTick()
	for _, p := range w.players {
		w.refillBank(p, late)
		w.sim.KeepUp(&p.actor, p.seat.Bank.Credit, w.cfg.InputBank)
		w.afterSteps(p)
	}
	for i := len(w.players) - 1; i >= 0; i-- {
		if p := w.players[i]; p.seat.Expired(w.sim.Tick) {
			w.unseat(p, p.seat.Expiry)
		}
	}
	w.sim.StepNPCs()
	w.timeIdlers()
	w.emptyPits()
	if h := w.cfg.Hooks.Observe; h != nil && len(w.players) > 0 {
		w.hook("Observe", func() { h(w) })
	}
	if h := w.cfg.Hooks.Tick; h != nil && len(w.players) > 0 {
		w.hook("Tick", func() { h(w) })
	}
	w.sim.EndTick()
	w.finishKicks()
}

// emptyPits deals with the players who stand on a floor that kills.
func (w *World) emptyPits() {
	for _, p := range w.players {
		switch h := w.cfg.Hooks.Pit; {
		case !w.sim.InPit(&p.actor):
		case h != nil:
			w.hook("Pit", func() { h(w, p) })
		default:
			w.sim.Rescue(&p.actor)
			w.tellEvents()
		}
	}
}

// timeIdlers lets one tick pass for those who are not playing.
func (w *World) timeIdlers() {
	for _, p := range w.players {
		if p.seat.Bot {
			continue
		}
		s, motion := &p.seat, &p.actor.Motion
		s.Age(motion.Run == 0 && *motion == motion.Frozen())
		if s.Warn(s.NearlyIdle() && w.seats.FullOfPeople()) {
			w.tell(p, proto.Idle{Seconds: s.Warning()})
		}
		w.changed = w.changed || p.idle != s.Idle()
	}
	w.changed = w.changed || w.seats.NextInLine() != nil
}

// restartDelayedView has the spectators connect again, as it would a client too slow
// for the game's messages. They then start from a whole state, with no gap in it.
func (w *World) restartDelayedView() {
	w.cfg.Logger.Warn("the game broadcasts more than the spectator delay buffer can hold, so spectators must reconnect; use World.Publish for large states")
	for _, p := range slices.Clone(w.peers) {
		if p.viewer.Delayed() {
			w.disconnect(p, viewOverflowed)
		}
	}
}
