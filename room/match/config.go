package match

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/room"
)

// Never, as [Config.Respawn], leaves the dead where they are until the game brings them back or
// the round ends. As [Config.Shield] it gives no shield.
const Never time.Duration = -1

// Config describes a match whose players are of type P. The zero value is one endless round
// without teams, on the room's own map.
type Config[P any] struct {
	// Maps are played in turn, one for each round. Give the room the first as its Level.
	Maps []Map
	// Teams are kept even. With none, everyone plays against everyone.
	Teams []Team
	// Columns name the [Member.Stats] that the scoreboard shows.
	Columns []string
	// Goal is the score that wins a round: a team's, or without teams a player's. Zero is none.
	Goal int
	// MinPlayers is how many players, bots included, a round waits for.
	MinPlayers int

	// Countdown is how long players stand frozen before a round. Zero is no countdown.
	Countdown time.Duration
	// Round is the longest that a round lasts. Zero is no limit.
	Round time.Duration
	// Results is the time from the end of a round to the next. Zero is 7 s.
	Results time.Duration
	// Respawn is how long a death lasts. Zero is 3 s. It may be [Never].
	Respawn time.Duration
	// Shield is how long a new life is shielded. Zero is 2 s. It may be [Never].
	Shield time.Duration

	// Start lays out a round, once its map is in place and before anyone spawns. It runs again
	// when a round that has waited for players gets them.
	Start func(w *room.World)
	// Spawn equips a player who has been put at a spawn for a new life. It is the first that the
	// game hears of a newcomer.
	Spawn func(w *room.World, p P)
	// Die takes a player out of play, whatever the cause: [Match.Kill], a long absence, leaving,
	// or joining with a wait to serve. So it drops what the player carries, and counts nothing.
	// Nil freezes the player where it stands.
	Die func(w *room.World, p P)
	// Tiebreak orders two players of equal score, and is negative if a is the better.
	Tiebreak func(a, b P) int
	// Label gives the room's label. Nil gives the map or the round, and the score.
	Label func() string

	// Seed makes the match's choices repeatable. Zero picks one at random.
	Seed uint64
}

// A Map is a level of the rotation. A saved match finds its map again by Name. A nil Level is Hall.
type Map struct {
	Name  string
	Level *level.Level
}

// A Team is one side of a match.
type Team struct {
	// Name also says where the team spawns: "Red" at the map's things of the kind "red start",
	// or at the map's spawns if it has none.
	Name string
	// Color, as "#rrggbb", is given to its players. Empty leaves each its own.
	Color string
}

func (c Config[P]) withDefaults() Config[P] {
	c.Results = cmp.Or(max(c.Results, 0), 7*time.Second)
	c.Respawn = cmp.Or(c.Respawn, 3*time.Second)
	c.Shield = cmp.Or(c.Shield, 2*time.Second)
	c.Seed = cmp.Or(c.Seed, rand.Uint64())
	c.Maps = slices.Clone(c.Maps)
	for i := range c.Maps {
		c.Maps[i].Level = cmp.Or(c.Maps[i].Level, level.Hall())
	}
	if c.Start == nil {
		c.Start = func(*room.World) {}
	}
	if c.Spawn == nil {
		c.Spawn = func(*room.World, P) {}
	}
	if c.Tiebreak == nil {
		c.Tiebreak = func(P, P) int { return 0 }
	}
	return c
}

// names are those that a saved match's indexes stand for.
type names struct {
	level          string
	teams, columns []string
}

func (c Config[P]) names(mapAt int) names {
	n := names{columns: c.Columns}
	if len(c.Maps) > 0 {
		n.level = c.Maps[mapAt].Name
	}
	for _, t := range c.Teams {
		n.teams = append(n.teams, t.Name)
	}
	return n
}
