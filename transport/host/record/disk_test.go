package record_test

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/matryer/is"

	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/room/roomtest"
	"github.com/tinyfps/tinyfps/transport/host/record"
)

func TestTwoHostsShareAFolder(t *testing.T) {
	withHost(t, 0, func(t *testing.T, old *host) {
		g := old.open(public, ann).play(3 * time.Second)
		next := openHost(t, old.dir, 0)
		own := next.open(public, bob).play(time.Second).end()
		wait(time.Hour) // as if the old host had been paused
		next.Equal(next.listed(), []string{own})

		name := g.play(3 * time.Second).end()
		next.Equal(next.length(name), 6*time.Second)
		wait(5 * time.Second)
		next.Equal(old.Stats(), next.Stats())
		next.Equal(old.Stats().Failures, uint64(0))
	})
}

func TestWhatACrashLeftIsFinished(t *testing.T) {
	withHost(t, 0, func(t *testing.T, h *host) {
		leave := func(name, content string) {
			path := filepath.Join(h.dir, name)
			h.NoErr(os.WriteFile(path, []byte(content), 0o600))
			h.NoErr(os.Chtimes(path, time.Now(), time.Now()))
		}
		h.Close()
		leave("a.public.replay.part", "cut")
		leave("b.private.replay.part", "cut")
		leave("unlocked.replay.part", "cut")
		leave("c.private.replay.part", "cut")
		leave("c.private.replay", "whole")
		h = openHost(t, h.dir, 0)
		h.Equal(h.listed(), []string{"a.public.replay"})
		h.True(h.has("b.private.replay"))
		h.True(!h.has("unlocked.replay")) // Its writer may be alive.
		wait(time.Minute + 5*time.Second)
		h.True(h.has("unlocked.replay"))
		h.Equal(h.get("c.private.replay").Body.String(), "whole")
	})
}

func TestAKilledHostsRecordingBecomesWhole(t *testing.T) {
	withHost(t, 0, func(t *testing.T, old *host) {
		g := old.open(public, ann).play(5 * time.Second)
		defer g.end()
		name := g.links()[0]
		written, err := os.ReadFile(filepath.Join(old.dir, name+".part"))
		old.NoErr(err)

		// The copies have no lock, as after a kill: one in mid-block, and one before its first.
		dir := t.TempDir()
		old.NoErr(os.WriteFile(filepath.Join(dir, name+".part"), append(written, written[16:50]...), 0o600))
		old.NoErr(os.WriteFile(filepath.Join(dir, "empty.public.replay.part"), written[:16], 0o600))
		next := openHost(t, dir, 0)
		wait(15 * time.Second)
		next.Equal(next.length(name), 4*time.Second)
		next.Equal(next.listed(), []string{name})
		next.True(strings.Contains(next.get("").Body.String(), `"seconds":4,`))
		left, _ := filepath.Glob(filepath.Join(dir, "*.part"))
		next.Equal(left, nil)
	})
}

func TestARoomThatIsRestoredLeavesTwoWholeFiles(t *testing.T) {
	withHost(t, 0, func(t *testing.T, old *host) {
		g := old.open(public, ann).sit(time.Minute).play(time.Second)
		var saved []byte
		g.room.Suspend(func(c *room.Checkpoint, err error) {
			old.NoErr(err)
			saved, _ = c.Encode()
		})
		old.Close()
		_, err := room.Restore(public, saved, nil)
		old.NoErr(err) // Nor does it need a host that records.

		next := openHost(t, old.dir, 0)
		r, err := room.Restore(next.Room("", public), saved, nil)
		next.NoErr(err)
		restored := &game{room: r, players: []*roomtest.Conn{g.players[0].Resume(r)}}
		r.Start(restored.clock.Every)
		second := restored.play(3 * time.Second).end()
		wait(15 * time.Second)
		next.Equal(next.length(g.links()[0]), time.Minute+time.Second)
		next.Equal(next.length(second), 3*time.Second)
		next.Equal(len(next.listed()), 2)
		next.True(strings.Contains(next.get(second+"?summary").Body.String(), `"seconds":3,"map":"Hall","players":1`))
	})
}

func skipIfOpenFilesStay(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows removes no file that is open")
	}
}

func TestAMatchOutlivesItsFolder(t *testing.T) {
	skipIfOpenFilesStay(t)
	withHost(t, 0, func(_ *testing.T, h *host) {
		g := h.open(private, ann).play(5 * time.Second)
		h.NoErr(os.RemoveAll(h.dir))
		h.Equal(h.length(g.play(5*time.Second).end()), 10*time.Second)
		h.NoErr(os.RemoveAll(h.dir))
		h.Equal(h.length(h.open(private, ann).play(time.Second).end()), time.Second)
	})
}

// A file in the folder's place refuses even root, which permissions do not.
func TestRecordingGoesOnOnceTheFolderCanBeWrittenTo(t *testing.T) {
	skipIfOpenFilesStay(t)
	withHost(t, 0, func(_ *testing.T, h *host) {
		g := h.open(private, ann).play(5 * time.Second)
		h.NoErr(os.RemoveAll(h.dir))
		h.NoErr(os.WriteFile(h.dir, nil, 0o600))
		ended := g.end()
		wait(time.Minute)
		h.Equal(h.Stats().Failures, uint64(1))
		running := h.open(private, bob).play(10 * time.Second)
		h.True(h.Stats().Failures > 1)
		h.Equal(len(running.links()), 1) // not one for each try

		h.NoErr(os.Remove(h.dir))
		wait(2 * time.Second)
		h.Equal(h.length(ended), 5*time.Second)
		h.True(h.length(running.play(20*time.Second).end()) > 10*time.Second)
		h.Equal(h.Stats().Recorded, uint64(2))
	})
}

func TestARenameIsTriedAgain(t *testing.T) {
	withHost(t, 0, func(t *testing.T, h *host) {
		games := []*game{h.open(public, ann).play(time.Second), h.open(public, ann).play(time.Second)}
		var obstacles []string
		for _, g := range games {
			obstacles = append(obstacles, filepath.Join(h.dir, g.links()[0]))
			h.NoErr(os.Mkdir(obstacles[len(obstacles)-1], 0o700))
			g.end()
		}
		h.Equal(h.Stats().Failures, uint64(2))
		h.NoErr(os.Remove(obstacles[0]))
		h.Equal(h.listed(), games[0].links())

		h.Close() // The next host takes the other over.
		h.NoErr(os.Remove(obstacles[1]))
		next := openHost(t, h.dir, 0)
		wait(15 * time.Second)
		h.Equal(next.length(games[1].links()[0]), time.Second)
	})
}

func TestABadConfigSaysWhy(t *testing.T) {
	for want, cfg := range map[string]record.Config{
		"want a folder":      {},
		"not negative":       {Dir: t.TempDir(), MaxBytes: -1},
		"mkdir disk_test.go": {Dir: "disk_test.go"},
	} {
		_, err := record.Open(cfg)
		is.New(t).True(err != nil && strings.Contains(err.Error(), want))
	}
}
