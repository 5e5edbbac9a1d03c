package sight

// This file finds players their views.

const (
	// looseTicks is how long after a view was made for a player a loose one will do for it.
	looseTicks = 60
	// wantTicks is how long a player keeps its views after it last needed them.
	wantTicks = 120
	// A gallery has room for some views, and more for each player.
	spareViews, viewsEach = 64, 6
)

// takeTurnsToLook brings the views of those who want them up to date. Whoever the budget left without one goes first next time.
func (f *Filter) takeTurnsToLook() {
	for _, s := range f.players {
		if f.tick >= s.viewsUntil {
			s.views, s.viewsOf = [len(s.views)]*view{}, 0
		}
		for _, v := range s.views {
			if v != nil {
				v.used = f.tick
			}
		}
	}
	first := f.nextToLook
	for i := range f.players {
		i = (first + i) % len(f.players)
		if f.budget.sweeps > 0 {
			f.nextToLook = i + 1
		}
		if s := f.players[i]; f.tick < s.viewsUntil {
			f.lookAround(s)
		}
	}
}

// wantViews gives a player views from now on, for a while.
func (f *Filter) wantViews(s *subject) {
	if s.viewsUntil = f.tick + wantTicks; s.viewsOf != s.leashSerial {
		f.lookAround(s)
	}
}

// lookAround finds a player views that fit its leash and its arrivals, and makes them if it must and may.
func (f *Filter) lookAround(s *subject) {
	least := snug
	if f.tick < s.snugAfter {
		least = loose
	}
	if s.viewsOf == s.leashSerial && (s.viewsFit >= least || f.budget.sweeps <= 0) {
		return
	}
	s.viewsOf, s.viewsFit = s.leashSerial, snug
	needed := 1 + min(len(s.exits), maxExits)
	clear(s.views[needed:])
	for i := range needed {
		from := &s.leash
		if i > 0 {
			from = &s.arrivals[i-1]
		}
		if len(from.pieces) == 0 {
			s.views[i] = nil
			continue
		}
		v, fit := f.gallery.best(&f.terrain, from, s.views[i])
		if fit < least && f.budget.sweeps > 0 {
			v, fit = f.gallery.blank(spareViews+viewsEach*len(f.players), f.tick), snug
			f.sweep.look(&f.terrain, from, f.abilities.shortest, v)
			f.budget.sweeps -= account(f.sweep.work)
			s.snugAfter = f.tick + looseTicks
		}
		if s.views[i], s.viewsFit = v, min(s.viewsFit, fit); v != nil {
			v.used = f.tick
		}
	}
}
