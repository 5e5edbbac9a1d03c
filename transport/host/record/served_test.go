package record_test

import (
	"io/fs"
	"log/slog"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/room/roomtest"
	"github.com/tinyfps/tinyfps/transport/host/record"
)

func TestAPrivateRoomsReplayOpensOnlyByItsLink(t *testing.T) {
	withHost(t, 0, func(_ *testing.T, h *host) {
		secret := h.open(room.Config{Name: "../our-room"}, ann).play(3 * time.Second).end()
		open := h.open(public, ann).play(time.Second).end()
		h.Equal(h.listed(), []string{open})
		h.Equal(h.length(secret), 3*time.Second)
		h.True(regexp.MustCompile(`^[\d-]{18}[a-z2-7]{26}\.private\.replay$`).MatchString(secret))

		// Nor does any other way of serving the files give it away.
		h.NoErr(fstest.TestFS(h.Replays(), open))
		all, err := fs.Glob(h.Replays(), "*")
		h.NoErr(err)
		h.Equal(all, []string{open})
		_, err = fs.ReadDir(h.Replays(), ".labels")
		h.True(err != nil)
	})
}

func TestNoLinkIsGivenUnlessReplaysAreServed(t *testing.T) {
	withHost(t, 0, func(_ *testing.T, h *host) {
		var err error
		h.Folder, err = record.Open(record.Config{Dir: h.dir, Logger: slog.New(slog.DiscardHandler)})
		h.NoErr(err)
		defer h.Close()
		h.Equal(h.open(private, ann).play(time.Second).end(), "")
		h.Equal(h.Stats().Recorded, uint64(1))
	})
}

func TestReplaysOfUnknownRoomsOpenButAreNotListed(t *testing.T) {
	withHost(t, 0, func(_ *testing.T, h *host) {
		const old = "2026-03-14-201500-k3v9q2ab.replay"
		h.NoErr(os.WriteFile(filepath.Join(h.dir, old), []byte("frames"), 0o600))
		h.Equal(h.get(old).Body.String(), "frames")
		h.Equal(h.listed(), nil)
	})
}

func TestARunningRoomsReplayShowsNobodyWhereTheOthersAre(t *testing.T) {
	withHost(t, 0, func(_ *testing.T, h *host) {
		g := h.open(public, ann).sit(30*time.Minute + 5*time.Second)
		first, second := g.links()[0], g.links()[1]
		wait(10 * time.Second)
		for _, name := range g.links() {
			h.Equal(h.get(name).Code, http.StatusNotFound)
			h.True(h.get(name).Header().Get("Retry-After") != "")
			_, err := h.Replays().Open(name + ".part")
			h.True(err != nil)
		}
		h.Equal(h.listed(), nil)
		h.Equal(h.get("gone.replay").Header().Get("Retry-After"), "")

		wait(5 * time.Second)
		h.Equal(h.length(first), 30*time.Minute)
		g.end()
		h.Equal(h.length(second), 5*time.Second)
	})
}

func TestAnEarlierReplayShowsNobodyARestoredRoom(t *testing.T) {
	withHost(t, 0, func(t *testing.T, h *host) {
		name := h.open(public, ann).play(3 * time.Second).end()
		wait(time.Minute)
		next := openHost(t, h.dir, 0)
		next.Room("restored", room.Config{SpectatorDelay: 30 * time.Second})
		wait(25 * time.Second)
		h.True(!next.has(name) && next.listed() == nil)
		wait(5 * time.Second)
		h.True(next.has(name) && len(next.listed()) == 1)
	})
}

func TestTheReplayOfASuspendedRoomIsHeldBackByBothProcessesOfADeploy(t *testing.T) {
	withHost(t, 0, func(t *testing.T, old *host) {
		next := openHost(t, old.dir, 0)
		wait(time.Minute)
		g := old.open(public, ann).play(3 * time.Second)
		g.room.Suspend(func(_ *room.Checkpoint, err error) { old.NoErr(err) })
		wait(0)
		name := g.links()[0]
		old.NoErr(os.Chtimes(filepath.Join(old.dir, name), time.Time{}, time.Now())) // The disk knows no fake time.
		wait(14 * time.Second)
		next.True(!next.has(name))
		old.True(!old.has(name))
		wait(time.Second)
		old.True(next.has(name) && old.has(name))
	})
}

func TestASpectatorWhoStaysHoldsUpNoReplay(t *testing.T) {
	withHost(t, 0, func(_ *testing.T, h *host) {
		g := h.open(public, ann)
		roomtest.Connect(g.room, room.PeerInfo{}).Say(proto.Join{Watch: true, Version: proto.Version})
		first := g.play(3 * time.Second).links()[0]
		g.players[0].Peer.Disconnect(proto.Normal)
		wait(15 * time.Second)
		h.Equal(h.listed(), []string{first})

		g.players = []*roomtest.Conn{roomtest.Join(g.room, "Bob")}
		second := g.play(5 * time.Second).end()
		h.Equal(h.length(first), 3*time.Second)
		h.Equal(h.length(second), 5*time.Second)
	})
}

func TestJoiningAndLeavingBesideASpectatorMakesFewFiles(t *testing.T) {
	withHost(t, 0, func(_ *testing.T, h *host) {
		g := h.open(public)
		roomtest.Connect(g.room, room.PeerInfo{}).Say(proto.Join{Watch: true, Version: proto.Version})
		for range 50 {
			g.players = []*roomtest.Conn{roomtest.Join(g.room, "Bob")}
			g.play(time.Second / 10).players[0].Peer.Disconnect(proto.Normal)
		}
		g.end()
		h.Equal(h.Stats().Recorded, uint64(3))
	})
}

func TestTheListDescribesPublicGamesAlone(t *testing.T) {
	withHost(t, 0, func(_ *testing.T, h *host) {
		labelled := func(cfg room.Config, label string) string {
			cfg.Hooks.Tick = func(w *room.World) { w.SetLabel(label) }
			return h.open(cfg, ann, bob).play(3 * time.Second).end()
		}
		secret := labelled(private, "secret 1:0")
		labelled(public, "2:1")
		list := h.get("").Body.String()
		h.True(strings.Contains(list, `"seconds":3,"map":"Hall","label":"2:1","players":2,"names":["Player 0","Player 1"]`))
		h.True(!strings.Contains(list, "secret"))
		h.True(strings.Contains(h.get(secret+"?summary").Body.String(), "secret 1:0"))

		running := h.open(public, ann).play(3 * time.Second)
		defer running.end()
		h.Equal(h.get(running.links()[0]+"?summary").Code, http.StatusNotFound)
	})
}

func TestARecordingThatIsCutShortIsHeldBackAsLongAsSpectatorsAre(t *testing.T) {
	withHost(t, 100e3, func(_ *testing.T, h *host) {
		g := h.open(room.Config{SpectatorDelay: time.Minute}, ann)
		defer g.end()
		for h.Stats().Failures == 0 {
			g.play(time.Second)
		}
		wait(55 * time.Second)
		h.True(!h.has(g.links()[0]))
		wait(5 * time.Second)
		h.True(h.has(g.links()[0]))
	})
}
