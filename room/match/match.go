// Package match is what most games need around their own rules: rounds and their phases, teams,
// scores, death and respawning, a rotation of maps, a feed and chat. It publishes all of that for
// the browser's scoreboard, and is saved with the room.
//
// Like a [room.World], a match is for use inside its room's hooks only.
package match

import (
	"iter"
	"math/rand/v2"
	"slices"

	"github.com/tinyfps/tinyfps/room"
)

// A Match is the rounds of one room. P is a pointer to the game's own struct for each player.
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

// New returns a match for one room, whose hooks must include [Match.Hooks]. The type arguments
// follow from cfg.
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

// Playing reports whether the phase is [Play], the only one in which anything should count.
func (m *Match[P]) Playing() bool { return m.state.phase == Play }

// Round returns the round's number, from 1.
func (m *Match[P]) Round() int { return m.state.round }

// Map returns the index in [Config.Maps] of the round's map.
func (m *Match[P]) Map() int { return m.state.mapAt }

// Rand returns a source of random numbers that follows from [Config.Seed], and is saved.
func (m *Match[P]) Rand() *rand.Rand { return m.state.rng }

// Players yields the players in the order that they joined, the dead and the away too.
func (m *Match[P]) Players() iter.Seq[P] { return slices.Values(m.state.players) }

// Of returns the game's struct for a player, or nil for one that is nil or has left.
func (m *Match[P]) Of(p *room.Player) P { return m.state.byHandle[p] }

// Vulnerable reports whether a player can be hurt: it is alive and has no shield, in [Play].
func (m *Match[P]) Vulnerable(p P) bool {
	return m.Playing() && p.member().alive && !p.member().shielded
}
