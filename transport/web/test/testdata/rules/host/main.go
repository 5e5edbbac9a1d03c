// Host is the browser tests' server for a game with rules. "tally" asks how many events of each
// name the host has had from the sender.
package main

import (
	"flag"
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/transport"
	"github.com/tinyfps/tinyfps/transport/web"
	"github.com/tinyfps/tinyfps/transport/web/test/testdata/rules"
)

// A tally counts each player's events by name.
type tally map[*room.Player]map[string]int

func (all tally) event(_ *room.World, p *room.Player, e physics.Event, _ proto.Aim) {
	if all[p] == nil {
		all[p] = map[string]int{}
	}
	all[p][e.Name]++
}

func (all tally) message(w *room.World, p *room.Player, m proto.Message) {
	if m.Type == "tally" {
		w.Send(p, "tally", map[string]any{"events": all[p]})
	}
}

func main() {
	mapFile := flag.String("map", "", "a map file to play in place of Hall")
	flag.Parse()
	l, page := level.Hall(), web.Config{Rooms: "rooms", Title: "Test rules", Rules: rules.Rules}
	err := page.Validate()
	if err == nil && *mapFile != "" {
		l, err = level.Load(*mapFile)
	}
	if err != nil {
		log.Fatal(err)
	}
	config := func() room.Config {
		t, things := tally{}, new(things)
		hooks := room.Hooks{
			Event: func(w *room.World, p *room.Player, e physics.Event, aim proto.Aim) {
				t.event(w, p, e, aim)
				things.event(w, p, e)
			},
			Message: func(w *room.World, p *room.Player, m proto.Message) {
				t.message(w, p, m)
				things.message(w, p, m)
			},
			Tick: things.tick,
		}
		// The bank holds the inputs of a browser that has been starved of time.
		return room.Config{Level: l, Rules: rules.Rules, InputBank: 30, Hooks: hooks}
	}
	hub, err := transport.NewHub(transport.Config{NewRoom: func(string) (room.Config, error) { return config(), nil }})
	if err != nil {
		log.Fatal(err)
	}
	mux := http.NewServeMux()
	mux.Handle("/rooms/", http.StripPrefix("/rooms", hub))
	mux.Handle("POST /lockstep/", &lockstep{config: config, games: map[string]*game{}})
	mux.Handle("/", web.Handler(page))
	fmt.Println(httptest.NewServer(mux).URL + "/")
	select {}
}
