package serve

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"net/http"
	"os"
	"os/signal"
	"strings"
	"syscall"
	"time"

	"github.com/tinyfps/tinyfps/transport"
)

// shutdownTime leaves a second of the five that the docs promise.
const shutdownTime = 4 * time.Second

// A Server serves a hub and a page on one port.
type Server struct {
	// Ready, if set, is called with the page's URL instead of printing it: one that
	// others can use, if there is one.
	Ready func(url string)

	addr, admin       string
	certFile, keyFile string
	drain             time.Duration
}

// Run takes a WebSocket upgrade at any path as that room, answers /healthz,
// /readyz and /?list, and leaves the rest to page. It returns after SIGINT or
// SIGTERM, once the hub has drained and shut down. A second signal cuts the drain
// short. With a nil hub, it serves page alone.
func (s *Server) Run(hub *transport.Hub, page http.Handler) error {
	signals := make(chan os.Signal, 2)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	defer signal.Stop(signals)

	cert, err := openCertificate(s.certFile, s.keyFile)
	if err != nil {
		return err
	}
	failed := make(chan error, 2)
	page = patient(page)
	if hub != nil {
		page = publicRoutes(hub, page)
	}
	public, url, err := listen(s.addr, cert, page, stallTime, failed)
	if err != nil {
		return fmt.Errorf("%w (choose another with -addr or $PORT)", err)
	}
	defer public.Close()
	if s.admin != "" {
		// A profile takes as long as its reader asks, so there is no write timeout.
		admin, url, err := listen(s.admin, nil, adminRoutes(hub), 0, failed)
		if err != nil {
			return fmt.Errorf("-admin: %w", err)
		}
		defer admin.Close()
		slog.Info("serving the admin routes", "url", url)
	}
	var shared string
	if hub != nil {
		shared = sharedURL(url, ownAddresses())
	}
	if s.Ready != nil {
		s.Ready(cmp.Or(shared, url))
	} else {
		fmt.Println("Play at", url)
		if shared != "" {
			fmt.Println("Others on your network can join at", shared)
		}
	}

	select {
	case err = <-failed:
	case <-signals:
	}
	if hub == nil {
		return err
	}
	if err == nil {
		s.drainHub(hub, signals)
	}
	ctx, cancel := context.WithTimeout(context.Background(), shutdownTime)
	defer cancel()
	if hub.Shutdown(ctx) != nil {
		slog.Warn("a room did not close in time")
	}
	return err
}

func (s *Server) drainHub(hub *transport.Hub, signals <-chan os.Signal) {
	slog.Info("stopping", "rooms", hub.Stats().Rooms, "drain", s.drain)
	ctx, cancel := context.WithTimeout(context.Background(), s.drain)
	defer cancel()
	go func() {
		select {
		case <-signals:
			cancel()
		case <-ctx.Done():
		}
	}()
	_ = hub.Drain(ctx) // Shutdown closes the rooms that are left.
}

// publicRoutes has no ServeMux, which would redirect room names such as "a//b".
func publicRoutes(hub *transport.Hub, page http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch path := r.URL.Path; {
		case strings.EqualFold(r.Header.Get("Upgrade"), "websocket"), path == "/" && r.URL.Query().Has("list"):
			hub.ServeHTTP(w, r)
		case path == "/readyz":
			writeReadiness(w, hub.Stats())
		case path == "/healthz":
			fmt.Fprintln(w, "ok")
		default:
			page.ServeHTTP(w, r)
		}
	})
}

func writeReadiness(w http.ResponseWriter, s transport.Stats) {
	switch {
	case s.Draining:
		http.Error(w, "draining", http.StatusServiceUnavailable)
	case s.Overloaded:
		http.Error(w, "overloaded", http.StatusServiceUnavailable)
	default:
		fmt.Fprintln(w, "ok")
	}
}
