package match

import (
	"slices"

	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/room/internal/seat"
)

// This file is why leaving and joining again gains nothing. Leaving in play counts as a death, and
// the next person to join serves what is left of it. Nothing here tries to recognise a guest: a
// name and an address are easily changed, and a whole school may share one address. So a stranger
// may serve the wait, but only one for each leaver, and never for longer than a death lasts.

// remembered is the most debts, and the most tallies, that a match keeps.
const remembered = 256

// who is the account of a player, or else its name at its address. It is empty for a guest
// who chose no name, since the next guest in its seat is given the same.
func who(p *room.Player) string {
	if id := p.Identity().ID; id != "" {
		return "account " + id
	}
	if p.Name() == seat.DefaultName(p.ID()) {
		return ""
	}
	return p.Addr().String() + " " + p.Name()
}

// remember notes what a person leaves behind. The caller has killed it.
func (m *Match[P]) remember(member *Member) {
	s := &m.state
	d := debt{identity: member.Identity().ID, chatAt: member.chatAt}
	if m.Playing() {
		d.dead, d.until, d.gear = true, member.until, member.AppendGear(nil)
	}
	if key := who(member.Player); m.Playing() && key != "" {
		s.tallies = slices.DeleteFunc(s.tallies, func(t tally) bool { return t.who == key })
		s.tallies = appendRecent(s.tallies, tally{key, member.Score, member.Stats})
	}
	s.debts = appendRecent(s.debts, d)
}

func appendRecent[T any](list []T, v T) []T {
	return append(list[max(len(list)+1-remembered, 0):], v)
}

// debtOf returns the index of the debt that falls to a newcomer, or -1: its account's own, or else
// the oldest that is not certain to be another's.
func (m *Match[P]) debtOf(p *room.Player) int {
	id := p.Identity().ID
	if i := slices.IndexFunc(m.state.debts, func(d debt) bool { return id != "" && d.identity == id }); i >= 0 {
		return i
	}
	return slices.IndexFunc(m.state.debts, func(d debt) bool { return id == "" || d.identity == "" })
}

// inherit makes a newcomer, which has just spawned, take up where a leaver left off.
func (m *Match[P]) inherit(w *room.World, p P) {
	s, member := &m.state, p.member()
	s.debts = slices.DeleteFunc(s.debts, func(d debt) bool { return !m.waits(w, d) && d.chatAt.Done(w) })
	if i := m.debtOf(member.Player); i >= 0 {
		d := s.debts[i]
		if member.chatAt = d.chatAt; m.waits(w, d) {
			_ = w.SetGear(member.Player, d.gear) // Gear from before a deploy may no longer fit.
			m.Kill(w, p)
			member.until = d.until
		}
		// A bot that fills the seat waits too, but the debt stays for the person who takes it back.
		if !member.Bot() {
			s.debts, m.lent = slices.Delete(s.debts, i, i+1), &d
		}
	}
	key := who(member.Player)
	if i := slices.IndexFunc(s.tallies, func(t tally) bool { return t.who == key }); i >= 0 && !member.Bot() {
		member.Score = s.tallies[i].score
		copy(member.Stats, s.tallies[i].stats)
	}
}

func (m *Match[P]) waits(w *room.World, d debt) bool {
	return d.dead && (m.cfg.Respawn < 0 || !d.until.Done(w))
}
