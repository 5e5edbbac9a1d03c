package client_test

import (
	"testing"
	"time"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/room/entity"
	"github.com/tinyfps/tinyfps/transport/client"
)

// The delay is longer than the hub's time to join, and than the client's patience.
func TestADelayedSpectatorWaitsWatchesAndThenPlaysLive(t *testing.T) {
	const delay = 20 * time.Second
	first, next := works(t), tiled(t, 15)
	atEachLag(t, room.Config{Level: first, SpectatorDelay: delay}, func(_ *testing.T, s *scene) {
		var things entity.Set
		put := func(l *level.Level, kind string) func(*room.World, *room.Player) error {
			return func(w *room.World, _ *room.Player) error {
				w.SetLevel(l)
				things.Clear()
				things.Add(w, kind, level.Vec{})
				things.Publish(w)
				return nil
			}
		}
		ann := s.enter(client.Config{})
		s.do(ann, put(first, "old"))
		cy := s.enter(client.Config{Watch: true})
		s.run(delay-2*time.Second, func() {
			s.is.True(cy.Buffering && cy.WatchDelay == delay && cy.Reconnecting == nil)
			s.is.Equal(len(cy.Others)+len(cy.Entities), 0)
		})

		s.do(ann, put(next, "new"))
		s.run(3*time.Second, func() { s.is.True(cy.onItsMap()) })
		s.is.True(!cy.Buffering && cy.WatchDelay == delay)
		s.is.Equal(cy.Level.Message(), first.Message())
		s.is.True(len(cy.Others) == 1 && cy.Entities[0].Kind == "old")

		s.is.NoErr(cy.Join())
		s.run(time.Second, func() { s.is.True(cy.onItsMap()) })
		s.is.True(cy.Playing && cy.WatchDelay == 0 && cy.Corrections == 0)
		s.is.Equal(cy.Level.Message(), next.Message())
		s.is.True(apart(cy.Others[0].Body, s.onHost(ann)) < 0.01)
		s.is.True(len(cy.Entities) == 1 && cy.Entities[0].Kind == "new")
		s.is.Equal(len(s.dialled()), 2)
	})
}
