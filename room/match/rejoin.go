package match

import (
	"slices"
	"strconv"
	"strings"

	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/room/internal/seat"
)

// This file ensures that leaving and rejoining gains nothing. Leaving during play counts as a death. A person
// who is recognised on returning always serves the rest of that wait. A guest can avoid recognition with a new
// name or address, so the next person to join serves the wait too. That may be an honest newcomer, but only one
// for each leaver, and never for longer than a death lasts. An address alone never identifies anyone, since a
// whole school may share one.

// remembered is the most debts, and the most tallies, that a match keeps.
const remembered = 256

// who is a person's account, or else a guest's name and address. It is empty if the name does not identify
// the guest: the room chose the name, or two guests share it.
func (m *Member) who() string {
	switch {
	case m.Identity().ID != "":
		return "account " + m.Identity().ID
	case m.Bot() || m.namesake || m.Name() == seat.DefaultName(m.ID()):
		return ""
	}
	return m.Addr().String() + " " + m.Name()
}

// markNamesakes looks for a player at the newcomer's address whose name made the room number the newcomer's.
func (m *Match[P]) markNamesakes(newcomer *Member) {
	for p := range m.Players() {
		other := p.member()
		suffix, found := strings.CutPrefix(newcomer.Name(), other.Name()+" ")
		if _, err := strconv.Atoi(suffix); found && err == nil && other.Addr() == newcomer.Addr() {
			other.namesake, newcomer.namesake = true, true
		}
	}
}

// remember notes what a person leaves behind. The caller has killed it.
func (m *Match[P]) remember(w *room.World, member *Member) {
	s := &m.state
	d := debt{identity: member.Identity().ID, who: member.who(), chatAt: member.chatAt}
	if m.Playing() {
		d.dead, d.until, d.gear = true, member.until, member.AppendGear(nil)
		if member.away { // Its time out of play counts toward the wait.
			d.until = member.awayAt + After(w, m.cfg.Respawn) - After(w, 0)
		}
	}
	if m.Playing() && d.who != "" {
		s.tallies = slices.DeleteFunc(s.tallies, func(t tally) bool { return t.who == d.who })
		s.tallies = appendRecent(s.tallies, tally{d.who, member.Score, member.Stats})
	}
	s.debts = appendRecent(s.debts, d)
}

func appendRecent[T any](list []T, v T) []T {
	return append(list[max(len(list)+1-remembered, 0):], v)
}

// debtOf returns the index of the debt that falls to a newcomer, or -1. That is the newcomer's own, or else the
// oldest that nobody has served and that is not certain to be another account's.
func (m *Match[P]) debtOf(newcomer *Member) (i int, own bool) {
	id, who := newcomer.Identity().ID, newcomer.who()
	if i := slices.IndexFunc(m.state.debts, func(d debt) bool { return who != "" && d.who == who }); i >= 0 {
		return i, true
	}
	return slices.IndexFunc(m.state.debts, func(d debt) bool { return !d.served && (id == "" || d.identity == "") }), false
}

// inherit makes a newcomer, which has just spawned, take up where a leaver left off.
func (m *Match[P]) inherit(w *room.World, p P) {
	s, member := &m.state, p.member()
	m.markNamesakes(member)
	s.debts = slices.DeleteFunc(s.debts, func(d debt) bool { return !m.waits(w, d) && d.chatAt.Done(w) })
	if i, own := m.debtOf(member); i >= 0 {
		d := s.debts[i]
		if member.chatAt = d.chatAt; m.waits(w, d) {
			_ = w.SetGear(member.Player, d.gear) // Gear from before a deploy may no longer fit.
			m.Kill(w, p)
			member.until = d.until
		}
		// A bot that fills the seat waits too, but the debt stays for the person who takes it back.
		if !member.Bot() {
			m.owed = slices.Clone(s.debts)
			if s.debts[i].served = true; own || d.who == "" {
				s.debts = slices.Delete(s.debts, i, i+1)
			}
		}
	}
	who := member.who()
	if i := slices.IndexFunc(s.tallies, func(t tally) bool { return t.who == who }); i >= 0 {
		member.Score = s.tallies[i].score
		copy(member.Stats, s.tallies[i].stats)
	}
}

func (m *Match[P]) waits(w *room.World, d debt) bool {
	return d.dead && (m.cfg.Respawn < 0 || !d.until.Done(w))
}
