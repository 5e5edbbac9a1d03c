package main

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/signal"
	"path"
	"strconv"
	"strings"
	"syscall"
	"time"
)

// handler serves the files as any file server would. They go to a browser on
// the same machine, so it does not compress them.
func (s *site) handler() http.Handler {
	tags := map[string]string{}
	for name, body := range s.files {
		tags[name] = fmt.Sprintf(`"%.12x"`, sha256.Sum256(body))
	}
	mux := http.NewServeMux()
	mux.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprintln(w, "ok") })
	mux.HandleFunc("GET /", func(w http.ResponseWriter, r *http.Request) {
		name := cmp.Or(strings.TrimPrefix(r.URL.Path, "/"), "index.html")
		body, ok := s.files[name]
		if !ok {
			http.NotFound(w, r)
			return
		}
		h := w.Header()
		if path.Ext(name) == ".js" {
			h.Set("Content-Type", "text/javascript; charset=utf-8") // Some systems' tables say text/plain.
		}
		h.Set("Content-Security-Policy", s.policy)
		h.Set("Cache-Control", "no-cache")
		h.Set("ETag", tags[name])
		http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(body))
	})
	return mux
}

// listenAndServe returns after SIGINT or SIGTERM. There is nothing to drain.
func listenAndServe(addr string, h http.Handler) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	l, err := net.Listen("tcp", addr)
	if err != nil {
		return fmt.Errorf("%w (choose another with -addr or $PORT)", err)
	}
	at := l.Addr().(*net.TCPAddr)
	host := at.IP.String()
	if at.IP.IsUnspecified() {
		host = "localhost"
	}
	fmt.Printf("Play at http://%s/\n", net.JoinHostPort(host, strconv.Itoa(at.Port)))

	server := &http.Server{Handler: h, ReadTimeout: 10 * time.Second, WriteTimeout: time.Minute, IdleTimeout: time.Minute}
	context.AfterFunc(ctx, func() { server.Close() })
	if err := server.Serve(l); ctx.Err() == nil {
		return err
	}
	return nil
}
