package room

// maxReplay is the most ticks that one wake-up makes up for.
const maxReplay = 20

// advance runs some ticks, then sends one snapshot if any of them called for it.
func (r *rules) advance(ticks int) {
	due, late := false, ticks-r.interval()
	passed := ticks
	r.agePlaces(ticks)
	for _, p := range r.players {
		p.credit = 0
	}
	for ; ticks > 0 && len(r.players) > 0 && !r.game.failed; ticks-- {
		r.tick++
		r.movers.SetTick(r.cfg.Level, float64(r.tick))
		r.pace.age(r.tick)
		for _, p := range r.players {
			r.refill(p, late)
			r.keepUp(p)
		}
		r.expireHolds()
		r.timeIdlers()
		if h := r.cfg.Hooks.Tick; h != nil && len(r.players) > 0 {
			r.hook("Tick", func() { h(&r.game.world) })
		}
		for _, p := range r.players {
			p.trail.ticked = p.trail.steps
		}
		r.finishKicks()
		due = due || r.tick%uint64(r.interval()) == 0
	}
	for _, p := range r.players {
		r.clearParked(p)
	}
	if due {
		r.broadcastSnapshot()
	}
	r.advanceDelayedView(passed)
}

// interval is the number of ticks between snapshots.
func (r *rules) interval() int {
	if len(r.players) <= 2 && !r.cfg.StockRate {
		return 1
	}
	return 2
}
