package host

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"runtime"
	"strings"

	"github.com/tinyfps/tinyfps/transport"
	"github.com/tinyfps/tinyfps/transport/host/record"
)

// Run serves until SIGINT, SIGTERM or the end of ctx, and then stops as [DrainOnSignal] does. Its errors refer
// to settings by their flag names.
func (s *Server) Run(ctx context.Context) error {
	if err := s.check(); err != nil {
		return err
	}
	ctx, stop := untilSignal(ctx)
	defer stop()

	r := &running{Server: s, log: cmp.Or(s.Hub.Logger, slog.Default()), failed: make(chan error, 2)}
	defer r.close()
	if err := r.start(); err != nil {
		return err
	}
	go r.restoreRooms(ctx)
	select {
	case err := <-r.failed:
		return err
	case <-ctx.Done():
	}
	r.log.Info("stopping", "rooms", r.hub.Stats().Rooms, "drain", s.Drain)
	drain(r.hub, s.Drain)
	return nil
}

func (s *Server) check() error {
	switch {
	case (s.CertFile == "") != (s.KeyFile == ""):
		return errors.New("-tls-cert and -tls-key must be given together")
	case s.CertFile != "" && len(s.Domains) > 0:
		return errors.New("-domain obtains its own certificate, so leave out either -domain or -tls-cert")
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
	if err := r.openRooms(&cfg); err != nil {
		return fmt.Errorf("-state: %w", err)
	}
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

// close ends whatever start has begun. Rooms go before their recordings, to finish those.
func (r *running) close() {
	if r.public != nil { // Clients back off from a host that refuses them, and keep trying one that is away.
		r.public.Close()
	}
	if r.hub != nil && shutDown(r.hub) != nil {
		r.log.Warn("a room did not close in time, or was not saved in time") // It keeps its claim until the process ends.
	} else if r.rooms != nil {
		r.rooms.Close()
	}
	for _, l := range r.listeners {
		l.Close()
	}
	if r.recordings != nil {
		r.recordings.Close()
	}
}
