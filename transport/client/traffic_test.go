package client_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"testing"
	"testing/synctest"
	"time"

	"github.com/matryer/is"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/room/bot"
	"github.com/tinyfps/tinyfps/room/sight"
	"github.com/tinyfps/tinyfps/transport/client"
)

var fullTraffic = flag.Bool("full", false, "have TestTraffic play for longer, and in large rooms too")

// With -v and -full, TestTraffic prints the figures of docs/reference/netcode.md: what a
// hub counts for each player in a second.
func TestTraffic(t *testing.T) {
	arena, err := level.Load("../../examples/arena/arena.json")
	is.New(t).NoErr(err)
	for _, c := range []struct {
		people, bots int
		sight        bool    // on the arena's map, and otherwise Hall
		most         float64 // of the stock frame's bytes
	}{
		{1, 0, false, 0.95}, {2, 0, false, 0.8}, {3, 0, false, 0.7}, {16, 0, false, 0.55}, {64, 0, false, 0.5}, {255, 0, false, 0.5},
		{16, 0, true, 0.36}, {4, 12, true, 0.36}, {64, 0, true, 0.36}, {255, 0, true, 0.36},
	} {
		if c.people > 16 && !*fullTraffic {
			continue
		}
		players, rate := c.people+c.bots, 30.0
		if players <= 2 {
			rate = 60
		}
		cfg := room.Config{MaxPlayers: players, Hooks: bot.Fill(room.Hooks{}, bot.Config{Count: c.bots, Seed: 1})}
		if c.sight {
			cfg.Level, cfg.Hooks.Visible = arena, new(sight.Filter).Visible
		}
		stock := len(proto.Snapshot{Players: make([]proto.Player, players)}.Append(nil)) + 2
		if stock >= 128 {
			stock += 2 // WebSocket's longer header
		}
		t.Run(fmt.Sprintf("%d people, %d bots, sight %v", c.people, c.bots, c.sight), func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				frames, down, up := measureTraffic(t, cfg, c.people)
				share := down / (rate * float64(stock))
				t.Logf("%.1f frames and %.0f bytes down, %.3f of the stock %.0f; %.0f bytes up", frames, down, share, rate*float64(stock), up)
				is.New(t).True(frames >= rate-0.5 && frames <= rate+1.5) // pings and pongs are the rest
				is.New(t).True(share <= c.most)
			})
		})
	}
}

// measureTraffic has people run, strafe, jump and turn, and gives the rates for each.
func measureTraffic(t *testing.T, cfg room.Config, people int) (frames, down, up float64) {
	hub, rng := newHub(t, cfg), rand.New(rand.NewPCG(1, 1))
	n := newNetwork(t, hub)
	clients, keys := make([]*client.Client, people), make([]proto.Keys, people)
	for i := range clients {
		clients[i], keys[i] = n.dial(client.Config{}), proto.Forward
	}
	run := func(seconds float64) {
		for range int(seconds * 60) {
			time.Sleep(frame)
			for i, c := range clients {
				if c.Turn(0.01, 0); rng.IntN(40) == 0 {
					keys[i] = proto.Forward | []proto.Keys{0, 0, proto.Left, proto.Right, proto.Jump}[rng.IntN(5)]
					c.Turn(rng.NormFloat64(), rng.NormFloat64()/10)
				}
				_, err := c.Update(keys[i])
				is.New(t).NoErr(err)
			}
		}
	}
	warmUp, seconds := 0.2, 2.0
	if *fullTraffic {
		warmUp, seconds = 5, min(60, 1280/float64(people))
	}
	run(warmUp)
	before := hub.Stats()
	run(seconds)
	after := hub.Stats()
	each := func(count uint64) float64 { return float64(count) / seconds / float64(people) }
	return each(after.FramesOut - before.FramesOut), each(after.BytesOut - before.BytesOut), each(after.BytesIn - before.BytesIn)
}
