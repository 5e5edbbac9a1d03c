package match

import (
	"slices"

	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
)

// Hooks returns the hooks that run the match. Pass them to [room.Compose] before the game's own hooks, so that
// [Match.Of] works in the game's Join hook. When the server drains, a room that is not saved finishes its round and
// then closes.
func (m *Match[P]) Hooks() room.Hooks {
	return room.Compose(room.Handle("match.say", m.say), room.Hooks{
		Join: m.join, Welcome: m.welcome, Leave: m.leave, Tick: m.tick,
		Drain: func(*room.World) { m.draining = true },
		Parts: []room.Part{{Save: m.save, Restore: m.restore}},
	})
}

func (m *Match[P]) join(w *room.World, player *room.Player) error {
	s, p := &m.state, m.newPlayer()
	member := p.member()
	member.Player, member.awayAt = player, After(w, grace)
	member.resetTally(len(m.cfg.Columns))
	m.enlist(w, member, m.teamFor(w, player.Bot()))
	s.players, s.byHandle[player], m.owed = append(s.players, p), p, nil
	if s.round == 0 {
		m.nextRound(w)
	} else {
		m.spawn(w, p)
	}
	m.inherit(w, p)
	m.report(w)
	return nil
}

func (m *Match[P]) welcome(_ *room.World, player *room.Player, _ func(string, any)) {
	if player != nil {
		m.Of(player).member().welcomed = true
	}
}

// leave publishes at once: the next to join may take the id, and no tick follows the last leave.
func (m *Match[P]) leave(w *room.World, player *room.Player, _ proto.Reason) {
	s, p := &m.state, m.Of(player)
	m.Kill(w, p)
	switch {
	case player.Bot():
	case p.member().welcomed:
		m.remember(w, p.member())
	case m.owed != nil:
		s.debts, m.owed = m.owed, nil
	}
	s.players = slices.DeleteFunc(s.players, func(other P) bool { return other == p })
	if delete(s.byHandle, player); len(s.players) == 0 {
		m.reset()
	} else if s.result != nil {
		if i := slices.IndexFunc(s.result.Players, func(r row) bool { return r.ID == player.ID() }); i >= 0 {
			s.result.Players[i].ID = -1
		}
	}
	m.report(w)
}

func (m *Match[P]) tick(w *room.World) {
	m.advance(w)
	m.balanceBots(w)
	for p := range m.Players() {
		m.live(w, p)
	}
	m.report(w)
}

// report passes the standings on to the room and its clients.
func (m *Match[P]) report(w *room.World) {
	ranked := m.ranking()
	m.weighBots(w, ranked)
	m.publish(w, ranked)
}
