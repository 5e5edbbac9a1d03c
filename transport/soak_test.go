package transport_test

import (
	"bytes"
	"context"
	"flag"
	"fmt"
	"math/rand/v2"
	"net/http"
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
)

var (
	soakTime = flag.Duration("soak", time.Second, "how long TestSoak runs on each path")
	soakSeed = flag.Uint64("soak-seed", 1, "seed of TestSoak's hostile clients")
)

const (
	soakRooms, soakHonest = 16, 256
	soakMemory            = 256 << 20 // for the hub and all its clients together
)

// A misdeed is what one hostile connection does. One that returns true is then
// left open and silent, for the hub to get rid of.
type misdeed func(c *wsClient, rng *rand.Rand) (abandon bool)

var misdeeds = map[string]misdeed{
	"churn": func(c *wsClient, rng *rand.Rand) bool {
		c.send(textFrame(proto.Join{Name: "churn", Watch: rng.IntN(4) == 0, Can: proto.Features(rng.IntN(8))}))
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
		join := textFrame(proto.Join{Name: "vanish", Can: proto.CanResume})
		c.send(join[:min(rng.IntN(2*len(join)), len(join))])
		return true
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

// TestSoak runs on real time, with the default limits.
func TestSoak(t *testing.T) {
	defer debug.SetMemoryLimit(debug.SetMemoryLimit(soakMemory))
	onEachPath(t, func(g *rig) {
		if g.path == overTLS && *soakTime < time.Minute {
			g.t.Skip("needs -soak 1m or more") // Its handshakes would be most of a short run.
		}
		g.realTime = true
		g.start(withRoom(room.Config{MaxPlayers: 24}))
		heapBefore, goroutinesBefore := liveHeap(), runtime.NumGoroutine()

		honest := make([]*wsClient, soakHonest)
		var joining sync.WaitGroup
		for name := range soakRooms {
			joining.Go(func() {
				for i := name; i < soakHonest; i += soakRooms {
					honest[i] = g.join(fmt.Sprint("/r", name), "honest")
				}
			})
		}
		joining.Wait()

		ctx, cancel := context.WithTimeout(context.Background(), *soakTime)
		defer cancel()
		var hostile sync.WaitGroup
		var attempts atomic.Int64
		for i, name := range []string{"churn", "churn", "churn", "stall", "flood", "vanish", "garbage"} {
			hostile.Go(func() { g.misbehave(ctx, misdeeds[name], rand.New(rand.NewPCG(*soakSeed, uint64(i))), &attempts) })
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
		if *soakTime < time.Minute { // A short run does not wait for held seats to expire.
			for _, r := range g.hub.Rooms() {
				if r := g.hub.Room(r.Name); r != nil {
					r.Close(proto.Normal)
				}
			}
		}
		g.untilEmpty()
		g.until("the goroutines are gone", func() bool { return runtime.NumGoroutine() <= goroutinesBefore })
		heapAfter := liveHeap()
		g.t.Logf("%v: %d hostile connections; %d inputs and at least %d snapshots for each honest player; peak heap and stacks %d MiB; "+
			"live heap %d KiB before, %d after; goroutines %d before, %d after; %d log lines\n%+v",
			*soakTime, attempts.Load(), steps, fewest, peak>>20, heapBefore>>10, heapAfter>>10,
			goroutinesBefore, runtime.NumGoroutine(), bytes.Count([]byte(g.log.String()), []byte("\n")), g.hub.Stats())
		g.True(peak < soakMemory)
		g.True(heapAfter < heapBefore+2<<20) // Go keeps the records of dead goroutines.
	})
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

// misbehave opens about ten connections a second, in the honest players' rooms
// and in others.
func (g *rig) misbehave(ctx context.Context, do misdeed, rng *rand.Rand, attempts *atomic.Int64) {
	var abandoned []*wsClient // the last half minute's, which is past every timeout
	defer func() {
		for _, c := range abandoned {
			c.Close()
		}
	}()
	ticker := time.NewTicker(100 * time.Millisecond)
	defer ticker.Stop()
	for ; ctx.Err() == nil; <-ticker.C {
		conn, err := g.connect()
		g.NoErr(err)
		g.NoErr(conn.SetDeadline(time.Now().Add(patience)))
		c, a, err := upgrade(conn, handshake(g.host(), fmt.Sprint("/r", rng.IntN(4*soakRooms))))
		g.NoErr(err)
		g.Equal(a.status, http.StatusSwitchingProtocols)
		attempts.Add(1)
		if !do(c, rng) {
			c.Close()
		} else if abandoned = append(abandoned, c); len(abandoned) > 300 {
			abandoned[0].Close()
			abandoned = abandoned[1:]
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
