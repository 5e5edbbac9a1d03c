// Threejs is a game that three.js draws, with animated glTF models. The lobby, controls,
// settings, name tags and replays are the usual ones. From the repository's root:
//
//	npm --prefix examples/threejs ci
//	go run ./examples/threejs
package main

import (
	"embed"
	"flag"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"path"
	"strings"

	"github.com/tinyfps/tinyfps/level/wad"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/transport"
	"github.com/tinyfps/tinyfps/transport/host"
	"github.com/tinyfps/tinyfps/transport/web"
)

//go:generate go run ./models

//go:embed game
var embedded embed.FS

// gameFiles is the folder game, with the npm package three in it as three/.
type gameFiles struct{ three fs.FS }

func (f gameFiles) Open(name string) (fs.File, error) {
	if rest, ok := strings.CutPrefix(name, "three/"); ok {
		return f.three.Open(rest)
	}
	return embedded.Open(path.Join("game", name))
}

func main() {
	folder := flag.String("three", threeFolder(), "the `folder` of the npm package three")
	mapName := flag.String("map", "", "map `file`, or FILE.wad:MAP01, to play instead of Hall")
	bots, beetles := 3, 6
	flag.Var(host.Between(&bots, 0, 15), "bots", "`bots` to keep in each room that has a human player")
	flag.Var(host.Between(&beetles, 0, 100), "beetles", "`beetles` in each room")

	server := host.Server{
		Hub: transport.Config{Pools: []string{"quick"}},
		Page: web.Config{
			Title:    "Beetles",
			Pool:     "quick",
			Renderer: "renderer.js",
			Imports: map[string]string{
				"three":         "./game/three/build/three.module.js",
				"three/addons/": "./game/three/examples/jsm/",
			},
		},
	}
	server.Main(func() (err error) {
		three := os.DirFS(*folder)
		if _, err := fs.Stat(three, "build/three.module.js"); err != nil {
			return fmt.Errorf(`three.js is not in %s: run "npm ci" in this example's folder, or set -three`, *folder)
		}
		m := new(wad.Map) // With no level, a room plays Hall.
		if *mapName != "" {
			if m, err = wad.Load(*mapName, ""); err != nil {
				return fmt.Errorf("-map: %w", err)
			}
		}
		if m.Warning != "" {
			slog.Warn(m.Warning, "map", *mapName)
		}
		server.Hub.NewRoom = func(string) (room.Config, error) {
			return room.Config{Level: m.Level, Hooks: newGame(bots, beetles)}, nil
		}
		server.Page.Game, server.Page.Level, server.Page.Art = gameFiles{three}, m.Level, m.Art
		return nil
	})
}

// threeFolder is where npm puts three.js, as seen from this example's folder or, if
// the example is further down, from the repository's root.
func threeFolder() string {
	const installed = "node_modules/three"
	if _, err := os.Stat("examples/threejs"); err == nil {
		return "examples/threejs/" + installed
	}
	return installed
}
