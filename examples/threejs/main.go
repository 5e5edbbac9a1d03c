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
	"net/http"
	"os"

	"github.com/tinyfps/tinyfps/examples/internal/mapflag"
	"github.com/tinyfps/tinyfps/examples/internal/serve"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/transport"
	"github.com/tinyfps/tinyfps/transport/web"
)

//go:embed page
var embedded embed.FS

func main() { serve.Main("threejs", run) }

func run(flags *flag.FlagSet) error {
	server := serve.PageFlags(flags)
	folder := flags.String("three", "examples/threejs/node_modules/three/build", "the `folder` that holds three.module.js")
	chosen := mapflag.Add(flags, "to play instead of Hall")
	if err := serve.Parse(flags); err != nil {
		return err
	}

	three := os.DirFS(*folder)
	if _, err := fs.Stat(three, "three.module.js"); err != nil {
		return fmt.Errorf(`three.js is not in %s: run "npm --prefix examples/threejs ci" at the repository's root, or set -three`, *folder)
	}
	page, err := fs.Sub(embedded, "page")
	if err != nil {
		return err
	}
	l, art, err := chosen.Play()
	if err != nil {
		return err
	}
	hub, err := transport.NewHub(transport.Config{
		NewRoom: func(string) (room.Config, error) { return room.Config{Level: l}, nil },
	})
	if err != nil {
		return err
	}

	mux := http.NewServeMux()
	mux.Handle("/", http.FileServerFS(page))
	mux.Handle("/three/", http.StripPrefix("/three", http.FileServerFS(three)))
	mux.Handle("/tinyfps/", http.StripPrefix("/tinyfps", web.Handler(web.Config{Rooms: "/rooms/", Level: l, Art: art})))
	mux.Handle("/rooms/", http.StripPrefix("/rooms", hub))
	return server.Run(nil, mux) // The rooms are on the mux, and end with the process.
}
