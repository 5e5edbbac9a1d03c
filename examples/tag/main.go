// Tag is a small game that uses hooks and no rules. The player who is "it" tags another
// player with a touch or a short throw. Run it and open the address that it prints.
package main

import (
	"embed"
	"flag"

	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/transport"
	"github.com/tinyfps/tinyfps/transport/host"
	"github.com/tinyfps/tinyfps/transport/web"
)

//go:embed game.js
var files embed.FS

func main() {
	bots := 3
	flag.Var(host.Between(&bots, 0, 15), "bots", "`bots` to keep in each room that has a person in it")
	news := flag.String("news", "", "text `file` to show each player who joins")
	server := host.Server{
		Hub: transport.Config{
			NewRoom: func(string) (room.Config, error) { return newRoom(bots, *news, 0), nil },
		},
		Page: web.Config{Game: files, Title: "Tag"},
	}
	server.Main(nil)
}
