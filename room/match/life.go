package match

import (
	"time"

	"github.com/tinyfps/tinyfps/room"
)

// grace is how long an absent player stays in play, with all that it has and all the risk. It
// covers a cut link and a reloaded page. Anything that made the absent safe at once would be
// a reason to go quiet.
const grace = 5 * time.Second

// Kill ends a player's life, even through a shield, and runs [Config.Die]. It changes no score and announces
// nothing. It does nothing if the player is already dead.
func (m *Match[P]) Kill(w *room.World, p P) {
	member := p.member()
	if !member.alive {
		return
	}
	member.alive, member.shielded, member.Vital = false, false, false
	member.until = After(w, m.cfg.Respawn)
	w.SetOutOfPlay(member.Player, true)
	if m.cfg.Die != nil {
		m.cfg.Die(w, p)
	} else {
		member.freeze(w)
	}
}

// Revive brings a dead player back to life in place, with a shield, and reports whether it did. A player who is
// away stays dead. [Config.Spawn] does not run, so the caller must undo what [Config.Die] did.
func (m *Match[P]) Revive(w *room.World, p P) bool {
	member := p.member()
	if member.alive || member.away || !seated(w, member) {
		return false
	}
	member.alive, member.Vital = true, false
	member.thaw(w)
	m.shield(w, member)
	w.SetOutOfPlay(member.Player, false)
	return true
}

// SpawnDead respawns every dead player who is not away, for example between two waves. It also cancels the waits
// that departed players have left for newcomers.
func (m *Match[P]) SpawnDead(w *room.World) {
	for i := range m.state.debts {
		m.state.debts[i].dead = false
	}
	for p := range m.Players() {
		m.spawn(w, p)
	}
}

// spawn gives a dead player a new life.
func (m *Match[P]) spawn(w *room.World, p P) {
	if !m.Revive(w, p) {
		return
	}
	m.place(w, p.member())
	if m.cfg.Spawn(w, p); m.state.phase == Countdown {
		p.member().freeze(w)
	}
}

func (m *Match[P]) shield(w *room.World, member *Member) {
	member.shielded, member.until = m.cfg.Shield > 0, After(w, m.cfg.Shield)
}

// live is what time does to a player in one tick.
func (m *Match[P]) live(w *room.World, p P) {
	member := p.member()
	absent := w.Absent(member.Player)
	if !absent {
		member.awayAt = After(w, grace)
	}
	switch member.away = member.awayAt.Done(w); {
	case member.away:
		m.Kill(w, p)
		member.until = After(w, m.cfg.Respawn) // Its wait starts when it is back.
	case !member.until.Done(w):
	case member.alive:
		member.shielded = false
	case !absent && (m.cfg.Respawn >= 0 || m.state.phase == Waiting || m.state.phase == Countdown):
		m.spawn(w, p)
	}
}

// seated is false for a player who has left, or who is giving way to a newcomer.
func seated(w *room.World, m *Member) bool { return w.Player(m.ID()) == m.Player }
