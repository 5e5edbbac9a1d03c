// Ctf is capture the flag with rockets, five a side, with bots in the empty seats.
// It is built on the exported API alone. Run it and open the address that it
// prints; -h lists its flags. docs/guides/examples.md has the rules, and says which file does what.
package main

//go:generate go run ./paint

import (
	"cmp"
	"embed"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"log/slog"
	"math/rand/v2"
	"os"
	"path/filepath"

	"github.com/tinyfps/tinyfps/examples/ctf/rules"
	"github.com/tinyfps/tinyfps/level/wad"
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
	s := settings{bots: seats, goal: 3}
	flag.Var(host.Between(&s.bots, 0, seats), "bots", "the most `bots` that fill a room's empty seats")
	flag.Var(host.Between(&s.goal, 1, 100), "captures", "`captures` that win a round")
	mapName := flag.String("map", "", "map `file`, or FILE.wad:MAP01, to play instead of the game's own")
	art := flag.String("art", "", "`WAD` with the textures that the WAD of -map lacks")
	folder := flag.String("maps", "", "`folder` of maps and their images, to play instead of the game's own")
	live := flag.Bool("live-spectators", false, "let spectators see everyone live, and not 10 s late")

	server := host.Server{Hub: transport.Config{
		Pools: []string{pool},
		NewRoom: func(string) (room.Config, error) {
			_, cfg := newGame(s, rand.Uint64())
			if *live {
				cfg.SpectatorDelay = -1
			}
			return cfg, nil
		},
	}}
	server.Main(func() (err error) {
		var images fs.FS
		switch {
		case *mapName == "" && *art == "":
			s.fields, images, err = loadFolder(*folder)
		case *mapName == "" || *folder != "":
			err = errors.New("-art needs -map, and neither goes with -maps")
		default:
			s.fields, images, err = loadMap(*mapName, *art)
		}
		if err != nil {
			return err
		}
		page, err := fs.Sub(files, "web")
		server.Page = web.Config{Title: "Capture the Flag", Game: page, Rules: rules.Rules, Art: images, Pool: pool, Level: s.fields[0].Level}
		return err
	})
}

// loadFolder returns the game's own maps unless a folder is named.
func loadFolder(folder string) ([]*field, fs.FS, error) {
	maps, _ := fs.Sub(files, "maps") // The name is valid.
	if folder != "" {
		root, err := os.OpenRoot(folder) // Its images are served, so no link may lead out of it.
		if err != nil {
			return nil, nil, fmt.Errorf("-maps: %w", err)
		}
		maps = root.FS()
	}
	fields, err := loadFields(maps)
	if err != nil {
		return nil, nil, fmt.Errorf("-maps %s: %w", folder, err)
	}
	return fields, maps, nil
}

func loadMap(name, art string) ([]*field, fs.FS, error) {
	m, err := wad.Load(name, art)
	if err != nil {
		return nil, nil, fmt.Errorf("-map: %w", err)
	}
	if m.Warning != "" {
		slog.Warn(m.Warning, "map", name)
	}
	f, err := newField(cmp.Or(m.Name, filepath.Base(name)), m.Level)
	if err != nil {
		return nil, nil, fmt.Errorf("-map %s: %w", name, err)
	}
	return []*field{f}, m.Art, nil
}
