package docs

import (
	"log/slog"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/matryer/is"

	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/room/rewind"
	"github.com/tinyfps/tinyfps/room/roomtest"
)

// This file runs the Go of games.md.

type duel struct {
	scores   map[int]int    // by player id
	nextShot map[int]uint64 // the tick from which each player may fire again
	history  rewind.History
}

func newDuel() room.Config {
	g := &duel{scores: map[int]int{}, nextShot: map[int]uint64{}}
	hooks := room.Hooks{Tick: g.history.Record, Leave: g.leave}
	return room.Config{Hooks: room.Compose(hooks, room.Handle("fire", g.fire))}
}

func (g *duel) fire(w *room.World, p *room.Player, aim proto.Aim) {
	if w.Ticks() < g.nextShot[p.ID()] {
		return
	}
	g.nextShot[p.ID()] = w.Ticks() + proto.TickRate/2
	shot, err := g.history.Shoot(w, p, aim, nil)
	if err != nil || shot.Hit == nil {
		return
	}
	w.Respawn(shot.Hit)
	g.scores[p.ID()]++
	w.Publish("scores", scoreboard{g.scores})
}

func (g *duel) leave(w *room.World, p *room.Player, _ proto.Reason) {
	delete(g.scores, p.ID())
	delete(g.nextShot, p.ID())
	w.Publish("scores", scoreboard{g.scores})
}

type scoreboard struct {
	Scores map[int]int `json:"scores"`
}

func TestAHitScores(t *testing.T) {
	r, err := room.New(newDuel())
	if err != nil {
		t.Fatal(err)
	}
	var clock roomtest.Clock
	r.Start(clock.Every)
	ann, bob := roomtest.Join(r, "Ann"), roomtest.Join(r, "Bob")
	clock.Advance(time.Second)

	ann.Message("fire", proto.Aim{Yaw: 3.14}) // Bob's spawn is in this direction.
	got := roomtest.Messages[scoreboard](bob, "scores")
	if len(got) != 1 || got[0].Scores[ann.Roster().You] != 1 {
		t.Errorf("got %v, want one point for Ann", got)
	}
}

func sendGreeting(r *room.Room, p *room.Player, path string) {
	text, err := os.ReadFile(path)
	if err != nil {
		slog.Warn("cannot read the greeting", "err", err)
		return
	}
	_ = r.Post(func(w *room.World) { // Post fails if the room is closed or overloaded.
		w.Send(p, "greeting", map[string]string{"text": string(text)})
	})
}

func TestAGreetingComesFromOutsideTheRoom(t *testing.T) {
	is, path := is.New(t), filepath.Join(t.TempDir(), "greeting")
	is.NoErr(os.WriteFile(path, []byte("hello"), 0o600))
	var player *room.Player
	r, _ := start(is, room.Config{Hooks: room.Hooks{Join: func(_ *room.World, p *room.Player) error {
		player = p
		return nil
	}}})
	ann := roomtest.Join(r, "Ann")
	sendGreeting(r, player, path)
	is.Equal(roomtest.Messages[struct{ Text string }](ann, "greeting")[0].Text, "hello")
}
