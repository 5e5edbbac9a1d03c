package main

import (
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/transport"
	"github.com/tinyfps/tinyfps/transport/host"
	"github.com/tinyfps/tinyfps/transport/web"
)

// This is main without its flags.
func Example() {
	server := host.Server{
		Hub: transport.Config{
			NewRoom: func(string) (room.Config, error) { return newRoom(3, "", 0), nil },
		},
		Page: web.Config{Game: files, Title: "Tag"},
	}
	server.Main(nil)
}
