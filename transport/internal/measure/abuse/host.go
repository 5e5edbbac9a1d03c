//go:build linux

package main

import (
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"net/netip"

	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/room/bot"
	"github.com/tinyfps/tinyfps/transport"
)

// host prints its address, and serves with the default limits until it is killed.
func host(s scenario, secure bool) error {
	hub, err := transport.NewHub(transport.Config{
		Logger: slog.New(slog.DiscardHandler),
		Admit: func(r *http.Request, a *transport.Admission) error {
			if from, err := netip.ParseAddr(r.Header.Get("X-Real-IP")); err == nil {
				a.Addr = from
			}
			return nil
		},
		NewRoom: func(string) (room.Config, error) {
			return room.Config{MaxPlayers: s.seats, Hooks: bot.Fill(game(), bot.Config{Count: s.bots})}, nil
		},
	})
	if err != nil {
		return err
	}
	server := httptest.NewUnstartedServer(hub)
	if secure {
		server.Listener = transport.Listener(server.Listener)
		server.StartTLS()
	} else {
		server.Start()
	}
	fmt.Println(server.Listener.Addr())
	select {}
}

type row struct {
	ID    int    `json:"id"`
	Name  string `json:"name"`
	Score int    `json:"score"`
}

// game greets arrivals, relays chat, and publishes its whole scoreboard at each
// join, leave and point.
func game() room.Hooks {
	var scores [proto.MaxPlayers]int
	publish := func(w *room.World) {
		var board []row
		for p := range w.Players() {
			board = append(board, row{p.ID(), p.Name(), scores[p.ID()]})
		}
		w.Publish("board", board)
	}
	return room.Hooks{
		Join: func(w *room.World, p *room.Player) error {
			w.Broadcast("hello", map[string]string{"name": p.Name()})
			publish(w)
			return nil
		},
		Leave: func(w *room.World, _ *room.Player, _ proto.Reason) { publish(w) },
		Message: func(w *room.World, p *room.Player, m proto.Message) {
			var said struct{ Text string }
			if m.Type == "point" {
				scores[p.ID()]++
				publish(w)
			} else if m.Decode(&said) == nil {
				w.Broadcast("said", said)
			}
		},
	}
}
