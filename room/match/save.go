package match

import (
	"slices"

	"github.com/tinyfps/tinyfps/room"
)

// The match itself is what is saved, so a game's pointer to it leads to the same match again.
const savedAs = "match"

func (m *Match[P]) save(_ *room.World, s *room.Saver) {
	m.names = m.cfg.names(m.state.mapAt)
	s.Put(savedAs, m)
}

// restore fits a saved match to this build's config.
func (m *Match[P]) restore(w *room.World, saved *room.Saved) error {
	if err := saved.Get(savedAs, m); err != nil {
		return err
	}
	s, maps := &m.state, m.cfg.Maps
	if s.mapAt >= len(maps) || maps[s.mapAt].Name != m.names.level {
		s.mapAt = max(slices.IndexFunc(maps, func(other Map) bool { return other.Name == m.names.level }), 0)
	}
	if len(maps) > 0 {
		saved.UseLevel(maps[s.mapAt].Level)
	}
	sameTeams := slices.Equal(m.names.teams, m.cfg.names(s.mapAt).teams)
	m.restoreTeams(w, sameTeams)
	m.restoreColumns()
	// The round must wait for a tick to start again, since the game's own state is restored after this.
	s.outdated = s.outdated || !sameTeams || saved.LevelChanged()
	return nil
}

func (m *Match[P]) restoreTeams(w *room.World, same bool) {
	if !same {
		m.state.scores, m.state.result = make([]int, len(m.cfg.Teams)), nil
		for p := range m.Players() {
			if p.member().team != NoTeam {
				_ = w.SetColor(p.member().Player, "") // That is its own, and no error.
			}
			p.member().team = NoTeam
		}
	}
	for p := range m.Players() {
		member := p.member()
		if !same {
			member.team = m.teamFor(w, member.Bot())
		}
		m.enlist(w, member, member.team) // The team's colour may have changed.
	}
}

// restoreColumns moves each number to the column that now has its name.
func (m *Match[P]) restoreColumns() {
	if slices.Equal(m.names.columns, m.cfg.Columns) {
		return
	}
	move := func(stats *[]int) {
		moved := make([]int, len(m.cfg.Columns))
		for i, name := range m.cfg.Columns {
			if was := slices.Index(m.names.columns, name); was >= 0 && was < len(*stats) {
				moved[i] = (*stats)[was]
			}
		}
		*stats = moved
	}
	s := &m.state
	for p := range m.Players() {
		move(&p.member().Stats)
	}
	for i := range s.tallies {
		move(&s.tallies[i].stats)
	}
	if s.result != nil {
		for i := range s.result.Players {
			move(&s.result.Players[i].Stats)
		}
	}
}
