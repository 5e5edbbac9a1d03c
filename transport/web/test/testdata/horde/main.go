// Horde is the browser tests' server for actors. "spawn" replaces them with so many, in rows ahead of
// the first spawn, which may chase the first player. "fire" is answered with the actor that it struck.
package main

import (
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/room/rewind"
	"github.com/tinyfps/tinyfps/transport"
	"github.com/tinyfps/tinyfps/transport/web"
)

var kinds = []room.ActorConfig{
	{Kind: "imp", Solid: true},
	{Kind: "rat", Solid: true, Shape: proto.NewShape(0.25, 0.5, 0.4)},
	{Kind: "ogre", Solid: true, Shape: proto.NewShape(0.7, 2.8, 2.4)},
	{Kind: "bat", Flies: true, Shape: proto.NewShape(0.3, 0.4, 0.2), At: level.Vec{Y: 3}},
}

type game struct {
	history rewind.History
	order   struct {
		Count int
		Chase bool
	}
}

func (g *game) message(w *room.World, p *room.Player, m proto.Message) {
	var aim proto.Aim
	switch {
	case m.Type == "spawn" && m.Decode(&g.order) == nil:
		g.spawn(w)
	case m.Type == "fire" && m.Decode(&aim) == nil:
		if shot, _ := g.history.Shoot(w, p, aim, nil); shot.Actor != nil {
			w.Send(p, "struck", map[string]int{"id": shot.Actor.ID()})
		}
	}
}

func (g *game) spawn(w *room.World) {
	for a := range w.Actors() {
		a.Remove()
	}
	for i := range g.order.Count {
		cfg, row, column := kinds[i%len(kinds)], i/15, (i+7)%15-7
		cfg.At.X, cfg.At.Z, cfg.Yaw = 1.6*float64(column), -4-1.6*float64(row), 3
		if _, err := w.Spawn(cfg); err != nil {
			log.Fatal(err)
		}
	}
}

func (g *game) tick(w *room.World) {
	for a := range w.Actors() {
		if p := w.Player(0); p != nil && g.order.Chase {
			way := physics.Feet(p.Body()).Sub(physics.Feet(a.Body()))
			_ = a.SetIntent(room.Intent{Velocity: level.Vec{X: way.X, Z: way.Z}})
		}
	}
	g.history.Record(w)
}

func main() {
	yard, err := level.Compile(level.Map{
		Sectors: []level.Sector{{Pts: [][2]float64{{-20, -40}, {20, -40}, {20, 20}, {-20, 20}}, Ceil: 8}},
		Spawns:  []level.Spawn{{}, {Z: 5}},
	})
	if err != nil {
		log.Fatal(err)
	}
	hub, err := transport.NewHub(transport.Config{NewRoom: func(string) (room.Config, error) {
		g := new(game)
		// The bank holds the inputs of a client that has been starved of time.
		return room.Config{Level: yard, InputBank: 30, Hooks: room.Hooks{Message: g.message, Tick: g.tick}}, nil
	}})
	if err != nil {
		log.Fatal(err)
	}
	mux := http.NewServeMux()
	mux.Handle("/rooms/", http.StripPrefix("/rooms", hub))
	mux.Handle("/", web.Handler(web.Config{Rooms: "rooms"}))
	fmt.Println(httptest.NewServer(mux).URL + "/")
	select {}
}
