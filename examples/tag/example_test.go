package main

import (
	"log"
	"net/http"

	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/transport"
	"github.com/tinyfps/tinyfps/transport/web"
)

// This is main as a program outside the repository would write it.
func Example() {
	hub, err := transport.NewHub(transport.Config{
		NewRoom: func(string) (room.Config, error) { return newRoom(3, ""), nil },
	})
	if err != nil {
		log.Fatal(err)
	}
	http.Handle("/rooms/", http.StripPrefix("/rooms", hub))
	http.Handle("/", web.Handler(web.Config{Rooms: "/rooms/", Game: files, Title: "Tag"}))
	log.Fatal(http.ListenAndServe(":8787", nil))
}
