// Threejs serves a page that draws a room with three.js, over the client's
// connect. Any other engine would do as well. From the repository's root:
//
//	npm --prefix examples/threejs ci
//	go run ./examples/threejs
//
// Our own client is at /tinyfps/, and joins the same room.
package main

import (
	"embed"
	"flag"
	"fmt"
	"io/fs"
	"log/slog"
	"net/http"
	"os"

	"github.com/tinyfps/tinyfps/level/wad"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/transport"
	"github.com/tinyfps/tinyfps/transport/host"
	"github.com/tinyfps/tinyfps/transport/web"
)

//go:embed page
var embedded embed.FS

func main() {
	folder := flag.String("three", threeFolder(), "the `folder` that holds three.module.js")
	mapName := flag.String("map", "", "map `file`, or FILE.wad:MAP01, to play instead of Hall")
	art := flag.String("art", "", "`WAD` with the textures that the WAD of -map lacks")

	var server host.Server
	server.Main(func() error {
		three := os.DirFS(*folder)
		if _, err := fs.Stat(three, "three.module.js"); err != nil {
			return fmt.Errorf(`three.js is not in %s: run "npm ci" in this example's folder, or set -three`, *folder)
		}
		page, err := fs.Sub(embedded, "page")
		if err != nil {
			return err
		}
		m := new(wad.Map) // With no level, a room plays Hall.
		if *mapName != "" || *art != "" {
			if m, err = wad.Load(*mapName, *art); err != nil {
				return fmt.Errorf("-map: %w", err)
			}
		}
		if m.Warning != "" {
			slog.Warn(m.Warning, "map", *mapName)
		}
		server.Hub.NewRoom = func(string) (room.Config, error) { return room.Config{Level: m.Level}, nil }
		server.Page = web.Config{Rooms: "/rooms/", Level: m.Level, Art: m.Art}
		server.Handler = func(hub *transport.Hub, ourPage http.Handler) http.Handler {
			mux := http.NewServeMux()
			mux.Handle("/", http.FileServerFS(page))
			mux.Handle("/three/", http.StripPrefix("/three", http.FileServerFS(three)))
			mux.Handle("/tinyfps/", http.StripPrefix("/tinyfps", ourPage))
			mux.Handle("/rooms/", http.StripPrefix("/rooms", hub))
			return mux
		}
		return nil
	})
}

// threeFolder is where npm puts three.js, as seen from this example's folder or, if
// the example is further down, from the repository's root.
func threeFolder() string {
	const installed = "node_modules/three/build"
	if _, err := os.Stat("examples/threejs"); err == nil {
		return "examples/threejs/" + installed
	}
	return installed
}
