package host

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"os/signal"
	"runtime"
	"strings"

	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/transport"
	"github.com/tinyfps/tinyfps/transport/host/ban"
	"github.com/tinyfps/tinyfps/transport/host/cert"
	"github.com/tinyfps/tinyfps/transport/host/metrics"
	"github.com/tinyfps/tinyfps/transport/host/record"
	"github.com/tinyfps/tinyfps/transport/web"
)

// A running server has the parts that a Server describes.
type running struct {
	*Server
	log        *slog.Logger
	hub        *transport.Hub
	bans       *ban.List
	cert       *cert.Source   // nil without TLS
	recordings *record.Folder // nil without Record.Dir
	listeners  []io.Closer
	failed     chan error // takes the error that ends each TCP listener
}

// Run serves until SIGINT, SIGTERM or the end of ctx, and then stops as [DrainOnSignal]
// does. Its errors name each setting by its flag.
func (s *Server) Run(ctx context.Context) error {
	if err := s.check(); err != nil {
		return err
	}
	signals := listenForSignals()
	defer signal.Stop(signals)

	r := &running{Server: s, log: cmp.Or(s.Hub.Logger, slog.Default()), failed: make(chan error, 2)}
	defer r.close()
	if err := r.start(); err != nil {
		return err
	}
	select {
	case err := <-r.failed:
		return err
	case <-signals:
	case <-ctx.Done():
	}
	r.log.Info("stopping", "rooms", r.hub.Stats().Rooms, "drain", s.Drain)
	drain(r.hub, s.Drain, signals)
	return nil
}

func (s *Server) check() error {
	switch {
	case (s.CertFile == "") != (s.KeyFile == ""):
		return errors.New("-tls-cert and -tls-key go together")
	case s.CertFile != "" && len(s.Domains) > 0:
		return errors.New("-domain obtains a certificate, so leave out either it or -tls-cert")
	case s.ACMEURL != "" && len(s.Domains) == 0:
		return errors.New("-acme-url needs -domain")
	case strings.ContainsAny(s.Proxy.Header, ":, "):
		return fmt.Errorf("-ip-header %q is not the name of a header", s.Proxy.Header)
	case s.Proxy.Hops > 1 && s.Proxy.Header == "":
		return errors.New("-trusted-proxies needs -ip-header")
	case len(s.Proxy.From) > 0 && s.Proxy.Header == "":
		return errors.New("-proxy-from needs -ip-header")
	case s.ServeReplays && s.Record.Dir == "":
		return errors.New("-serve-replays needs -record")
	}
	return s.Page.Validate()
}

func (r *running) start() (err error) {
	r.Proxy.Logger = cmp.Or(r.Proxy.Logger, r.log)
	if err := r.openCertificate(); err != nil {
		return err
	}
	if err := r.openBans(); err != nil {
		return fmt.Errorf("-state: %w", err)
	}
	if r.Record.Dir != "" {
		cfg := r.Record
		cfg.Logger = cmp.Or(cfg.Logger, r.log)
		if r.recordings, err = record.Open(cfg); err != nil {
			return fmt.Errorf("-record: %w", err)
		}
	}
	cfg := r.Hub
	cfg.Admit, cfg.NewRoom = r.admit, r.newRoom
	if r.hub, err = transport.NewHub(cfg); err != nil {
		return err
	}
	url, err := r.servePlayers(r.handler())
	if err != nil {
		return err
	}
	if err := r.serveOperators(); err != nil {
		return fmt.Errorf("-admin: %w", err)
	}
	r.announce(url)
	warnOfOldGo(r.log, runtime.Version())
	go r.obtainCertificates()
	return nil
}

// close ends whatever start has begun. Rooms go first, to finish their recordings.
func (r *running) close() {
	if r.hub != nil && shutDown(r.hub) != nil {
		r.log.Warn("a room did not close in time")
	}
	for _, l := range r.listeners {
		l.Close()
	}
	if r.recordings != nil {
		r.recordings.Close()
	}
}

func (r *running) admit(req *http.Request, a *transport.Admission) error {
	err := r.Proxy.Admit(req, a)
	if err == nil && r.Hub.Admit != nil {
		err = r.Hub.Admit(req, a)
	}
	if err != nil {
		return err
	}
	return r.bans.Admit(req, a)
}

func (r *running) newRoom(name string) (cfg room.Config, err error) {
	if r.Hub.NewRoom != nil {
		cfg, err = r.Hub.NewRoom(name)
	}
	if err == nil && r.recordings != nil {
		cfg = r.recordings.Room(name, cfg)
	}
	return cfg, err
}

// handler returns all that players can reach.
func (r *running) handler() http.Handler {
	page := r.Page
	if r.ServeReplays {
		page.Replays = r.recordings.Replays()
	}
	if r.WebTransport != nil {
		page.WebTransport = true
		page.Policy += ";" + r.WebTransport.PagePolicy()
	}
	routes := r.Handler
	if routes == nil {
		routes = Routes
	}
	return Health(r.hub, patient(routes(r.hub, web.Handler(page))))
}

// report adds the metrics of the server's parts, and the game's.
func (r *running) report(m *metrics.Report) {
	m.Gauge("tinyfps_bans", "Bans in force.", float64(len(r.bans.All())))
	if r.recordings != nil {
		s := r.recordings.Stats()
		m.Counter("tinyfps_recordings_total", "Finished replays.", float64(s.Recorded))
		m.Counter("tinyfps_recording_failures_total", "Failures to write a replay.", float64(s.Failures))
		m.Gauge("tinyfps_recording_bytes", "Size of the replays in the folder.", float64(s.Bytes))
	}
	if r.cert != nil {
		var expiry int64
		if leaf := r.cert.Leaf(); leaf != nil {
			expiry = leaf.NotAfter.Unix()
		}
		m.Gauge("tinyfps_certificate_expiry_seconds", "Unix time at which the certificate expires, or 0 while there is none.", float64(expiry))
	}
	if r.Metrics != nil {
		r.Metrics(m)
	}
}
