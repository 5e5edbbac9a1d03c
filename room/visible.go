package room

// This file decides who is told of the things that are no players.

// Sees reports whether a viewer receives an actor or an entity. It asks [Hooks.Sees], or else the function
// from [World.SetSight]. With neither, it returns true. For a spectator, viewer is nil.
func (w *World) Sees(viewer *Player, t *Thing) bool {
	sees := w.enter().sight(viewer)
	return sees == nil || sees(w, viewer, t)
}

// SetSight sets the function that the room uses if [Hooks.Sees] is nil. Package sight calls it, so that a
// game which filters players also filters actors and entities.
func (w *World) SetSight(sees func(w *World, viewer *Player, t *Thing) bool) {
	w.enter().defaultSees = sees
}

// hidesThings reports whether any actor or entity could be hidden from anyone.
func (w *World) hidesThings() bool {
	return w.cfg.Hooks.Visible != nil || w.cfg.Hooks.Sees != nil || w.defaultSees != nil
}

// sight returns what decides which things a viewer is told of, or nil for all. It must run as a hook.
func (w *World) sight(viewer *Player) func(*World, *Player, *Thing) bool {
	h := &w.cfg.Hooks
	if h.Sees != nil {
		return h.Sees
	}
	if h.Visible != nil && viewer != nil && !w.sightSought {
		// With one player there is no pair to ask about, and a filter would never hear of the room.
		w.sightSought = true
		h.Visible(w, viewer, viewer)
	}
	return w.defaultSees
}

// askSees says which of some things a viewer is told of, or nil for all. The answer holds until the
// next call. Check w.failed afterwards.
func (w *World) askSees(viewer *Player, things []Thing) []bool {
	if len(things) == 0 || !w.hidesThings() {
		return nil
	}
	var shown []bool
	w.hook("Sees", func() {
		sees := w.sight(viewer)
		if sees == nil {
			return
		}
		shown = w.shownThings[:0]
		for i := range things {
			shown = append(shown, sees(w, viewer, &things[i]))
		}
		w.shownThings = shown
	})
	return shown
}

// AppendGear appends the player's encoded gear, or nothing in a room without rules. It is for packages
// that do not know the gear's type. A game uses [Gear].
func (p *Player) AppendGear(dst []byte) []byte {
	if p.actor.Gear.Value() == nil {
		return dst
	}
	return p.actor.Gear.Append(dst)
}
