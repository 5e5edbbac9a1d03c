// Tag is the small game that docs/games.md builds. Whoever is "it" passes that
// on with a touch or a short throw. Run it and open the address that it prints.
package main

import (
	"embed"
	"flag"

	"github.com/tinyfps/tinyfps/examples/internal/serve"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/transport"
	"github.com/tinyfps/tinyfps/transport/web"
)

//go:embed game.js
var files embed.FS

func main() { serve.Main("tag", run) }

func run(flags *flag.FlagSet) error {
	server := serve.Flags(flags)
	bots := 3
	serve.IntFlag(flags, &bots, "bots", 0, 15, "`bots` to keep in each room that has a person in it")
	news := flags.String("news", "", "text `file` to show each player who joins")
	if err := serve.Parse(flags); err != nil {
		return err
	}

	hub, err := transport.NewHub(transport.Config{
		NewRoom: func(string) (room.Config, error) { return newRoom(bots, *news), nil },
	})
	if err != nil {
		return err
	}
	return server.Run(hub, web.Handler(web.Config{Game: files, Title: "Tag"}))
}
