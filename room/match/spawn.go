package match

import (
	"strings"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/room"
)

// In metres.
const (
	elbowRoom = 2.0  // how near a player may be to a spawn that counts as free
	farEnough = 30.0 // from an enemy, beyond which no spawn is safer than another
)

// place puts a player at a free spawn far from its enemies and out of their sight, with enough
// chance in the choice that nobody can lie in wait.
func (m *Match[P]) place(w *room.World, member *Member) {
	spawns := m.spawns(w.Level(), member.team)
	best, most := level.Spawn{}, 0.0
	for _, s := range spawns {
		if safety := m.safety(w.Level(), member, s) * (1 + m.state.rng.Float64()/2); safety > most {
			best, most = s, safety
		}
	}
	if most > 0 && w.Teleport(member.Player, best) == nil {
		return
	}
	// All are taken, so the room finds a place beside one. It refuses starts with no room to stand.
	if w.RespawnAt(member.Player, spawns) != nil {
		w.Respawn(member.Player)
	}
}

func (m *Match[P]) spawns(l *level.Level, team int) (starts []level.Spawn) {
	if team != NoTeam {
		kind := strings.ToLower(m.cfg.Teams[team].Name) + " start"
		for _, thing := range l.Things() {
			if thing.Kind == kind {
				starts = append(starts, thing.Spawn)
			}
		}
	}
	if len(starts) == 0 {
		return l.Spawns()
	}
	return starts
}

// safety is the distance from a spawn to the nearest living enemy, of which one that has it in
// sight counts as three times nearer. It is 0 for a spawn that is taken, or that kills.
func (m *Match[P]) safety(l *level.Level, member *Member, s level.Spawn) float64 {
	body := physics.Spawn(l, s)
	if l.HazardAt(physics.Feet(body)).Kills {
		return 0
	}
	eye, safety := physics.Eye(body), farEnough
	for p := range m.Players() {
		other := p.member()
		if other == member || !other.alive {
			continue
		}
		theirs := physics.Eye(other.Body())
		switch d := eye.Distance(theirs); {
		case d < elbowRoom:
			return 0
		case other.team != NoTeam && other.team == member.team:
		case d < 3*safety && !l.Blocked(eye, theirs):
			safety = d / 3
		default:
			safety = min(safety, d)
		}
	}
	return safety
}
