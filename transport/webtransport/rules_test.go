package webtransport

import (
	"sync/atomic"
	"testing"
	"time"

	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/room/roomtest"
	"github.com/tinyfps/tinyfps/transport"
	"github.com/tinyfps/tinyfps/transport/client"
)

// Ann is behind a link that loses 5% each way. She and Bob each fire 100 numbered shots.
func TestNoShotIsLostOrDoubledAtFivePercentLoss(t *testing.T) {
	t.Parallel()
	const shots = 100
	type gear struct{ Fired int32 }
	rules := physics.Rules[gear]{Step: func(s *physics.Stepper, g *gear, in proto.Input) {
		if in.Held(proto.Button) && g.Fired < shots {
			s.Emit("fire").Value = g.Fired
			g.Fired++
		}
		s.Move(in)
	}}
	var onHost atomic.Int32
	var clock roomtest.Clock
	g := newRig(t)
	link := g.behindFirewall(transport.Config{Every: clock.Every, NewRoom: func(string) (room.Config, error) {
		count := func(*room.World, *room.Player, physics.Event, proto.Aim) { onHost.Add(1) }
		return room.Config{Rules: rules, InputBank: 2 * shots, StockRate: true, Hooks: room.Hooks{Event: count}}, nil
	}})
	ann := g.dial("/a", client.Config{Rules: rules})
	bob, err := client.Dial(t.Context(), g.url("/a"), client.Config{Rules: rules})
	g.NoErr(err)
	t.Cleanup(bob.Close)
	// The host ticks only between the clients' frames. Snapshots repeat an event for 12 ticks, and
	// on real time a busy machine could have the host leap over them all.
	tick := func() {
		clock.Advance(proto.TickDuration)
		time.Sleep(proto.TickDuration - pollTime)
	}
	seesOther := func(v client.View) bool { tick(); return len(v.Others) == 1 }
	g.Equal(g.see(ann, 0, "Ann sees Bob", seesOther).Transport, "WebTransport")
	g.see(bob, 0, "Bob sees Ann", seesOther)
	link.lossy.Store(true)

	var next [2][2]int32 // the shot that each viewer expects of each shooter
	g.until("all shots are seen", func() bool {
		for viewer, c := range []*client.Client{ann, bob} {
			v, err := c.Update(proto.Button)
			g.NoErr(err)
			for _, e := range v.Emitted {
				g.Equal(e.Value, next[viewer][e.Player])
				next[viewer][e.Player]++
			}
		}
		tick()
		return next == [2][2]int32{{shots, shots}, {shots, shots}}
	})
	g.Equal(onHost.Load(), int32(2*shots))
	g.True(link.lost.Load() > 0)
}
