package main

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"fmt"
	"net"
	"net/http"
	"path"
	"strings"
	"time"
)

// serve returns only if it fails. There are no rooms here to close in good order.
func (s *site) serve(addr string) error {
	l, err := net.Listen("tcp", addr)
	if err != nil {
		return fmt.Errorf("%w (choose another with -addr or $PORT)", err)
	}
	fmt.Printf("Play at http://%s/\n", strings.NewReplacer("[::]", "localhost", "0.0.0.0", "localhost").Replace(l.Addr().String()))
	server := &http.Server{Handler: s.handler(), ReadHeaderTimeout: 10 * time.Second}
	return server.Serve(l)
}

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
