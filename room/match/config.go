package match

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/room"
)

// Never, as [Config.Respawn], leaves players dead until the game revives them or the round ends. As
// [Config.Shield], it disables spawn protection.
const Never time.Duration = -1

// Config describes a match whose players are of type P. The zero value is one endless round
// without teams, on the room's own map.
type Config[P any] struct {
	// Maps are played in rotation, one for each round. Set the room's Level to the first.
	Maps []Map
	// Teams are balanced automatically. With no teams, the match is a free-for-all.
	Teams []Team
	// Columns name the [Member.Stats] that the scoreboard shows.
	Columns []string
	// Goal is the score that wins a round: a team's score, or a player's if there are no teams. Zero means no goal.
	Goal int
	// MinPlayers is how many players, bots included, a round waits for.
	MinPlayers int

	// Countdown is how long players stand frozen before a round. Zero means no countdown.
	Countdown time.Duration
	// Round is the time limit of a round. Zero means no limit.
	Round time.Duration
	// Results is the time from the end of a round to the start of the next. Zero means 7 s.
	Results time.Duration
	// Respawn is how long a dead player waits to respawn. Zero means 3 s. It may be [Never].
	Respawn time.Duration
	// Shield is how long a player is protected after spawning. Zero means 2 s. It may be [Never].
	Shield time.Duration

	// Start sets up a round, after the map is loaded and before anyone spawns. It should first remove the previous
	// round's actors and entities. It runs again when a round that was waiting has enough players.
	Start func(w *room.World)
	// Spawn equips a player who has just been placed at a spawn point. For a newcomer, it runs before the game's
	// own Join hook.
	Spawn func(w *room.World, p P)
	// Die takes a player out of play. It runs after [Match.Kill], and when a living player leaves, becomes away,
	// changes teams, or joins and must wait to respawn. It should therefore stop the player and drop what the
	// player carries, but not count a death. If Die is nil, the player is frozen in place.
	Die func(w *room.World, p P)
	// Tiebreak orders two players of equal score. It returns a negative number if a ranks higher.
	Tiebreak func(a, b P) int
	// Label returns the room's label for the room list, and is called in every tick. If it is nil, the label shows
	// the map or the round, and the score.
	Label func() string

	// Seed makes the match's random choices repeatable. Zero picks a random seed.
	Seed uint64
}

// A Map is one level of the rotation. A saved match finds its map again by Name. A nil Level means Hall.
type Map struct {
	Name  string
	Level *level.Level
}

// A Team is one side of a match.
type Team struct {
	// Name also selects the team's spawn points. The team "Red" spawns at the map's things of the
	// kind "red start", or at the map's ordinary spawns if there are none.
	Name string
	// Color, as "#rrggbb", is given to the team's players. If it is empty, each player keeps its own colour.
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
