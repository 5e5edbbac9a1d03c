package client_test

import (
	"context"
	"log/slog"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/matryer/is"

	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/transport"
	"github.com/tinyfps/tinyfps/transport/client"
)

func TestQuickPlayResumesInItsOwnRoom(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		is := is.New(t)
		hub, err := transport.NewHub(transport.Config{
			Pools:   []string{"quick"},
			NewRoom: func(string) (room.Config, error) { return room.Config{MaxPlayers: 2}, nil },
			Logger:  slog.New(slog.DiscardHandler),
		})
		is.NoErr(err)
		t.Cleanup(func() { _ = hub.Shutdown(context.Background()) })
		n := newNetwork(t, hub)
		seats := map[*client.Client]client.View{}
		for range 5 {
			c, err := client.Dial(t.Context(), "ws://game.test/?pool=quick", client.Config{DialContext: n.open})
			is.NoErr(err)
			t.Cleanup(c.Close)
			seats[c] = mustPlay(t, c, 0, frame)
		}
		n.cut()
		time.Sleep(time.Second)
		for c, before := range seats {
			v := mustPlay(t, c, 0, frame)
			is.True(v.Playing && strings.HasPrefix(v.Room, "quick~"))
			is.Equal([]any{v.Room, v.Roster.You}, []any{before.Room, before.Roster.You})
		}
		is.Equal([]int{hub.Stats().Rooms, hub.Stats().Players}, []int{3, 5})
	})
}

func TestThoseWhoHadSeatsKeepThemOverARestart(t *testing.T) {
	for _, outage := range []time.Duration{0, 3 * time.Second, time.Minute} {
		synctest.Test(t, func(t *testing.T) {
			is := is.New(t)
			hub := newHub(t, room.Config{MaxPlayers: 2})
			n := newNetwork(t, hub)
			ann, bob := n.dial(client.Config{}), n.dial(client.Config{})
			cy := n.dial(client.Config{Watch: true, Wait: true})
			is.NoErr(cy.Join())
			is.Equal(mustPlay(t, cy, 0, time.Second).Place, 1)

			is.NoErr(hub.Shutdown(t.Context())) // It answers 503 from now on.
			time.Sleep(outage)
			n.serve(newHub(t, room.Config{MaxPlayers: 2}))
			time.Sleep(20 * time.Second)
			is.True(mustPlay(t, ann, 0, frame).Playing && mustPlay(t, bob, 0, frame).Playing)
			bob.Close()
			is.True(mustPlay(t, cy, 0, time.Second).Playing)
		})
	}
}

func TestOnlyAClientThatWaitsIsSeatedLater(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		is := is.New(t)
		n := newNetwork(t, newHub(t, room.Config{MaxPlayers: 1}))
		ann, spectator := n.dial(client.Config{}), n.dial(client.Config{Watch: true})
		is.NoErr(spectator.Join())
		time.AfterFunc(time.Minute, ann.Close)
		bob := n.dial(client.Config{Wait: true})
		is.True(mustPlay(t, bob, 0, time.Second).Playing)
		is.True(!mustPlay(t, spectator, 0, time.Second).Playing)
	})
}
