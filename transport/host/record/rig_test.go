package record_test

import (
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"path/filepath"
	"testing"
	"testing/synctest"
	"time"

	"github.com/matryer/is"

	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/room/replay"
	"github.com/tinyfps/tinyfps/room/roomtest"
	"github.com/tinyfps/tinyfps/transport/host/record"
	"github.com/tinyfps/tinyfps/transport/web"
)

// A host has a real folder, and runs on fake time.
type host struct {
	*is.I
	*record.Folder
	dir  string
	site http.Handler
}

func withHost(t *testing.T, maxBytes int64, test func(*testing.T, *host)) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) { test(t, openHost(t, filepath.Join(t.TempDir(), "replays"), maxBytes)) })
}

func openHost(t *testing.T, dir string, maxBytes int64) *host {
	f, err := record.Open(record.Config{Dir: dir, MaxBytes: maxBytes, Logger: slog.New(slog.DiscardHandler)})
	is.New(t).NoErr(err)
	t.Cleanup(f.Close)
	return &host{is.New(t), f, dir, web.Handler(web.Config{Replays: f.Replays()})}
}

// wait lets the host's own time pass. Rooms have clocks of their own.
func wait(d time.Duration) {
	time.Sleep(d)
	synctest.Wait()
}

func (h *host) get(name string) *httptest.ResponseRecorder {
	w := httptest.NewRecorder()
	h.site.ServeHTTP(w, httptest.NewRequest(http.MethodGet, "/replays/"+name, nil))
	return w
}

func (h *host) has(name string) bool { return h.get(name).Code == http.StatusOK }

func (h *host) listed() (names []string) {
	wait(2 * time.Second) // The handler keeps its list for a while.
	var list struct{ Replays []struct{ Name string } }
	h.NoErr(json.Unmarshal(h.get("").Body.Bytes(), &list))
	for _, r := range list.Replays {
		names = append(names, r.Name)
	}
	return names
}

// length is that of a replay which is served, and has its end.
func (h *host) length(name string) (d time.Duration) {
	h.Helper()
	r, err := replay.NewReader(h.get(name).Body)
	h.NoErr(err)
	for {
		frame, err := r.Next()
		if errors.Is(err, io.EOF) {
			return d.Round(time.Second)
		}
		h.NoErr(err)
		d = frame.Time
	}
}

func (h *host) bytesOnDisk() (sum int64) {
	h.NoErr(filepath.WalkDir(h.dir, func(_ string, e fs.DirEntry, err error) error {
		if err != nil || e.IsDir() {
			return err
		}
		info, err := e.Info()
		if err == nil {
			sum += info.Size()
		}
		return err
	}))
	return sum
}

type game struct {
	room    *room.Room
	clock   roomtest.Clock
	players []*roomtest.Conn
}

// open seats a player from each address.
func (h *host) open(cfg room.Config, addrs ...string) *game {
	cfg.CloseWhenEmpty, cfg.StockRate = true, true
	r, err := room.New(h.Room(cfg.Name, cfg))
	h.NoErr(err)
	g := &game{room: r}
	r.Start(g.clock.Every)
	for _, addr := range addrs {
		p := roomtest.Connect(r, room.PeerInfo{Addr: netip.MustParseAddr(addr)})
		p.Say(proto.Join{Version: proto.Version})
		g.players = append(g.players, p)
	}
	return g
}

// play has everyone walk in circles.
func (g *game) play(d time.Duration) *game {
	for tick := range int(d.Seconds() * proto.TickRate) {
		for _, p := range g.players {
			p.Input(proto.Forward, float64(tick%120)/19, 0)
		}
		g.clock.Advance(proto.TickDuration)
		if tick%15 == 0 {
			synctest.Wait() // for the disk
		}
	}
	return g
}

// sit has nobody move.
func (g *game) sit(d time.Duration) *game {
	for range d / time.Second {
		g.clock.Advance(time.Second)
		synctest.Wait()
	}
	return g
}

// links returns the names that the first player has been told.
func (g *game) links() (names []string) {
	for _, r := range roomtest.Texts[proto.Recording](g.players[0]) {
		names = append(names, r.Name)
	}
	return names
}

// end closes the room, and returns the name of its last replay, if any.
func (g *game) end() (name string) {
	g.room.Close(proto.Normal)
	synctest.Wait()
	if links := g.links(); len(links) > 0 {
		return links[len(links)-1]
	}
	return ""
}

const (
	ann     = "192.0.2.1"
	bob     = "192.0.2.2"
	visitor = "198.51.100.1"
)

var public, private = room.Config{Public: true}, room.Config{}
