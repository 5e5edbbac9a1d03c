// Mux is the smallest program that mounts rooms and the browser client under
// prefixes, beside routes of its own. It listens on $PORT, or 8787.
package main

import (
	"cmp"
	"context"
	"fmt"
	"log"
	"net"
	"net/http"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/tinyfps/tinyfps/transport"
	"github.com/tinyfps/tinyfps/transport/web"
)

func main() {
	hub, err := transport.NewHub(transport.Config{})
	if err != nil {
		log.Fatal(err)
	}
	mux := http.NewServeMux()
	mux.Handle("/rooms/", http.StripPrefix("/rooms", hub))
	mux.Handle("/play/", http.StripPrefix("/play", web.Handler(web.Config{Rooms: "/rooms/"})))
	mux.HandleFunc("GET /{$}", func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprintf(w, `<!doctype html><p>Players online: %d. <a href="/play/">Join them</a>.`, hub.Stats().Players)
	})

	l, err := net.Listen("tcp", ":"+cmp.Or(os.Getenv("PORT"), "8787"))
	if err != nil {
		log.Fatal(err)
	}
	stop := make(chan os.Signal, 1)
	signal.Notify(stop, os.Interrupt, syscall.SIGTERM)
	fmt.Printf("Play at http://localhost:%d/play/\n", l.Addr().(*net.TCPAddr).Port)
	server := &http.Server{Handler: mux, ReadHeaderTimeout: 10 * time.Second, IdleTimeout: time.Minute}
	go func() { log.Fatal(server.Serve(l)) }()
	<-stop

	// The http.Server does not know about WebSockets; the hub closes them.
	ctx, cancel := context.WithTimeout(context.Background(), 5*time.Second)
	defer cancel()
	if err := hub.Shutdown(ctx); err != nil {
		log.Print(err)
	}
}
