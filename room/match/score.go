package match

import (
	"cmp"
	"slices"

	"github.com/tinyfps/tinyfps/room"
)

// Award adds points, which may be negative, to the scores of a player and its team. It ends the round if the goal
// is reached. Outside [Play] it does nothing.
func (m *Match[P]) Award(w *room.World, p P, points int) {
	if !m.Playing() {
		return
	}
	member := p.member()
	if member.Score += points; member.team != NoTeam {
		m.AwardTeam(w, member.team, points)
	} else {
		m.endAtGoal(w, member.Score)
	}
}

// AwardTeam is like [Match.Award], but adds only to a team's score.
func (m *Match[P]) AwardTeam(w *room.World, team, points int) {
	if m.Playing() {
		m.state.scores[team] += points
		m.endAtGoal(w, m.state.scores[team])
	}
}

// TeamScore returns a team's score in this round.
func (m *Match[P]) TeamScore(team int) int { return m.state.scores[team] }

func (m *Match[P]) endAtGoal(w *room.World, score int) {
	if m.cfg.Goal > 0 && score >= m.cfg.Goal {
		m.End(w, "")
	}
}

// End ends the round, and shows its result under a title. An empty title is replaced by one that names the winner.
// Outside [Play] it does nothing.
func (m *Match[P]) End(w *room.World, title string) {
	if m.Playing() {
		ranked := m.ranking()
		m.state.result = &result{cmp.Or(title, m.verdict(ranked)), rowsOf(ranked)}
		m.enter(Results, After(w, m.cfg.Results))
	}
}

func (m *Match[P]) enter(phase Phase, ends Timer) {
	m.state.phase, m.state.ends, m.told.fresh = phase, ends, false
}

func (m *Match[P]) verdict(ranked []P) string {
	scores := m.state.scores
	switch {
	case len(scores) > 1:
		best := slices.Index(scores, slices.Max(scores))
		if !slices.Contains(scores[best+1:], scores[best]) {
			return m.cfg.Teams[best].Name + " wins"
		}
	case len(scores) == 1 || len(ranked) == 0:
		return "Round over"
	case len(ranked) == 1 || m.compare(ranked[0], ranked[1]) != 0:
		return ranked[0].member().Name() + " wins"
	}
	return "Draw"
}

// ranking returns the players, best first. The result is valid until the next call.
func (m *Match[P]) ranking() []P {
	m.ranked = append(m.ranked[:0], m.state.players...)
	slices.SortStableFunc(m.ranked, m.compare)
	return m.ranked
}

func (m *Match[P]) compare(a, b P) int {
	return cmp.Or(cmp.Compare(b.member().Score, a.member().Score), m.cfg.Tiebreak(a, b))
}
