package cluster

import (
	"context"
	"io"
	"net"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/matryer/is"
	"github.com/nats-io/nats.go/jetstream"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/room/roomtest"
	"github.com/tinyfps/tinyfps/transport"
	"github.com/tinyfps/tinyfps/transport/cluster/internal/nodetest"
	"github.com/tinyfps/tinyfps/transport/internal/gate"
)

func TestDrainAndShutdownWithAGameThatDoesNotSave(t *testing.T) {
	t.Parallel()
	is := is.New(t)
	a, b := pair(t, transport.Config{NewRoom: func(string) (room.Config, error) {
		return room.Config{Hooks: room.Hooks{Drain: func(*room.World) {}}}, nil
	}})
	b.knows(t, a)
	old := nodetest.Play(t, b.url+"/old", stock)
	over, cancel := context.WithCancel(t.Context())
	cancel()
	drains := func() bool { return b.Drain(over) == nil }
	is.True(!drains())
	is.True(b.Stats().Draining)

	late := nodetest.Play(t, a.url+"/old", stock) // A running room still takes joins.
	passed := nodetest.Play(t, b.url+"/new", resumable)
	is.Equal(a.owner(t, "old"), "b")
	is.Equal(a.owner(t, "new"), "a")

	old.Leave()
	late.Leave()
	nodetest.Until(t, "b's room has ended", func() bool { return b.Stats().Rooms == 0 })
	nodetest.Until(t, "b has asked a about its rooms", func() bool { s := b.mover.survey.Load(); return s != nil && len(s.fixed[a.lease.term.Load().id]) == 1 })
	is.True(!drains()) // It still forwards a player.
	passed.StillPlays(t)

	is.NoErr(b.Shutdown(t.Context()))
	is.Equal(passed.Closed(t), proto.Reconnect.Code)
	nodetest.Until(t, "the seat is held", func() bool { return a.Stats().Held == 1 })
	got, _ := refusal(t, b.url)
	is.Equal(got, gate.ErrShutDown)
	is.True(drains())
}

func TestShutdownFreesTheRoomsAtOnce(t *testing.T) {
	t.Parallel()
	is := is.New(t)
	url := newNATS(t)
	a, b := start(t, Config{NATS: url, LeaseTime: time.Hour}), start(t, Config{NATS: url})
	nodetest.Play(t, a.url, stock)
	p := nodetest.Play(t, b.url, stock)
	is.NoErr(a.Shutdown(t.Context()))
	is.True(proto.Reason{Code: p.Closed(t)}.Retry())
	nodetest.Play(t, b.url, stock)
	nodetest.Until(t, "a's record has gone", func() bool { return b.holds(nodePrefix, 1) })
}

func TestAFullNodePassesNewRoomsOn(t *testing.T) {
	t.Parallel()
	is := is.New(t)
	a, b := pair(t, transport.Config{Limits: transport.Limits{Rooms: 1}})
	a.knows(t, b)
	nodetest.Play(t, a.url+"/1", stock)
	nodetest.Play(t, a.url+"/2", stock)
	is.Equal(a.owner(t, "2"), "b")
	got, header := refusal(t, a.url+"/3")
	is.Equal(got, errNoTaker)
	is.Equal(header.Get("Retry-After"), "2")
}

// A laggard is a fake clock that can make every wake-up of a node late.
type laggard struct {
	roomtest.Clock
	late atomic.Bool
}

func newLaggard(t *testing.T) *laggard {
	l := new(laggard)
	go func() {
		for sleep(t.Context(), proto.TickDuration) {
			if l.late.Load() {
				l.Stall(4 * proto.TickDuration)
			}
			l.Advance(proto.TickDuration)
		}
	}()
	return l
}

// lag waits until the node's hub has noticed the change.
func (l *laggard) lag(t *testing.T, n testNode, late bool) {
	t.Helper()
	l.late.Store(late)
	nodetest.Until(t, "the hub's verdict follows", func() bool { return n.hub.Stats().Overloaded == late })
}

func TestAnOverloadedNodePassesNewRoomsOnUntilItRecovers(t *testing.T) {
	t.Parallel()
	is, url := is.New(t), newNATS(t)
	aClock, bClock := newLaggard(t), newLaggard(t)
	a := start(t, Config{NATS: url, Name: "a", Hub: transport.Config{Every: aClock.Every}})
	b := start(t, Config{NATS: url, Name: "b", Hub: transport.Config{Every: bClock.Every}})
	a.knows(t, b)
	nodetest.Play(t, a.url+"/old", stock)
	aClock.lag(t, a, true)
	nodetest.Play(t, a.url+"/new", stock)
	is.Equal(a.owner(t, "new"), "b")
	is.Equal(len(nodetest.Play(t, b.url+"/old", stock).Seen().Roster.Players), 2)

	bClock.lag(t, b, true)
	got, _ := refusal(t, a.url+"/next")
	is.Equal(got, errNoTaker)
	aClock.lag(t, a, false)
	nodetest.Play(t, a.url+"/next", stock)
	is.Equal(a.owner(t, "next"), "a")
}

func TestAGameHearsThatItsNodeDrains(t *testing.T) {
	t.Parallel()
	is := is.New(t)
	a := start(t, Config{NATS: newNATS(t), Hub: transport.Config{NewRoom: func(string) (room.Config, error) {
		return room.Config{Hooks: room.Hooks{Drain: func(w *room.World) { w.Room().Close(proto.GoingAway) }}}, nil
	}}})
	p := nodetest.Play(t, a.url, stock)
	ctx, cancel := context.WithTimeout(t.Context(), nodetest.Patience)
	defer cancel()
	is.NoErr(a.Drain(ctx))
	is.Equal(p.Closed(t), proto.GoingAway.Code)
}

func TestABadConfigNamesItsField(t *testing.T) {
	t.Parallel()
	url := newNATS(t)
	a := start(t, Config{NATS: url})
	_, err := a.store.js.CreateKeyValue(t.Context(), jetstream.KeyValueConfig{Bucket: "expiring", TTL: time.Hour})
	is.New(t).NoErr(err)
	notNATS, err := net.Listen("tcp", "127.0.0.1:0")
	is.New(t).NoErr(err)
	defer notNATS.Close()
	go func() {
		if conn, err := notNATS.Accept(); err == nil {
			_, _ = io.WriteString(conn, "220 mail\r\n")
			conn.Close()
		}
	}()
	lease := func(string) (transport.Lease, error) { return transport.Lease{}, nil }
	for _, c := range []struct {
		cfg  Config
		want string
	}{
		{Config{}, "Config.NATS"},
		{Config{NATS: notNATS.Addr().String()}, "Config.NATS"},
		{Config{NATS: url, LeaseTime: time.Millisecond}, "Config.LeaseTime"},
		{Config{NATS: url, Replicas: 6}, "Config.Replicas"},
		{Config{NATS: url, Bucket: "new", Replicas: 3}, "Config.Replicas"},
		{Config{NATS: url, Domain: "a.b"}, "Config.Domain"},
		{Config{NATS: url, Bucket: "a.b"}, "Config.Bucket"},
		{Config{NATS: url, Bucket: "expiring"}, "no TTL"},
		{Config{NATS: url, HopAddr: ":7000"}, "Config.Advertise"},
		{Config{NATS: url, HopAddr: a.cfg.Advertise}, "Config.HopAddr"},
		{Config{NATS: url, Advertise: "host"}, "Config.Advertise"},
		{Config{NATS: url, Hub: transport.Config{Lease: lease}}, "Config.Hub.Lease"},
		{Config{NATS: url, Hub: transport.Config{Store: a.saves}}, "Config.Hub.Store"},
		{Config{NATS: url, Hub: transport.Config{Limits: transport.Limits{Conns: -1}}}, "Limits.Conns"},
	} {
		if _, err := New(t.Context(), c.cfg); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want an error about %s", err, c.want)
		}
	}
}
