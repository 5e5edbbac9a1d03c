package transport_test

import (
	"context"
	"fmt"
	"log"
	"net/http"
	"time"

	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/transport"
)

func Example() {
	hub, err := transport.NewHub(transport.Config{
		NewRoom: func(name string) (room.Config, error) {
			if name != "duel" {
				return room.Config{}, transport.Refusal{Status: http.StatusNotFound, Text: "no such room"}
			}
			return room.Config{MaxPlayers: 2}, nil
		},
	})
	if err != nil {
		log.Fatal(err)
	}
	mux := http.NewServeMux()
	mux.Handle("/rooms/", http.StripPrefix("/rooms", hub))
	// Serve mux. When it is time to stop:

	drain, cancel := context.WithTimeout(context.Background(), 5*time.Minute)
	defer cancel()
	_ = hub.Drain(drain) // An error means that some rooms are still running.
	stop, cancel := context.WithTimeout(context.Background(), 4*time.Second)
	defer cancel()
	err = hub.Shutdown(stop)

	fmt.Println(err)
	// Output: <nil>
}
