package main

import (
	"encoding/json"
	"net/http"
	"sync"

	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/room/roomtest"
)

// lockstep has a room for each path, with one client and no clock. A request brings that client's
// frames and lets one tick pass, and the answer has what the room has sent. So a page can play on fake
// time, however slow the machine.
type lockstep struct {
	config func() room.Config
	mu     sync.Mutex
	games  map[string]*game
}

type game struct {
	room *room.Room
	conn *roomtest.Conn
	sent int
}

func (l *lockstep) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	l.mu.Lock()
	defer l.mu.Unlock()
	g := l.games[r.URL.Path]
	if g == nil {
		g = new(game)
		g.room, _ = room.New(l.config())
		g.conn, l.games[r.URL.Path] = roomtest.Connect(g.room, room.PeerInfo{}), g
	}
	var frames []room.Frame
	if err := json.NewDecoder(r.Body).Decode(&frames); err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	for _, f := range frames {
		g.conn.Peer.Receive(f)
	}
	g.room.Tick()
	all := g.conn.Frames()
	_ = json.NewEncoder(w).Encode(append([]room.Frame{}, all[g.sent:]...))
	g.sent = len(all)
}
