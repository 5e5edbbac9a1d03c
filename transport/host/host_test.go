package host

import (
	"context"
	"crypto/tls"
	"errors"
	"flag"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/matryer/is"

	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/transport"
	"github.com/tinyfps/tinyfps/transport/client"
	"github.com/tinyfps/tinyfps/transport/host/metrics"
	"github.com/tinyfps/tinyfps/transport/host/proxy"
	"github.com/tinyfps/tinyfps/transport/host/record"
)

func TestImportingDefinesNoRouteAndNoFlag(t *testing.T) {
	for _, path := range []string{"/debug/pprof/", "/debug/vars", "/debug/requests"} {
		_, pattern := http.DefaultServeMux.Handler(httptest.NewRequest(http.MethodGet, path, nil))
		is.New(t).Equal(pattern, "")
	}
	flag.VisitAll(func(f *flag.Flag) {
		is.New(t).True(strings.HasPrefix(f.Name, "test.") || f.Name == "nocolor") // That one is from package is.
	})
}

func TestAGameIsWiredIn(t *testing.T) {
	t.Parallel()
	seen, replays := make(chan netip.Addr, 1), t.TempDir()
	r := start(t, &Server{
		Hub: transport.Config{
			Admit:   func(_ *http.Request, a *transport.Admission) error { seen <- a.Addr; return nil },
			NewRoom: func(string) (room.Config, error) { return room.Config{MaxPlayers: 1}, nil },
		},
		Proxy:   proxy.Trust{Header: "X-Forwarded-For"},
		Record:  record.Config{Dir: replays},
		Metrics: func(m *metrics.Report) { m.Gauge("game_answer", "The answer.", 42) },
		Handler: func(hub *transport.Hub, page http.Handler) http.Handler {
			mux := http.NewServeMux()
			mux.Handle("/", Routes(hub, page))
			mux.HandleFunc("/about", func(http.ResponseWriter, *http.Request) {})
			return mux
		},
	})
	r.join("a", "Ann", "192.0.2.9")
	r.Equal(<-seen, netip.MustParseAddr("192.0.2.9"))
	_, err := r.dial("a", "Bob", "192.0.2.10")
	r.True(errors.Is(err, client.ErrFull))
	for _, sample := range []string{"game_answer 42", "tinyfps_players 1", "tinyfps_recording_failures_total 0", "tinyfps_bans 0"} {
		r.True(r.hasMetric(sample))
	}
	for path, want := range map[string]int{"": 200, "about": 200, "readyz": 200, "metrics": 404, "clients": 404, "bans": 404} {
		r.Equal(r.status(http.MethodGet, r.url+path), want)
	}
	until(t, func() bool { files, _ := filepath.Glob(filepath.Join(replays, "*.replay*")); return len(files) > 0 })
}

func TestAGameEndsItsRoundWhenTheHostDrains(t *testing.T) {
	t.Parallel()
	draining := make(chan *room.Room, 1)
	r := start(t, &Server{Drain: time.Hour, Hub: transport.Config{NewRoom: func(string) (room.Config, error) {
		return room.Config{Hooks: room.Hooks{Drain: func(w *room.World) { draining <- w.Room() }}}, nil
	}}})
	ann := r.join("a", "Ann", "")
	go r.stop()
	game := <-draining
	r.Equal(r.status(http.MethodGet, r.url+"readyz"), http.StatusServiceUnavailable)
	r.Equal(r.status(http.MethodGet, r.url+"healthz"), http.StatusOK)
	_, err := ann.Update(0)
	r.NoErr(err)
	game.Close(proto.GoingAway)
	r.stop() // It does not take the hour.
	_, err = net.Dial("tcp", strings.Trim(strings.TrimPrefix(r.url, "http:"), "/"))
	r.True(err != nil)
}

func TestDrainOnSignalShutsTheHubDown(t *testing.T) {
	is := is.New(t)
	hub, err := transport.NewHub(transport.Config{})
	is.NoErr(err)
	server := httptest.NewServer(hub)
	defer server.Close()
	c, err := client.Dial(t.Context(), "ws://"+server.Listener.Addr().String(), client.Config{})
	is.NoErr(err)
	defer c.Close()
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	is.NoErr(DrainOnSignal(ctx, hub, time.Millisecond))
	is.True(hub.Stats().Draining && hub.Stats().Rooms == 0)
}

func TestAnOverloadedHostIsNotReady(t *testing.T) {
	for overloaded, status := range map[bool]int{false: http.StatusOK, true: http.StatusServiceUnavailable} {
		w := httptest.NewRecorder()
		writeReadiness(w, transport.Stats{Overloaded: overloaded})
		is.New(t).Equal(w.Code, status)
	}
}

func TestPlayingOverTLS(t *testing.T) {
	t.Parallel()
	certFile, keyFile, roots := selfSigned(t, "*.game.test", "game.test")
	r := start(t, &Server{CertFile: certFile, KeyFile: keyFile})
	addr, ok := strings.CutPrefix(strings.TrimSuffix(r.url, "/"), "https://")
	r.True(ok)

	trust := &tls.Config{ServerName: "game.test", RootCAs: roots}
	c, err := client.Dial(t.Context(), "wss://"+addr, client.Config{TLS: trust})
	r.NoErr(err)
	defer c.Close()
	browser := http.Client{Transport: &http.Transport{TLSClientConfig: trust.Clone(), ForceAttemptHTTP2: true}}
	defer browser.CloseIdleConnections()
	ready, err := browser.Get(r.url + "readyz")
	r.NoErr(err)
	ready.Body.Close()
	r.Equal(ready.StatusCode, http.StatusOK)
	r.Equal(ready.ProtoMajor, 2)
	r.True(r.hasMetric(fmt.Sprint("tinyfps_certificate_expiry_seconds ", ready.TLS.PeerCertificates[0].NotAfter.Unix())))

	for range 5 {
		conn, err := net.Dial("tcp", addr)
		r.NoErr(err)
		_, _ = io.WriteString(conn, "not TLS")
		_, _ = io.ReadAll(conn) // The server logs before it closes.
		conn.Close()
	}
	r.Equal(strings.Count(r.log.String(), "a TLS handshake failed"), 1)
}

func TestSettingsThatMakeNoSense(t *testing.T) {
	file := filepath.Join(t.TempDir(), "file")
	is.New(t).NoErr(os.WriteFile(file, nil, 0o600))
	for args, says := range map[string]string{
		"-domain https://game.test":                  "not a domain name",
		"-domain game.test,*.game.test":              "not a domain name",
		"-domain 192.0.2.1":                          "not a domain name",
		"-domain game.test -state " + file:           "cannot be saved",
		"-domain game.test -tls-cert a -tls-key b":   "leave out",
		"-proxy-from 10.0.0.1":                       "-ip-header",
		"-ip-header X-Real-IP -proxy-from proxy.lan": "neither an address nor a prefix",
		"-ip-header X-Real-IP:":                      "not the name of a header",
		"-serve-replays":                             "-record",
		"-record-max 0":                              "whole number",
		"-state " + file:                             "-state",
	} {
		s := Server{Addr: "127.0.0.1:0", State: t.TempDir(), Ready: func(string) {}}
		if strings.Contains(args, "-domain") {
			s.ACMEURL = "https://127.0.0.1:0/" // so that no mistake here reaches a real authority
		}
		flags := flag.NewFlagSet("", flag.ContinueOnError)
		flags.SetOutput(io.Discard)
		s.defineFlags(flags)
		err := flags.Parse(strings.Fields(args))
		if err == nil {
			ctx, cancel := context.WithCancel(t.Context())
			cancel()
			err = s.Run(ctx)
		}
		if err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("%s gave %v, want %q", args, err, says)
		}
	}
}

func TestAnOldGoIsLogged(t *testing.T) {
	is := is.New(t)
	for built, logged := range map[string]bool{
		"go1.26.0": true, "go1.26.9 X:jsonv2": true, "go1.26.9-X:jsonv2": true,
		patchedGo: false, "go1.27.0": false, "devel go1.28-abc": false,
	} {
		var log strings.Builder
		warnOfOldGo(slog.New(slog.NewTextHandler(&log, nil)), built)
		is.Equal(strings.Contains(log.String(), "security fixes"), logged)
	}
	module, err := os.ReadFile("../../go.mod")
	is.NoErr(err)
	is.True(strings.Contains(string(module), "\ntoolchain "+patchedGo))
}
