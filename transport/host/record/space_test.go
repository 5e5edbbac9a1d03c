// These simulate hours of play, which takes the race detector over a minute.

//go:build !race

package record_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/room/bot"
)

func TestOneVisitorNeitherStopsRecordingNorPushesMatchesOut(t *testing.T) {
	const maxBytes = 400e3
	// crowd opens rooms side by side, and acts in them for a minute and more.
	crowd := func(rooms int, act func(*game, time.Duration) *game, open func(i int) *game) {
		var games []*game
		for i := range rooms {
			games = append(games, open(i))
		}
		for range 7 {
			for _, g := range games {
				act(g, 10*time.Second)
			}
		}
		for _, g := range games {
			g.end()
		}
	}
	// Each visitor comes twice, and asks for more than the whole folder.
	for name, c := range map[string]struct {
		from  []string // The matches are played from ann.
		visit func(h *host, from string)
	}{
		"222 brief visits": {[]string{visitor, ann}, func(h *host, from string) {
			for range 111 {
				h.open(private, from).play(time.Second / 4).end()
			}
		}},
		"222 brief visits with two connections": {[]string{visitor, ann}, func(h *host, from string) {
			for range 111 {
				h.open(private, from, from).play(time.Second).end()
			}
		}},
		"long, with bots": {[]string{visitor, ann}, func(h *host, from string) {
			crowd(5, (*game).play, func(int) *game {
				return h.open(room.Config{Hooks: bot.Fill(room.Hooks{}, bot.Config{Count: 3})}, from)
			})
		}},
		"long, with idle connections": {[]string{visitor, ann}, func(h *host, from string) {
			crowd(24, (*game).sit, func(int) *game { return h.open(private, from, from, from) })
		}},
		"long, playing from all over a /48": {[]string{"2001:db8:1:%x::1"}, func(h *host, from string) {
			crowd(5, (*game).play, func(i int) *game { return h.open(private, fmt.Sprintf(from, i), fmt.Sprintf(from, 256*i+99)) })
		}},
	} {
		for _, from := range c.from {
			t.Run(name+" from "+from, func(t *testing.T) {
				withHost(t, maxBytes, func(t *testing.T, h *host) {
					long := h.open(private, ann).sit(time.Minute).end()
					short := h.open(private, ann, ann).play(5 * time.Second).end()
					c.visit(h, from)
					h.Close()
					h = openHost(t, h.dir, maxBytes) // A restart gives the visitor no new share.
					c.visit(h, from)
					later := h.open(private, ann, ann).play(15 * time.Second).end()
					wait(15 * time.Second) // The new process holds the earlier replays back.

					h.Equal(h.length(long), time.Minute)
					h.Equal(h.length(short), 5*time.Second)
					h.True(h.length(later) >= 14*time.Second)
					h.True(h.bytesOnDisk() <= maxBytes)
				})
			})
		}
	}
}

// fill plays matches from one address until one is not recorded whole.
func (h *host) fill(addr string) (names []string) {
	for before := h.Stats().Failures; h.Stats().Failures == before; {
		if name := h.open(private, addr, addr).play(time.Minute).end(); name != "" {
			names = append(names, name)
		}
	}
	return names
}

func TestAVisitorWithNoShareLeftDoesNotStopTheRecordingOfOthers(t *testing.T) {
	withHost(t, 400e3, func(_ *testing.T, h *host) {
		h.fill(visitor)
		h.True(h.Stats().Bytes > 250e3) // One address, such as a school, may use most of it.
		h.Equal(h.length(h.open(public, visitor, visitor, ann).play(10*time.Second).end()), 10*time.Second)
	})
}

func TestAFullFolderLosesNoMatchAndRecordsOnceThereIsSpace(t *testing.T) {
	withHost(t, 300e3, func(_ *testing.T, h *host) {
		names := []string{h.open(private, ann, bob).play(11 * time.Second).end()}
		names = append(names, h.fill(ann)[0], "mine.replay", "2026-03-14-201500-k3v9q2ab.public.replay")
		h.NoErr(os.WriteFile(filepath.Join(h.dir, names[2]), make([]byte, 300e3), 0o600))
		h.NoErr(os.WriteFile(filepath.Join(h.dir, names[3]), nil, 0o600))
		wait(time.Minute)

		failures := h.Stats().Failures
		g := h.open(private, visitor).play(5 * time.Second)
		h.Equal(g.links(), nil)
		h.Equal(h.Stats().Failures, failures+1)
		for _, name := range names {
			h.True(h.has(name))
		}

		h.NoErr(os.Remove(filepath.Join(h.dir, "mine.replay")))
		wait(5 * time.Second)
		h.Equal(h.length(g.play(3*time.Second).end()), 3*time.Second)
	})
}

func TestBriefReplaysMakeWayForAMatch(t *testing.T) {
	withHost(t, 200e3, func(_ *testing.T, h *host) {
		for range 30 {
			h.open(private, visitor).sit(time.Second).end()
		}
		h.True(h.Stats().Bytes > 90e3)
		g := h.open(private, ann, ann)
		defer g.end()
		for h.Stats().Failures == 0 {
			g.play(time.Second)
			h.True(h.Stats().Bytes <= 200e3)
		}
		info, err := os.Stat(filepath.Join(h.dir, g.links()[0]+".part"))
		h.NoErr(err)
		h.True(info.Size() > 135e3) // three quarters, as if the visitor had never come
	})
}

func TestOneVisitorPushesNoMatchOffTheList(t *testing.T) {
	withHost(t, 0, func(_ *testing.T, h *host) {
		match := h.open(public, ann, ann).play(5 * time.Second).end()
		for range 222 {
			wait(time.Second)
			h.open(public, ann).sit(time.Second).end()
		}
		h.True(slices.Contains(h.listed(), match))
	})
}
