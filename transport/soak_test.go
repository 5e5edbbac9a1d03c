package transport_test

import (
	"bytes"
	"cmp"
	"context"
	"flag"
	"fmt"
	"math/rand/v2"
	"net/http"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/transport"
)

var (
	soakTime  = flag.Duration("soak", 0, "run TestSoak at full size and with the default limits, for this long on each path")
	soakRooms = flag.Int("soak-rooms", 16, "rooms of 16 honest players, with -soak")
	soakSeed  = flag.Uint64("soak-seed", 1, "seed of TestSoak's hostile clients")
)

const soakMemory = 256 << 20 // for the hub and all its clients together

// A soak is the size of a run.
type soak struct {
	time          time.Duration
	rooms, honest int
	limits        transport.Limits
	hold          time.Duration
}

// The suite's soak has timeouts short enough to outlast.
var shortSoak = soak{
	rooms: 4, honest: 32, hold: 300 * time.Millisecond,
	limits: transport.Limits{JoinTimeout: 1500 * time.Millisecond, PingInterval: 200 * time.Millisecond, PongTimeout: 5 * time.Second},
}

// A misdeed is what one hostile connection does. One that returns true is then
// left open and silent, for the hub to get rid of.
type misdeed func(c *wsClient, rng *rand.Rand) (abandon bool)

var misdeeds = map[string]misdeed{
	"churn": func(c *wsClient, rng *rand.Rand) bool {
		c.send(textFrame(proto.Join{Name: "churn", Watch: rng.IntN(4) == 0, Version: rng.IntN(2) * proto.Version}))
		if rng.IntN(2) == 0 {
			c.goodbye()
		}
		return false
	},
	"stall": func(c *wsClient, _ *rand.Rand) bool { // asks for answers, and reads none
		c.send(append(textFrame(proto.Join{Name: "stall"}), bytes.Repeat(frame(fin|opPing, make([]byte, 125)), 900)...))
		return true
	},
	"flood": func(c *wsClient, rng *rand.Rand) bool {
		one := [][]byte{inputFrame(0), frame(fin|opPing, nil), textFrame(proto.Join{}), frame(fin|opText, bytes.Repeat([]byte("["), 4000))}[rng.IntN(4)]
		c.send(append(textFrame(proto.Join{Name: "flood"}), bytes.Repeat(one, min(3000, 200_000/len(one)))...))
		return true
	},
	"vanish": func(c *wsClient, rng *rand.Rand) bool {
		join := textFrame(proto.Join{Name: "vanish", Version: proto.Version})
		c.send(join[:min(rng.IntN(2*len(join)), len(join))])
		return true
	},
	"chat": func(c *wsClient, _ *rand.Rand) bool {
		go c.listen()
		c.send(append(textFrame(proto.Join{Name: "chat"}), chatBurst...))
		return true
	},
	"hit and run": func(c *wsClient, _ *rand.Rand) bool {
		c.send(textFrame(proto.Join{Name: "hit and run"}))
		return false
	},
	"garbage": func(c *wsClient, rng *rand.Rand) bool {
		b := textFrame(proto.Join{Name: "garbage"})
		for range rng.IntN(2000) {
			b = append(b, byte(rng.Uint32()))
		}
		c.send(b)
		return rng.IntN(2) == 0
	},
}

// pause is the time between one misdeed of a kind and the next.
func pause(misdeed string) time.Duration {
	return cmp.Or(map[string]time.Duration{"hit and run": 10 * time.Millisecond, "chat": time.Second}[misdeed], 100*time.Millisecond)
}

// kept is how many abandoned connections of a kind stay open: the last half minute's,
// which is past every timeout. The hub closes a stall or a flood within seconds, and
// over QUIC what such a client has not read would fill this process's heap.
func kept(misdeed string) int {
	if misdeed == "stall" || misdeed == "flood" {
		return int(10 * time.Second / pause(misdeed))
	}
	return int(30 * time.Second / pause(misdeed))
}

// TestSoak plays honest players beside clients that churn, stall, flood, vanish and send garbage. It runs on
// real time, and alone, since it counts the process's memory. This runs it at full size, with 256 players:
//
//	go test ./transport -run 'TestSoak/paced$' -v -soak 1m
func TestSoak(t *testing.T) {
	defer debug.SetMemoryLimit(debug.SetMemoryLimit(soakMemory))
	size, on := shortSoak, soakPaths
	if *soakTime > 0 {
		size, on = soak{time: *soakTime, rooms: *soakRooms, honest: 16 * *soakRooms}, paths
	}
	for _, p := range on {
		t.Run(string(p), func(t *testing.T) { size.run(newRig(t, p)) })
	}
}

func (size soak) run(g *rig) {
	g.realTime = true
	var goodbyes atomic.Int64
	cfg := withRoom(room.Config{MaxPlayers: 24, HoldSeat: size.hold, Hooks: room.Hooks{
		Join: func(w *room.World, p *room.Player) error {
			w.Broadcast("hello", map[string]string{"name": p.Name()})
			return nil
		},
		Message: relayChat,
		Leave: func(_ *room.World, p *room.Player, reason proto.Reason) {
			if strings.HasPrefix(p.Name(), "honest") && reason == proto.Normal {
				goodbyes.Add(1)
			}
		},
	}})
	cfg.Limits = size.limits
	g.start(cfg)
	heapBefore, goroutinesBefore := liveHeap(), runtime.NumGoroutine()

	honest := size.seatHonest(g)

	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	var hostile sync.WaitGroup
	var attempts atomic.Int64
	var mostGoroutines int
	start := time.Now()
	hostile.Go(func() { // It goes on until every timeout has fired.
		defer cancel()
		for time.Since(start) < size.time || time.Since(start) < patience && (g.closes("no join") == 0 || g.closes("no pong") == 0) {
			time.Sleep(50 * time.Millisecond)
			mostGoroutines = max(mostGoroutines, runtime.NumGoroutine())
		}
	})
	for i, name := range []string{"churn", "churn", "churn", "stall", "flood", "vanish", "garbage", "chat", "hit and run", "hit and run"} {
		hostile.Go(func() { g.misbehave(ctx, name, size.rooms, rand.New(rand.NewPCG(*soakSeed, uint64(i))), &attempts) })
	}
	steps, fewest, peak := playHonestly(ctx, honest)
	hostile.Wait()
	for _, c := range honest {
		g.True(!c.inbox().ended) // no honest player is dropped
		c.goodbye()
	}
	for _, c := range honest {
		g.Equal(g.closed(c), proto.Normal)
		g.NoErr(c.inbox().fault)
		c.Close()
	}
	clear(honest)
	g.clients = nil
	g.True(g.closes("no join") > 0 && g.closes("no pong") > 0)
	g.untilEmpty()
	g.Equal(goodbyes.Load(), int64(size.honest))
	g.until("the goroutines are gone", func() bool { return runtime.NumGoroutine() <= goroutinesBefore })
	var heapAfter uint64
	g.until("the heap is back", func() bool { // QUIC remembers a closed connection for a moment.
		heapAfter = liveHeap()
		return heapAfter < heapBefore+2<<20+512*uint64(mostGoroutines) // Go keeps the records of dead goroutines.
	})
	g.t.Logf("%v: %d hostile connections; %d inputs and at least %d snapshots for each honest player; peak heap and stacks %d MiB; "+
		"live heap %d KiB before, %d after; goroutines %d before, %d after; %d log lines\n%+v",
		time.Since(start).Round(time.Second), attempts.Load(), steps, fewest, peak>>20, heapBefore>>10, heapAfter>>10,
		goroutinesBefore, runtime.NumGoroutine(), bytes.Count([]byte(g.log.String()), []byte("\n")), g.hub.Stats())
	g.True(peak < soakMemory)
}

// seatHonest has spectators open the rooms, which then do not tick. So however busy
// the machine is, the hub cannot be overloaded before the last room is open.
func (size soak) seatHonest(g *rig) []*wsClient {
	for name := range size.rooms {
		defer g.joinWith(fmt.Sprint("/r", name), proto.Join{Watch: true}).goodbye()
	}
	honest := make([]*wsClient, size.honest)
	var joining sync.WaitGroup
	for name := range size.rooms {
		joining.Go(func() {
			for i := name; i < size.honest; i += size.rooms {
				honest[i] = g.join(fmt.Sprint("/r", name), "honest")
			}
		})
	}
	joining.Wait()
	return honest
}

// playHonestly sends 60 inputs a second from each client. It returns how many,
// the fewest snapshots that a client got, and the most memory that Go held.
func playHonestly(ctx context.Context, clients []*wsClient) (steps, fewest int, peak uint64) {
	ticker := time.NewTicker(proto.TickDuration)
	defer ticker.Stop()
	for ; ctx.Err() == nil; steps++ {
		<-ticker.C
		for _, c := range clients {
			c.send(inputFrame(steps))
		}
		if steps%60 == 0 {
			var m runtime.MemStats
			runtime.ReadMemStats(&m)
			peak = max(peak, m.HeapInuse+m.StackInuse)
			for _, c := range clients {
				c.mu.Lock()
				c.got.texts = nil // The rosters would add up.
				c.mu.Unlock()
			}
		}
	}
	fewest = clients[0].inbox().snapshots
	for _, c := range clients {
		fewest = min(fewest, c.inbox().snapshots)
	}
	return steps, fewest, peak
}

// misbehave opens one connection after another, in the honest players' rooms and
// in others.
func (g *rig) misbehave(ctx context.Context, misdeed string, rooms int, rng *rand.Rand, attempts *atomic.Int64) {
	var abandoned []*wsClient
	defer func() {
		for _, c := range abandoned {
			c.Close()
		}
	}()
	ticker := time.NewTicker(pause(misdeed))
	defer ticker.Stop()
	for ; ctx.Err() == nil; <-ticker.C {
		conn, err := g.connect()
		g.NoErr(err)
		g.NoErr(conn.SetDeadline(time.Now().Add(patience)))
		name := rng.IntN(2 * rooms)
		c, a, err := upgrade(conn, handshake(g.host(), fmt.Sprint("/r", name)))
		g.NoErr(err)
		if name >= rooms && a.status == http.StatusServiceUnavailable { // A busy host opens no more rooms.
			c.Close()
			continue
		}
		g.Equal(a.status, http.StatusSwitchingProtocols)
		attempts.Add(1)
		if !misdeeds[misdeed](c, rng) {
			c.Close()
		} else if abandoned = append(abandoned, c); len(abandoned) > kept(misdeed) {
			abandoned[0].Close()
			abandoned = slices.Delete(abandoned, 0, 1)
		}
	}
}

func liveHeap() uint64 {
	var m runtime.MemStats
	runtime.GC()
	runtime.GC() // The second empties the pools.
	runtime.ReadMemStats(&m)
	return m.HeapAlloc
}
