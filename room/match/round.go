package match

import (
	"bytes"

	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
)

// advance moves on to the next phase, if it is time to.
func (m *Match[P]) advance(w *room.World) {
	s := &m.state
	due := s.ends != 0 && s.ends.Done(w)
	switch {
	case m.draining && (s.phase == Waiting || s.phase == Countdown || s.phase == Results && due):
		w.Room().Close(proto.GoingAway) // Clients come back, to the next host.
	case s.outdated && s.phase == Results:
		m.nextRound(w)
	case s.outdated && s.phase == Play:
		m.Announce(w, "The game was updated, so the round starts again")
		m.layOut(w)
	case s.outdated, s.phase == Waiting && m.enoughPlayers(), s.phase == Countdown && !m.enoughPlayers():
		m.layOut(w)
	case !due:
	case s.phase == Countdown:
		m.play(w)
	case s.phase == Play:
		m.End(w, "")
	case s.phase == Results:
		m.nextRound(w)
	}
}

func (m *Match[P]) enoughPlayers() bool { return len(m.state.players) >= m.cfg.MinPlayers }

func (m *Match[P]) nextRound(w *room.World) {
	s := &m.state
	if s.round++; len(m.cfg.Maps) > 0 {
		if s.round > 1 {
			s.mapAt = (s.mapAt + 1) % len(m.cfg.Maps)
		}
		m.loadMap(w)
	}
	m.layOut(w)
}

func (m *Match[P]) loadMap(w *room.World) {
	for p := range m.Players() {
		if member := p.member(); member.motion != nil { // What it would get back is the old map's.
			member.thaw(w)
			defer member.freeze(w)
		}
	}
	// A new room that is on the map already need not send it twice.
	if l := m.cfg.Maps[m.state.mapAt].Level; m.state.used || !bytes.Equal(l.Message(), w.Level().Message()) {
		w.SetLevel(l)
	}
	m.state.used = true
}

// layOut starts the round afresh, in its first phase.
func (m *Match[P]) layOut(w *room.World) {
	s := &m.state
	s.result, s.tallies, s.scores = nil, nil, make([]int, len(m.cfg.Teams))
	s.outdated = false
	switch {
	case !m.enoughPlayers():
		m.enter(Waiting, 0)
	case m.cfg.Countdown > 0:
		m.enter(Countdown, After(w, m.cfg.Countdown))
	default:
		m.play(w)
	}
	m.balancePeople(w)
	m.cfg.Start(w)
	for p := range m.Players() {
		p.member().resetTally(len(m.cfg.Columns))
		p.member().alive = false // so that nobody's old place sways the choice of spawns
	}
	m.SpawnDead(w)
}

func (m *Match[P]) play(w *room.World) {
	var ends Timer
	if m.cfg.Round > 0 {
		ends = After(w, m.cfg.Round)
	}
	m.enter(Play, ends)
	for p := range m.Players() {
		if p.member().alive {
			p.member().thaw(w)
			m.shield(w, p.member())
		}
	}
}

// reset leaves the match of an empty room for the next player to start.
func (m *Match[P]) reset() {
	s := &m.state
	s.round, s.mapAt, s.result = 0, 0, nil
	clear(s.scores)
	m.enter(Waiting, 0)
}
