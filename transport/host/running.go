package host

import (
	"io"
	"log/slog"
	"net/http"
	"sync"

	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/transport"
	"github.com/tinyfps/tinyfps/transport/folder"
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
	rooms      *folder.Folder // nil without a named state folder
	bans       *ban.List
	cert       *cert.Source   // nil without TLS
	recordings *record.Folder // nil without Record.Dir
	public     *http.Server   // for players; nil until it listens
	listeners  []io.Closer
	failed     chan error // takes the error that ends each TCP listener
	rulesHint  sync.Once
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
	if inRoom, onPage := cfg.Rules != nil, r.Page.Rules != nil; err == nil && inRoom != onPage {
		r.rulesHint.Do(func() {
			r.log.Warn("only one of a room and the page has rules: set Rules in both room.Config and web.Config", "inRoom", inRoom, "onPage", onPage)
		})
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
	routes := web.Handler(page)
	if r.Handler != nil {
		routes = r.Handler(r.hub, routes)
	} else {
		routes = Routes(r.hub, routes)
	}
	return Health(r.hub, renewWriteDeadline(routes))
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
