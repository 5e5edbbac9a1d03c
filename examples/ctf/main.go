// Ctf is five-a-side capture the flag with rockets, and bots in the empty seats. Run it and open the address that
// it prints; -h lists its flags.
//
// Bring the enemy's flag to your own while your own is at home. A dropped flag returns when its team touches it,
// after 20 s, or at once from a floor that kills. Rockets do not affect teammates. Your own rocket pushes you for
// reduced damage, which allows rocket jumps.
//
// A custom map needs these things: one "red flag", one "blue flag", and at least one "red start" and one "blue
// start". It may have any number of "medikit" and "rocket box", for which Doom's health and ammunition items also
// count. Attacking bots detour past one of these, so they also mark the routes. -maps plays a folder's .json files
// in the order of their names, and serves the folder's images.
//
// Start reading at game.go, which has the match and the hooks. rules/ has movement and firing, brain.go the bots,
// field.go the map loading, web/ the browser's code, and paint/ the program that draws the art.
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
	flag.Var(host.Between(&s.bots, 0, seats), "bots", "maximum number of `bots` that fill a room's empty seats")
	flag.Var(host.Between(&s.goal, 1, 100), "captures", "`captures` that win a round")
	mapName := flag.String("map", "", "map `file`, or FILE.wad:MAP01, to play instead of the game's own")
	art := flag.String("art", "", "`WAD` with the textures that the WAD of -map lacks")
	folder := flag.String("maps", "", "`folder` of maps and their images, to play instead of the game's own")
	live := flag.Bool("live-spectators", false, "show spectators the game live, without the 10 s delay")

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
			err = errors.New("-art requires -map, and neither can be combined with -maps")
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
