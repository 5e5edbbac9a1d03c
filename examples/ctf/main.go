// Ctf is capture the flag with rockets, five a side, with bots in the empty seats.
// It is built on the exported API alone. Run it and open the address that it
// prints; -h lists its flags. docs/ctf.md has the rules, and says which file does what.
package main

//go:generate go run ./paint

import (
	"embed"
	"flag"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"

	"github.com/tinyfps/tinyfps/examples/internal/record"
	"github.com/tinyfps/tinyfps/examples/internal/serve"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/transport"
	"github.com/tinyfps/tinyfps/transport/web"
)

//go:embed maps web
var files embed.FS

// pool names the public rooms, which quick play fills.
const pool = "quick"

func main() { serve.Main("ctf", run) }

func run(flags *flag.FlagSet) error {
	server := serve.Flags(flags)
	recordings := record.Flags(flags)
	r := rules{bots: seats, goal: 3}
	serve.IntFlag(flags, &r.bots, "bots", 0, seats, "the most `bots` that fill a room's empty seats")
	serve.IntFlag(flags, &r.goal, "captures", 1, 100, "`captures` that win a round")
	folder := flags.String("maps", "", "`folder` of maps and their images, to play instead of the game's own")
	if err := serve.Parse(flags); err != nil {
		return err
	}

	maps, err := fs.Sub(files, "maps")
	if err != nil {
		return err
	}
	if *folder != "" {
		maps = os.DirFS(*folder)
	}
	if r.fields, err = loadFields(maps); err != nil {
		return fmt.Errorf("-maps %s: %w", *folder, err)
	}
	replays, err := recordings.Open()
	if err != nil {
		return err
	}
	defer recordings.Close()
	hub, err := transport.NewHub(transport.Config{
		Pools: []string{pool},
		NewRoom: func(name string) (room.Config, error) {
			return recordings.Room(name, newGame(r, rand.Uint64()).config()), nil
		},
	})
	if err != nil {
		return err
	}
	page, err := fs.Sub(files, "web")
	if err != nil {
		return err
	}
	return server.Run(hub, web.Handler(web.Config{
		Title: "Capture the Flag", Game: page, Art: maps, Pool: pool, Level: r.fields[0].level, Replays: replays,
	}))
}
