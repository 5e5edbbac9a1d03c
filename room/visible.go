package room

// This file decides who is told of the things that are no players.

// Sees reports whether a viewer is told of an actor or an entity, by [Hooks.Sees] or else by
// what [World.SetSight] was given. With neither it is told of all. A spectator is nil.
func (w *World) Sees(viewer *Player, t *Thing) bool {
	sees := w.enter().sight(viewer)
	return sees == nil || sees(w, viewer, t)
}

// SetSight gives the room a function that stands in for a nil [Hooks.Sees]. Package sight calls
// it from its Visible, so that a game which hides players hides everything else too.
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

// AppendGear appends the player's encoded gear, from which package sight learns what it can do.
// In a room without rules that is nothing. A game uses [Gear].
func (p *Player) AppendGear(dst []byte) []byte {
	if p.actor.Gear.Value() == nil {
		return dst
	}
	return p.actor.Gear.Append(dst)
}
