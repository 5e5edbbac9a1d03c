package match

import (
	"log/slog"
	"strings"
	"testing"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/room/bot"
	"github.com/tinyfps/tinyfps/room/entity"
	"github.com/tinyfps/tinyfps/room/roomtest"
)

// deploy returns the rig of a new build, to which those who were present have come back.
func (r *rig) deploy(t *testing.T, cfg Config[*player]) *rig {
	next := newRig(t, cfg)
	var err error
	next.room, err = roomtest.Restore(r.room, next.config)
	r.NoErr(err)
	next.room.Start(next.clock.Every)
	for _, c := range r.present {
		next.present = append(next.present, c.Resume(next.room))
	}
	next.wait(2 * moment)
	return next
}

func TestARestoredMatchFitsItsNewBuild(t *testing.T) {
	first, second := Map{"first", level.Hall()}, yard(t, "second", "")
	edited := yard(t, "second", `{"kind": "crate", "at": [5, 5]}`)
	build := func() Config[*player] {
		return Config[*player]{Maps: []Map{first, second}, Teams: redAndBlue, Columns: []string{"Shots", "Hits"}, Goal: 2}
	}
	for name, c := range map[string]struct {
		change func(*Config[*player])
		on     Map
		score  int // 0 if the round starts afresh
		stats  []int
	}{
		"the same":      {func(*Config[*player]) {}, second, 1, []int{7, 3}},
		"a new order":   {func(c *Config[*player]) { c.Maps = []Map{second, first} }, second, 1, []int{7, 3}},
		"new columns":   {func(c *Config[*player]) { c.Columns = []string{"Hits", "Saves", "Shots"} }, second, 1, []int{3, 0, 7}},
		"new colours":   {func(c *Config[*player]) { c.Teams = []Team{{"Red", "#aa0000"}, {"Blue", "#0000aa"}} }, second, 1, []int{7, 3}},
		"an edited map": {func(c *Config[*player]) { c.Maps[1] = edited }, edited, 0, []int{0, 0}},
		"the map gone":  {func(c *Config[*player]) { c.Maps = c.Maps[:1] }, first, 0, []int{0, 0}},
		"one team":      {func(c *Config[*player]) { c.Teams = redAndBlue[:1] }, second, 0, []int{0, 0}},
		"no teams":      {func(c *Config[*player]) { c.Teams = nil }, second, 0, []int{0, 0}},
	} {
		t.Run(name, func(t *testing.T) {
			old := open(t, build())
			ann, bob := old.enter("Ann"), old.enter("Bob")
			old.award(ann, 2)
			old.wait(old.cfg.Results + moment)
			old.of(bob).Stats = []int{7, 3}
			old.award(bob, 1)

			cfg := build()
			c.change(&cfg)
			r := old.deploy(t, cfg)
			bob = r.present[1]
			s, p := stateOf(bob), r.of(bob)
			r.True(s.Phase == Play && s.Round == 2 && s.Map == c.on.Name && len(s.Teams) == len(cfg.Teams))
			r.do(func(w *room.World) { r.Equal(w.Level().Message(), c.on.Level.Message()) })
			r.Equal([]int{p.Score, r.starts, p.lives}, []int{c.score, 3 - c.score, 3 - c.score})
			r.Equal(p.Stats, c.stats)
			r.Equal(len(roomtest.Messages[feedMessage](bob, "match.feed")), 1-c.score) // A fresh start is explained.
			if r.Equal(p.Team(), len(cfg.Teams)-1); p.Team() != NoTeam {
				r.Equal(p.Color(), cfg.Teams[p.Team()].Color)
			} else {
				r.Equal(p.Color(), "#3cb44b")
			}
		})
	}
}

func TestADrainIsNotSaved(t *testing.T) {
	cfg := Config[*player]{Round: second, Results: second}
	old := open(t, cfg)
	old.enter("Ann")
	old.room.Drain()
	r := old.deploy(t, cfg)
	r.wait(5 * second / 2)
	r.True(r.present[0].Err() == nil && r.Round() == 2)
}

// storedRig is the game of testdata/saved-v1. It also keeps the types of other packages that games save.
func storedRig(t *testing.T) *rig {
	var others room.Hooks
	others.Save, others.Restore = room.Keep("others", new(struct {
		aim    bot.Aim[*player]
		pickup entity.Pickup
	}))
	return newRig(t, Config[*player]{Teams: redAndBlue, Columns: []string{"Hits"}, Goal: 2}, others)
}

// The files were written by the first release that saved rooms. Never change them.
func TestAMatchOfVersion1OpensWhole(t *testing.T) {
	r := storedRig(t)
	var log strings.Builder
	r.config.Logger = slog.New(slog.NewTextHandler(&log, nil))
	var err error
	r.room, err = roomtest.RestoreFrom("testdata/saved-v1", r.config)
	r.NoErr(err)
	r.Equal(log.String(), "") // No field was dropped.

	ann := r.enterAs(room.PeerInfo{Identity: room.Identity{ID: "ann"}})
	p := r.of(ann)
	r.True(p.Name() == "Ann" && p.Alive() && p.Ammo == fullAmmo && r.Phase() == Results)
	r.Equal([]int{p.Score, p.Stats[0], r.TeamScore(0), r.TeamScore(1)}, []int{2, 7, 2, 1})
	r.Equal(stateOf(ann).Result.Title, "Red wins")
	r.Equal([]int{len(r.state.debts), r.state.tallies[0].score}, []int{1, 1}) // of Bob, who has left
}
