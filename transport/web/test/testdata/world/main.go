// World is the browser tests' server for doors, lifts, pads and changes of level.
// "go" teleports the sender to a place, and "hall" changes the map.
package main

import (
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/transport"
	"github.com/tinyfps/tinyfps/transport/web"
)

func message(w *room.World, p *room.Player, m proto.Message) {
	var to struct{ X, Z, Yaw float64 }
	switch {
	case m.Type == "go" && m.Decode(&to) == nil:
		if err := w.Teleport(p, level.Spawn{X: to.X, Z: to.Z, Yaw: to.Yaw}); err != nil {
			log.Fatal(err)
		}
	case m.Type == "hall":
		w.SetLevel(level.Hall())
	}
}

func main() {
	works, err := level.Load("level/testdata/works.json")
	if err != nil {
		log.Fatal(err)
	}
	hub, err := transport.NewHub(transport.Config{NewRoom: func(string) (room.Config, error) {
		return room.Config{Level: works, Hooks: room.Hooks{Message: message}}, nil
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
