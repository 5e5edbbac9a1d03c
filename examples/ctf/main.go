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

	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/transport"
	"github.com/tinyfps/tinyfps/transport/host"
	"github.com/tinyfps/tinyfps/transport/web"
)

//go:embed maps web
var files embed.FS

// pool names the public rooms, which quick play fills.
const pool = "quick"

func main() {
	r := rules{bots: seats, goal: 3}
	flag.Var(host.Between(&r.bots, 0, seats), "bots", "the most `bots` that fill a room's empty seats")
	flag.Var(host.Between(&r.goal, 1, 100), "captures", "`captures` that win a round")
	folder := flag.String("maps", "", "`folder` of maps and their images, to play instead of the game's own")
	live := flag.Bool("live-spectators", false, "let spectators see everyone live, and not 10 s late")

	server := host.Server{Hub: transport.Config{
		Pools: []string{pool},
		NewRoom: func(string) (room.Config, error) {
			cfg := newGame(r, rand.Uint64()).config()
			if *live {
				cfg.SpectatorDelay = -1
			}
			return cfg, nil
		},
	}}
	server.Main(func() error {
		maps, err := fs.Sub(files, "maps")
		if err != nil {
			return err
		}
		if *folder != "" {
			root, err := os.OpenRoot(*folder) // Its images are served, so no link may lead out of it.
			if err != nil {
				return fmt.Errorf("-maps: %w", err)
			}
			maps = root.FS()
		}
		if r.fields, err = loadFields(maps); err != nil {
			return fmt.Errorf("-maps %s: %w", *folder, err)
		}
		page, err := fs.Sub(files, "web")
		server.Page = web.Config{Title: "Capture the Flag", Game: page, Art: maps, Pool: pool, Level: r.fields[0].level}
		return err
	})
}
