package match

import (
	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/room"
)

// NoTeam is the team of each player in a match without teams.
const NoTeam = -1

// A Member is the match's record of one player. A game embeds it in its own struct for each player.
type Member struct {
	*room.Player
	// Score ranks the players. [Match.Award] adds to it and to the team's score.
	Score int
	// Stats has one number for each of [Config.Columns], which the game updates. Stats and Score are reset to zero
	// for each round, and when a bot changes teams.
	Stats []int
	// Vital marks a bot that the round currently depends on, such as a flag carrier. A vital bot does not change
	// teams, and is the last to lose its seat to a person. Death clears the mark.
	Vital bool

	team            int
	alive, shielded bool
	until           Timer // the end of its death or its shield
	away            bool
	awayAt          Timer         // when it will be away, unless it is heard from
	motion          *level.Motion // what it gets back, while the match has it frozen
	chatAt          Timer         // when it will have its whole allowance of chat again
	welcomed        bool          // no hook has refused it
	namesake        bool          // another guest at its address has asked for the same name
}

// A Player is a pointer to a struct that embeds [Member], or a *Member itself.
type Player interface {
	comparable
	member() *Member
}

func (m *Member) member() *Member { return m }

// Team returns the player's index into [Config.Teams], or [NoTeam].
func (m *Member) Team() int { return m.team }

// Alive reports whether the player is in play. It is false for a player who is dead, is away or has left.
func (m *Member) Alive() bool { return m.alive }

// Away reports whether the player has been absent for 5 s or more (see [room.World.Absent]). Such a player is out
// of play, and its wait to respawn starts when it returns.
func (m *Member) Away() bool { return m.away }

// Shielded reports whether the player has spawn protection.
func (m *Member) Shielded() bool { return m.shielded }

// Unshield ends the player's spawn protection early. Call it when the player fires.
func (m *Member) Unshield() { m.shielded = false }

func (m *Member) resetTally(columns int) { m.Score, m.Stats = 0, make([]int, columns) }

// freeze and thaw set motions that the room has accepted before, which cannot fail.
func (m *Member) freeze(w *room.World) {
	if motion := m.Motion(); m.motion == nil {
		m.motion = &motion
		_ = w.SetMotion(m.Player, motion.Frozen())
	}
}

func (m *Member) thaw(w *room.World) {
	if m.motion != nil {
		_ = w.SetMotion(m.Player, *m.motion)
		m.motion = nil
	}
}
