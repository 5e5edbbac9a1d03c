package match

import (
	"cmp"
	"slices"

	"github.com/tinyfps/tinyfps/room"
)

// Allies reports whether two players are on the same team. It can be used as the Allies of a sight.Filter.
func (m *Match[P]) Allies(a, b *room.Player) bool {
	var nobody P
	p, q := m.Of(a), m.Of(b)
	return p != nobody && q != nobody && p.member().team != NoTeam && p.member().team == q.member().team
}

// headcount returns each team's players, and how many of those are people. The results are valid
// until the next call.
func (m *Match[P]) headcount(w *room.World) (all, people []int) {
	all, people = m.all, m.people
	clear(all)
	clear(people)
	for player := range w.Players() { // which leaves out a bot that is giving way
		if p, known := m.state.byHandle[player]; known && p.member().team != NoTeam {
			if all[p.member().team]++; !player.Bot() {
				people[p.member().team]++
			}
		}
	}
	return all, people
}

// teamFor shares people out evenly, and leaves bots to make up the numbers. Between teams that
// are even it picks the one that is behind, so nobody can rejoin to be with the winners.
func (m *Match[P]) teamFor(w *room.World, bot bool) int {
	if len(m.cfg.Teams) == 0 {
		return NoTeam
	}
	all, people := m.headcount(w)
	if bot {
		people = all
	}
	best, scores := 0, m.state.scores
	for t := range all {
		if cmp.Or(people[t]-people[best], all[t]-all[best], scores[t]-scores[best]) < 0 {
			best = t
		}
	}
	return best
}

func (m *Match[P]) enlist(w *room.World, member *Member, team int) {
	if member.team = team; team != NoTeam {
		_ = w.SetColor(member.Player, m.cfg.Teams[team].Color) // With a bad colour it keeps its own.
	}
}

// balanceBots sends the bot that matters least across, if its team has two players more than another.
func (m *Match[P]) balanceBots(w *room.World) {
	if len(m.cfg.Teams) < 2 {
		return
	}
	all, _ := m.headcount(w)
	fewest := slices.Min(all)
	if slices.Max(all) < fewest+2 {
		return
	}
	for _, p := range slices.Backward(m.ranking()) {
		if member := p.member(); member.Bot() && !member.Vital && all[member.team] >= fewest+2 {
			alive := member.alive
			m.Kill(w, p)
			m.enlist(w, member, slices.Index(all, fewest))
			if member.resetTally(len(m.cfg.Columns)); alive {
				m.spawn(w, p)
			}
			return
		}
	}
}

// balancePeople sends those who joined last across. It is for between rounds.
func (m *Match[P]) balancePeople(w *room.World) {
	_, people := m.headcount(w)
	for _, p := range slices.Backward(m.state.players) {
		if member := p.member(); member.team != NoTeam && !member.Bot() && people[member.team] >= slices.Min(people)+2 {
			people[member.team]--
			m.enlist(w, member, slices.Index(people, slices.Min(people)))
			people[member.team]++
		}
	}
}

// weighBots tells the room which bot should give its seat to the next person.
func (m *Match[P]) weighBots(w *room.World, ranked []P) {
	// Each of these outweighs all that follow it, and the last outweighs any place in the ranking.
	const vital, otherTeam, standing = 1 << 10, 1 << 9, 1 << 8
	next := m.teamFor(w, false)
	for place, p := range ranked {
		member, worth := p.member(), len(ranked)-place
		if member.Vital {
			worth += vital
		}
		if member.team != next { // If it went, one more would have to change teams.
			worth += otherTeam
		}
		if member.alive && m.cfg.Respawn < 0 {
			worth += standing
		}
		w.SetWorth(member.Player, worth)
	}
}
