package room_test

import (
	"fmt"

	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/room/roomtest"
)

type race struct {
	goal   int `save:"-"` // a setting, which a new build may change
	laps   map[*room.Player]int
	leader *room.Player
}

func newRace() (*race, room.Config) {
	g := &race{goal: 3, laps: map[*room.Player]int{}}
	hooks := room.Hooks{Join: g.join, Leave: g.leave}
	hooks.Save, hooks.Restore = room.Keep("race", g)
	return g, room.Config{Hooks: hooks}
}

func (g *race) join(_ *room.World, p *room.Player) error {
	g.laps[p], g.leader = 1, p
	return nil
}

func (g *race) leave(_ *room.World, p *room.Player, _ proto.Reason) { delete(g.laps, p) }

func ExampleKeep() {
	_, cfg := newRace()
	before, _ := room.New(cfg)
	ann := roomtest.Join(before, "Ann")

	g, cfg := newRace()
	after, err := roomtest.Restore(before, cfg)
	if err != nil {
		panic(err)
	}
	ann = ann.Resume(after)

	_ = after.Post(func(*room.World) {
		fmt.Println(g.leader.Name(), "has the id", ann.Roster().You, "and is on lap", g.laps[g.leader], "of", g.goal)
	})
	// Output: Ann has the id 0 and is on lap 1 of 3
}

func ExampleSaved_Get() {
	_, cfg := newRace()
	before, _ := room.New(cfg)
	roomtest.Join(before, "Ann")

	const lapLength = 400
	g := &struct{ metres map[*room.Player]int }{map[*room.Player]int{}}
	var hooks room.Hooks
	hooks.Save = func(_ *room.World, s *room.Saver) { s.Put("race 2", g) }
	hooks.Restore = func(_ *room.World, s *room.Saved) error {
		if s.Has("race 2") {
			return s.Get("race 2", g)
		}
		var old struct{ laps map[*room.Player]int }
		err := s.Get("race", &old)
		for p, laps := range old.laps {
			g.metres[p] = laps * lapLength
		}
		return err
	}

	after, _ := roomtest.Restore(before, room.Config{Hooks: hooks})
	_ = after.Post(func(w *room.World) { fmt.Println(g.metres[w.Player(0)]) })
	// Output: 400
}

func ExampleCompose() {
	type vote struct{ Map string }
	votes := room.Handle("vote", func(_ *room.World, p *room.Player, v vote) { fmt.Println(p.Name(), "votes for", v.Map) })
	_, cfg := newRace()
	cfg.Hooks = room.Compose(cfg.Hooks, votes)

	r, _ := room.New(cfg)
	roomtest.Join(r, "Ann").Message("vote", vote{"Hall"})
	// Output: Ann votes for Hall
}
