package room

import (
	"slices"

	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/proto"
)

// Handle returns hooks that call f for each game message of one type, decoded with encoding/json. A
// message that does not decode is ignored. A client can send any content, so f must validate it. Add the
// result to a game's hooks with [Compose].
func Handle[T any](messageType string, f func(w *World, p *Player, message T)) Hooks {
	return Hooks{Message: func(w *World, p *Player, m proto.Message) {
		var message T
		if m.Type == messageType && m.Decode(&message) == nil {
			f(w, p, message)
		}
	}}
}

// Compose returns hooks that run the hooks of several sets, in order.
//
// The first Join to return an error refuses the player, and Leave then runs for the earlier sets. A
// player, actor or entity is visible only if every set agrees. A spectator watches live if any set allows
// it.
func Compose(sets ...Hooks) (all Hooks) {
	for _, next := range sets {
		all = all.then(next)
	}
	return all
}

func (h Hooks) then(next Hooks) Hooks {
	return Hooks{
		Join:    h.thenJoin(next.Join),
		Welcome: both3(h.Welcome, next.Welcome),
		Drop:    both2(h.Drop, next.Drop),
		Return:  both2(h.Return, next.Return),
		Leave:   both3(h.Leave, next.Leave),
		Input:   both3(h.Input, next.Input),
		Event: combine(h.Event, next.Event, h.Event == nil, next.Event == nil, func(w *World, p *Player, e physics.Event, aim proto.Aim) {
			h.Event(w, p, e, aim)
			next.Event(w, p, e, aim)
		}),
		Message: both3(h.Message, next.Message),
		Tick:    both1(h.Tick, next.Tick),
		Pit:     both2(h.Pit, next.Pit),
		Visible: bothSee(h.Visible, next.Visible),
		Sees:    bothSee(h.Sees, next.Sees),
		LiveView: combine(h.LiveView, next.LiveView, h.LiveView == nil, next.LiveView == nil, func(w *World, who Identity) bool {
			return h.LiveView(w, who) || next.LiveView(w, who)
		}),
		Drain: both1(h.Drain, next.Drain),
		Close: both2(h.Close, next.Close),
		Save:  both2(h.Save, next.Save),
		Restore: combine(h.Restore, next.Restore, h.Restore == nil, next.Restore == nil, func(w *World, s *Saved) error {
			if err := h.Restore(w, s); err != nil {
				return err
			}
			return next.Restore(w, s)
		}),
		Observe: both1(h.Observe, next.Observe),
		Parts:   slices.Concat(h.Parts, next.Parts),
	}
}

func (h Hooks) thenJoin(next func(*World, *Player) error) func(*World, *Player) error {
	if next == nil {
		return h.Join
	}
	return func(w *World, p *Player) error {
		if h.Join != nil {
			if err := h.Join(w, p); err != nil {
				return err
			}
		}
		err := next(w, p)
		if err != nil && h.Join != nil && h.Leave != nil {
			p.seat.Left = true
			h.Leave(w, p, refusal(err))
		}
		return err
	}
}

// combine returns the one hook that is set, if any, or else the function that runs both.
func combine[F any](first, second F, noFirst, noSecond bool, both F) F {
	switch {
	case noFirst:
		return second
	case noSecond:
		return first
	}
	return both
}

func both1(f, g func(*World)) func(*World) {
	return combine(f, g, f == nil, g == nil, func(w *World) {
		f(w)
		g(w)
	})
}

func both2[A any](f, g func(*World, A)) func(*World, A) {
	return combine(f, g, f == nil, g == nil, func(w *World, a A) {
		f(w, a)
		g(w, a)
	})
}

func both3[B any](f, g func(*World, *Player, B)) func(*World, *Player, B) {
	return combine(f, g, f == nil, g == nil, func(w *World, p *Player, b B) {
		f(w, p, b)
		g(w, p, b)
	})
}

func bothSee[T any](f, g func(*World, *Player, T) bool) func(*World, *Player, T) bool {
	return combine(f, g, f == nil, g == nil, func(w *World, viewer *Player, target T) bool {
		// Both are asked, since a filter may keep track of what it is asked about.
		first, second := f(w, viewer, target), g(w, viewer, target)
		return first && second
	})
}
