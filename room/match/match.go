// Package match provides rounds, teams, scores, respawning, map rotation, an event feed and chat. A match publishes
// its state for the browser's scoreboard, and is saved with its room.
//
// Like a [room.World], a match may be used only inside its room's hooks.
//
// # Messages
//
// A match exchanges these game messages with clients. The browser kit handles all of them.
//
//   - match.state is published. It has phase, round, map, goal, teams (each with name, color and score), columns
//     and players. In the results phase it also has result, with title and players.
//   - match.clock is published. Its field left is the whole seconds left in the phase, or -1 if there is no limit.
//   - match.feed is broadcast by [Match.Announce]. Each of its parts has text, and may have color and a player's id.
//   - match.say is sent by a player, with a text of up to 120 characters. A player may send three lines at once,
//     and then one every 2 s.
//   - match.chat broadcasts that line, with id, name, color and text.
//   - match.hush is sent to a player who exceeds the chat rate limit. It has no fields.
//
// The players are listed best first. Each has id, name, color, team (-1 without teams), score and stats, and also
// bot, dead, away and shielded if those are true. In a result, the id of a player who has left is -1.
package match

import (
	"iter"
	"math/rand/v2"
	"slices"

	"github.com/tinyfps/tinyfps/room"
)

// A Match runs the rounds of one room. P is a pointer to the game's own struct for each player.
//
// A match is saved whenever its game is, with each player's struct. A restored match finds its map and its columns
// by name. If the map was edited or removed, or the teams' names have changed, the round starts again.
type Match[P Player] struct {
	state state[P]
	names names // as of the last save

	cfg       Config[P] `save:"-"`
	newPlayer func() P  `save:"-"`
	draining  bool      `save:"-"` // so no round follows this one
	told      told      `save:"-"`
	owed      []debt    `save:"-"` // the debts before the last newcomer took one, since a later hook may yet refuse it

	// Scratch space, so that a tick allocates nothing.
	ranked      []P   `save:"-"`
	all, people []int `save:"-"`
}

// The names of the fields that are saved are a part of the stored format.
type state[P any] struct {
	rng      *rand.Rand
	players  []P // in the order that they joined
	byHandle map[*room.Player]P

	round   int  // from 1; 0 while the room is empty
	mapAt   int  // in Config.Maps
	used    bool // a round has been played on the room's level
	phase   Phase
	ends    Timer // of the phase; 0 with no limit
	scores  []int // by team
	result  *result
	debts   []debt
	tallies []tally

	outdated bool // the round was laid out for another build's map or teams
}

// New returns a match for one room. The room's hooks must include [Match.Hooks]. The type arguments are inferred
// from cfg.
func New[T any, P interface {
	*T
	Player
}](cfg Config[P]) *Match[P] {
	cfg = cfg.withDefaults()
	return &Match[P]{
		cfg: cfg, newPlayer: func() P { return new(T) },
		all: make([]int, len(cfg.Teams)), people: make([]int, len(cfg.Teams)),
		state: state[P]{
			rng: rand.New(rand.NewPCG(cfg.Seed, 0)), byHandle: map[*room.Player]P{}, phase: Waiting, scores: make([]int, len(cfg.Teams)),
		},
	}
}

// Phase returns the phase of the round.
func (m *Match[P]) Phase() Phase { return m.state.phase }

// Playing reports whether the phase is [Play], the only phase in which damage and points should count.
func (m *Match[P]) Playing() bool { return m.state.phase == Play }

// Round returns the round's number, counting from 1. A room that empties starts again at round 1.
func (m *Match[P]) Round() int { return m.state.round }

// Map returns the index in [Config.Maps] of the round's map.
func (m *Match[P]) Map() int { return m.state.mapAt }

// Rand returns a random number generator that is seeded by [Config.Seed] and saved with the match.
func (m *Match[P]) Rand() *rand.Rand { return m.state.rng }

// Players yields the players in the order that they joined, including those who are dead or away.
func (m *Match[P]) Players() iter.Seq[P] { return slices.Values(m.state.players) }

// Of returns the game's struct for a player. It returns nil if p is nil or has left.
func (m *Match[P]) Of(p *room.Player) P { return m.state.byHandle[p] }

// Vulnerable reports whether a player can be hurt: the phase is [Play], and the player is alive and has no shield.
func (m *Match[P]) Vulnerable(p P) bool {
	return m.Playing() && p.member().alive && !p.member().shielded
}
