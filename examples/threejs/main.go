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
	"log"
	"net"
	"net/http"
	"os"
	"time"

	"github.com/tinyfps/tinyfps/examples/internal/mapflag"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/transport"
	"github.com/tinyfps/tinyfps/transport/web"
)

//go:embed page
var embedded embed.FS

func main() {
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() error {
	addr := flag.String("addr", "localhost:8787", "the `address` to listen on")
	folder := flag.String("three", "examples/threejs/node_modules/three/build", "the `folder` that holds three.module.js")
	chosen := mapflag.Add(flag.CommandLine, "to play instead of Hall")
	flag.Parse()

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

	listener, err := net.Listen("tcp", *addr)
	if err != nil {
		return err
	}
	fmt.Printf("Play at http://%s/\n", listener.Addr())
	return (&http.Server{Handler: mux, ReadHeaderTimeout: 10 * time.Second}).Serve(listener)
}
