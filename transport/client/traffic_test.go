package client_test

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/matryer/is"

	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/transport/client"
)

// With -v, TestTraffic prints the figures of docs/netcode.md: what a hub counts
// for each running player in a second.
func TestTraffic(t *testing.T) {
	for _, want := range []struct{ players, rate int }{{1, 60}, {2, 60}, {3, 30}, {10, 30}, {16, 30}} {
		synctest.Test(t, func(t *testing.T) {
			is := is.New(t)
			hub := newHub(t, room.Config{})
			n := newNetwork(t, hub)
			var clients []*client.Client
			for range want.players {
				clients = append(clients, n.dial(client.Config{}))
			}
			run := func(frames int) {
				for range frames {
					time.Sleep(frame)
					for _, c := range clients {
						_, err := c.Update(proto.Forward)
						is.NoErr(err)
					}
				}
			}
			run(12)
			before := hub.Stats()
			run(120)
			after := hub.Stats()
			each := func(count uint64) float64 { return float64(count) / 2 / float64(want.players) }
			frames, down := each(after.FramesOut-before.FramesOut), each(after.BytesOut-before.BytesOut)
			t.Logf("%2d players: %.1f frames and %.0f bytes down, %.0f bytes up", want.players, frames, down, each(after.BytesIn-before.BytesIn))
			is.True(frames >= float64(want.rate)-0.5 && frames <= float64(want.rate)+1.5) // pings and pongs are the rest
			is.True(down <= frames*float64(8+24*want.players))
		})
	}
}
