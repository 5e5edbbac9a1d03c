package interp_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/matryer/is"

	"github.com/tinyfps/tinyfps/interp"
	"github.com/tinyfps/tinyfps/proto"
)

const tickMs = 1000.0 / 60

func instant(ms float64) time.Time { return time.Unix(0, int64(math.Round(ms*1e6))) }

func ms(d time.Duration) float64 { return d.Seconds() * 1000 }

// wire numbers ticks and acks so that they wrap almost at once.
func wire(n int) uint16 { return uint16(65530 + n) }

// runner is a player who has run so many steps along x.
func runner(steps int) proto.Player {
	return proto.Player{Ack: wire(steps), Body: proto.Body{X: 0.1 * float64(steps), Ground: true}}
}

// An arrival is one snapshot as it reaches the viewer.
type arrival struct {
	ms      float64
	tick    int
	players []proto.Player
	via     []proto.Via
	compact bool
}

func (a arrival) push(tl *interp.Timeline, now float64) {
	tl.Push(proto.Snapshot{Tick: wire(a.tick), Players: a.players, Via: a.via, Compact: a.compact}, instant(now))
}

// stream makes a clean link's snapshots, one every other tick.
func stream(ticks int, player func(tick int) proto.Player) (s []arrival) {
	for tick := 0; tick < ticks; tick += 2 {
		s = append(s, arrival{ms: float64(tick) * tickMs, tick: tick, players: []proto.Player{player(tick)}})
	}
	return s
}

// watch draws the first player at a frame rate, until end.
func watch(s []arrival, fps, end float64, frame func(now float64, d interp.Drawn, tl *interp.Timeline)) {
	var tl interp.Timeline
	for n := 0.0; n*1000/fps < end; n++ {
		now := n * 1000 / fps
		for ; len(s) > 0 && s[0].ms <= now; s = s[1:] {
			s[0].push(&tl, s[0].ms)
		}
		if drawn := tl.At(instant(now), nil); len(drawn) > 0 {
			frame(now, drawn[0], &tl)
		}
	}
}

func TestCleanLinkIsExactAndOneIntervalLate(t *testing.T) {
	is := is.New(t)
	zigzag := func(steps float64) float64 { return 0.1 * math.Abs(math.Mod(steps, 40)-20) }
	s := stream(300, func(tick int) proto.Player {
		return proto.Player{Ack: wire(tick), Body: proto.Body{X: zigzag(float64(tick))}}
	})
	watch(s, 144, 4900, func(now float64, d interp.Drawn, tl *interp.Timeline) {
		is.True(near(d.X, zigzag(max(now/tickMs-2, 0)), 1e-6))
		is.True(near(ms(tl.Delay()), 2*tickMs, 0.01) && ms(tl.Jitter()) < 0.01)
	})
}

func TestDelayFollowsTheSnapshotRate(t *testing.T) {
	is := is.New(t)
	var s []arrival
	for tick := range 720 {
		if tick%2 == 0 || tick/240 == 1 {
			s = append(s, arrival{ms: float64(tick) * tickMs, tick: tick, players: []proto.Player{runner(tick)}})
		}
	}
	last := 0.0
	watch(s, 60, 11900, func(now float64, d interp.Drawn, tl *interp.Timeline) {
		is.True(now < 100 || near(d.X-last, 0.1, 0.05)) // no hitch at either change
		last = d.X
		if math.Mod(now, 4000) > 3000 {
			is.True(near(ms(tl.Delay()), []float64{2, 1, 2}[int(now/4000)]*tickMs, 1))
		}
	})
}

func TestGuessesOneIntervalThenHolds(t *testing.T) {
	is := is.New(t)
	watch(stream(61, runner), 144, 5000, func(now float64, d interp.Drawn, _ *interp.Timeline) {
		is.True(d.X < 6.2+1e-9)
		if now > 1100 {
			is.True(near(d.X, 6.2, 1e-9) && d.From == wire(58) && d.To == wire(60) && near(d.Frac, 2, 1e-9))
		}
	})
}

func TestGuessDoesNotSinkThroughTheFloor(t *testing.T) {
	is := is.New(t)
	s := stream(21, func(tick int) proto.Player {
		return proto.Player{Ack: wire(tick), Body: proto.Body{Y: 2 - 0.1*float64(tick), Ground: tick == 20}}
	})
	watch(s, 144, 1000, func(_ float64, d interp.Drawn, _ *interp.Timeline) { is.True(d.Y > -1e-9) })
}

func circler(steps int) proto.Player {
	a := float64(steps) / 20
	return proto.Player{Ack: wire(steps), Body: proto.Body{X: 2 * math.Cos(a), Z: 2 * math.Sin(a), Yaw: math.Mod(a, 2*math.Pi)}}
}

// jittery is a player who circles, on a link that is uneven both ways.
func jittery(seed uint64, ticks int) []arrival {
	rng, steps := rand.New(rand.NewPCG(seed, 0)), 0
	s := stream(ticks, func(tick int) proto.Player {
		steps = max(steps, tick-rng.IntN(4))
		return circler(steps)
	})
	for i := 1; i < len(s); i++ {
		s[i].ms = max(s[i-1].ms, s[i].ms+20*rng.ExpFloat64())
	}
	return s
}

func TestSamePathAtAnyFrameRate(t *testing.T) {
	is := is.New(t)
	s, fast := jittery(1, 600), map[float64]interp.Drawn{}
	watch(s, 240, 10000, func(now float64, d interp.Drawn, _ *interp.Timeline) { fast[now] = d })
	watch(s, 30, 10000, func(now float64, d interp.Drawn, _ *interp.Timeline) { is.Equal(d, fast[now]) })
}

func TestPausedPlayerSettlesAndSetsOffAgain(t *testing.T) {
	is := is.New(t)
	s := stream(600, func(tick int) proto.Player { return runner(min(tick, max(60, tick-240))) })
	last := 0.0
	watch(s, 144, 9900, func(now float64, d interp.Drawn, _ *interp.Timeline) {
		is.True(near(d.X, last, 0.06))
		last = d.X
		switch {
		case now > 2000 && now < 5000: // where the host has it, by a tick that it can still rewind to
			is.True(near(d.X, 6, 0.001) && d.From == d.To && proto.Diff(wire(int(now/tickMs)), d.From) <= 2)
		case now > 6000:
			is.True(near(d.X, 0.1*(now/tickMs-242), 0.05))
		}
	})
}

func TestDelayRecoversFromAStall(t *testing.T) {
	for _, kind := range []string{"burst", "skipped", "uplink"} {
		t.Run(kind, func(t *testing.T) {
			is := is.New(t)
			var s []arrival
			for _, a := range stream(600, runner) {
				if a.ms > 2000 && a.ms < 4000 {
					switch kind {
					case "burst":
						a.ms = 4000
					case "skipped":
						continue
					case "uplink":
						a.players[0] = runner(120)
					}
				}
				s = append(s, a)
			}
			watch(s, 60, 9900, func(now float64, d interp.Drawn, tl *interp.Timeline) {
				if now >= 6000 {
					is.True(near(ms(tl.Delay()), 2*tickMs, 12) && near(now-d.X/0.1*tickMs, 2*tickMs, 12))
				}
			})
		})
	}
}

func TestDriftingClockDoesNotCreep(t *testing.T) {
	is := is.New(t)
	for _, rate := range []float64{0.99, 1.01} {
		s := stream(7200, runner)
		for i := range s {
			s[i].ms *= rate
		}
		watch(s, 10, 118000, func(now float64, d interp.Drawn, _ *interp.Timeline) {
			is.True(now < 100 || near(now/rate-d.X/0.1*tickMs, 2*tickMs, 12))
		})
	}
}

var forgeries = map[string]func(tick int) int{
	"frozen":    func(int) int { return 5 }, // 65535 on the wire
	"backwards": func(tick int) int { return -tick },
	"slow":      func(tick int) int { return tick / 4 },
	"fast":      func(tick int) int { return 3 * tick },
	"leaping":   func(tick int) int { return 1000 * tick },
	"hoarding":  func(tick int) int { return tick/2 + tick/120*60 },
	"random":    func(tick int) int { return tick * tick * 7919 },
}

func forged(ticks int, ack func(int) int) []arrival {
	return stream(ticks, func(tick int) proto.Player {
		p := runner(tick)
		p.Ack = wire(ack(tick))
		return p
	})
}

func TestForgedAcksGainLittle(t *testing.T) {
	for name, ack := range forgeries {
		t.Run(name, func(t *testing.T) {
			is := is.New(t)
			watch(forged(1200, ack), 144, 19900, func(now float64, d interp.Drawn, _ *interp.Timeline) {
				trail := now - 2*tickMs - d.X/0.1*tickMs // behind timing by tick
				is.True(trail <= 250 && trail > -100)
			})
		})
	}
}

func TestLeapsSnap(t *testing.T) {
	for name, c := range map[string]struct {
		aside  float64
		ack    uint16
		notice bool
	}{
		"teleport":  {3, wire(160), false},
		"respawn":   {0.3, wire(160), true},
		"reused id": {0.4, 65535, false},
	} {
		t.Run(name, func(t *testing.T) {
			is := is.New(t)
			var tl interp.Timeline
			for tick := 100; tick < 170; tick += 2 {
				p := runner(min(tick, 160))
				if tick >= 160 {
					p.Z, p.Ack = c.aside, c.ack
				}
				if tick == 160 && c.notice {
					tl.Respawn(0)
				}
				now := float64(tick) * tickMs
				tl.Push(proto.Snapshot{Tick: wire(tick), Players: []proto.Player{p}}, instant(now))
				for _, later := range []float64{0, 10, 30} {
					d := tl.At(instant(now+later), nil)[0]
					is.Equal(d.Z, p.Z)
					is.True(tick < 160 || proto.Diff(d.From, wire(160)) >= 0) // never across the leap
				}
			}
		})
	}
}

func TestWhoIsDrawn(t *testing.T) {
	is := is.New(t)
	var tl interp.Timeline
	is.Equal(len(tl.At(instant(0), nil)), 0)
	push := func(tick uint16, ids ...int) string {
		s := proto.Snapshot{Tick: tick}
		for _, id := range ids {
			s.Players = append(s.Players, proto.Player{ID: id, Ack: tick, Body: proto.Body{X: math.Sqrt(float64(id))}})
		}
		tl.Push(s, instant(float64(tick)*tickMs))
		ids = nil
		for _, d := range tl.At(instant(float64(tick)*tickMs), nil) {
			is.Equal(d.X, math.Sqrt(float64(d.ID)))
			ids = append(ids, d.ID)
		}
		return fmt.Sprint(ids)
	}
	is.Equal(push(10, 4, 1), "[4 1]")
	is.Equal(push(12, 9, 1, 4), "[9 1 4]")
	is.Equal(push(12, 2), "[9 1 4]")    // a repeated tick
	is.Equal(push(14, 4, 4, -1), "[4]") // listed twice, and at NaN
	is.Equal(push(2, 3), "[3]")         // another room
	is.Equal(push(4), "[]")
}

func TestTimelineSettlesWithoutAllocating(t *testing.T) {
	var tl interp.Timeline
	var drawn []interp.Drawn
	s := withSteps(stream(1000, runner), runner)
	frames := func() {
		for _, a := range s[:100] {
			a.push(&tl, a.ms)
			drawn = tl.At(instant(a.ms), drawn[:0])
		}
		s = s[100:]
	}
	is.New(t).Equal(testing.AllocsPerRun(4, frames), 0.0)
}
