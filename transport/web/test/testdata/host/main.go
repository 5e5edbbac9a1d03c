// Host is the browser tests' server for what the examples do not have: TLS, and
// the small game of docs/reference/javascript.md. A shot kills the first player that the
// shooter saw, and "revive" brings that player back. "point" adds one to the
// sender's total, and "spare" reports an input's spare bits. "tell" has it
// publish any message, and it repeats the kit's chat, but refuses "too fast" and loses
// "unheard".
package main

import (
	"flag"
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"time"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/transport"
	"github.com/tinyfps/tinyfps/transport/web"
)

// points are those of one room's players.
type points map[*room.Player]int

func (total points) message(w *room.World, p *room.Player, m proto.Message) {
	var aim proto.Aim
	var said struct {
		Type, Text string
		Body       map[string]any
	}
	switch {
	case m.Type == "fire" && m.Decode(&aim) == nil && len(aim.Seen) > 0:
		w.Broadcast("shot", map[string]any{"from": []int{8, 2, 0}, "to": []int{8, 2, 16}})
		w.Broadcast("died", map[string]int{"id": aim.Seen[0].ID})
		w.Send(p, "score", map[string]int{"points": 1})
	case m.Type == "revive":
		if err := w.Teleport(p, level.Spawn{X: 12, Z: 4, Yaw: 1}); err != nil {
			log.Fatal(err)
		}
	case m.Type == "point":
		total[p]++
		w.Send(p, "total", map[string]int{"points": total[p]})
	case m.Type == "tell" && m.Decode(&said) == nil:
		w.Publish(said.Type, said.Body)
	case m.Type == "match.say" && m.Decode(&said) == nil && said.Text == "too fast":
		w.Send(p, "match.hush", nil)
	case m.Type == "match.say" && said.Text != "unheard":
		w.Broadcast("match.chat", map[string]any{"id": p.ID(), "name": p.Name(), "color": p.Color(), "text": said.Text})
	case m.Type == "quit":
		w.Kick(p, proto.Reason{Code: proto.GameCode, Text: "<b>you quit</b>"})
	}
}

func input(w *room.World, p *room.Player, in *proto.Input) {
	if spare := in.Keys &^ 31; spare != 0 {
		w.Send(p, "spare", map[string]int{"bits": int(spare)})
	}
}

func main() {
	game := flag.String("game", "game", "the folder of testdata that holds game.js")
	useTLS := flag.Bool("tls", true, "serve https")
	flag.Parse()
	hub, err := transport.NewHub(transport.Config{NewRoom: func(string) (room.Config, error) {
		hooks := room.Hooks{Message: points{}.message, Input: input}
		return room.Config{HoldSeat: time.Minute, Hooks: hooks}, nil
	}})
	if err != nil {
		log.Fatal(err)
	}
	mux := http.NewServeMux()
	mux.Handle("/rooms/", http.StripPrefix("/rooms", hub))
	mux.Handle("/", web.Handler(web.Config{Rooms: "rooms", Title: "Test game", Game: os.DirFS("transport/web/test/testdata/" + *game)}))
	serve := httptest.NewServer
	if *useTLS {
		serve = httptest.NewTLSServer
	}
	fmt.Println(serve(mux).URL + "/")
	select {}
}
