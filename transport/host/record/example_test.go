package record_test

import (
	"context"
	"fmt"
	"log"
	"net/http"
	"os"

	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/transport"
	"github.com/tinyfps/tinyfps/transport/host/record"
	"github.com/tinyfps/tinyfps/transport/web"
)

func Example() {
	dir, err := os.MkdirTemp("", "replays")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(dir)

	folder, err := record.Open(record.Config{Dir: dir})
	if err != nil {
		log.Print(err)
		return
	}
	defer folder.Close() // after the hub's Shutdown
	hub, err := transport.NewHub(transport.Config{NewRoom: func(name string) (room.Config, error) {
		return folder.Room(name, room.Config{}), nil
	}})
	if err != nil {
		log.Print(err)
		return
	}
	mux := http.NewServeMux()
	mux.Handle("/rooms/", http.StripPrefix("/rooms", hub))
	mux.Handle("/", web.Handler(web.Config{Rooms: "/rooms/", Replays: folder.Replays()}))

	fmt.Println(hub.Shutdown(context.Background()), folder.Stats().Recorded)
	// Output: <nil> 0
}
