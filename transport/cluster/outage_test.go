package cluster

import (
	"net"
	"os"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/matryer/is"
	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/transport/cluster/internal/nodetest"
)

// A cable leads to whichever NATS server it holds.
type cable struct{ atomic.Pointer[server.Server] }

func (c *cable) Dial(string, string) (net.Conn, error) {
	if s := c.Load(); s != nil {
		return s.InProcessConn()
	}
	return nil, net.ErrClosed
}

func (c *cable) config(lease time.Duration) Config {
	return Config{NATS: "nats://127.0.0.1", NATSOptions: []nats.Option{nats.SetCustomDialer(c)}, LeaseTime: lease}
}

// pull cuts a node off from a server that goes on running.
func (c *cable) pull(t *testing.T, n testNode) {
	c.Store(nil)
	is.New(t).NoErr(n.store.js.Conn().ForceReconnect())
}

// fleetLease leaves a busy machine 3 s, which is half of it, for each round of confirmations.
const fleetLease = 6 * time.Second

// A fleet is nodes that each have a cable to one NATS server. It fails the test if a
// room opens while another node may still run one of that name.
type fleet struct {
	t      *testing.T
	dir    string
	nats   *server.Server
	nodes  []testNode
	cables []*cable
	taps   []*tap
	hubs   atomic.Pointer[[]testNode]
}

// newFleet returns once each node lists all as its witnesses.
func newFleet(t *testing.T, size int) *fleet {
	t.Parallel()
	f := &fleet{t: t, dir: t.TempDir()}
	f.nats = nodetest.NATS(t, f.dir)
	for range size {
		f.add()
	}
	for _, n := range f.nodes {
		for _, other := range f.nodes {
			nodetest.Until(t, "one node lists another", func() bool { return other.knows(t, n).trusts(other.peers.key) })
		}
	}
	return f
}

func (f *fleet) add() testNode {
	c, self := new(cable), len(f.nodes)
	c.Store(f.nats)
	cfg := c.config(fleetLease)
	cfg.Hub.NewRoom = func(name string) (room.Config, error) {
		for i, n := range *f.hubs.Load() {
			if held := n.claims.pin(roomKey(name)); held != nil {
				n.claims.unpin(held)
				if i != self {
					f.t.Errorf("nodes %d and %d both own %q", i, self, name)
				}
			}
		}
		return room.Config{}, nil
	}
	n, tp := startTapped(f.t, cfg)
	f.nodes, f.cables, f.taps = append(f.nodes, n), append(f.cables, c), append(f.taps, tp)
	f.hubs.Store(new(slices.Clone(f.nodes)))
	return n
}

// stopNATS takes the server from all.
func (f *fleet) stopNATS() {
	for _, c := range f.cables {
		c.Store(nil)
	}
	f.nats.Shutdown()
	f.nats.WaitForShutdown()
}

// startNATS runs a server on a store, which only the given nodes reach.
func (f *fleet) startNATS(dir string, nodes ...int) {
	f.nats = nodetest.NATS(f.t, dir)
	for _, i := range nodes {
		f.cables[i].Store(f.nats)
	}
}

// outlast waits until the first node's last renewal is longer ago than its lease.
func (f *fleet) outlast() {
	term := f.nodes[0].lease.term.Load()
	nodetest.Until(f.t, "the lease has passed", func() bool { return time.Since(*term.renewed.Load()) > fleetLease*7/6 })
}

// playOn asks a node for a room until it gives a seat, as a client does.
func playOn(t *testing.T, url string) (p *nodetest.Player) {
	t.Helper()
	nodetest.Until(t, "a node takes the player", func() bool {
		var err error
		p, err = nodetest.Dial(t, url, nil)
		return err == nil
	})
	p.Join(stock)
	nodetest.Until(t, "the player has a seat", func() bool { return p.Seen().Roster.Players != nil })
	return p
}

// takeOver asks a node for the default room again and again, until it opens it itself.
// So the fleet would see a node that opened it too soon.
func takeOver(t *testing.T, n testNode) {
	t.Helper()
	nodetest.Until(t, "the node has the room", func() bool {
		p, err := nodetest.Dial(t, n.url, nil)
		if err == nil && n.hub.Room("default") == nil {
			p.Conn.Close()
		}
		return err == nil && n.hub.Room("default") != nil
	})
}

func TestRoomsPlayOnWhileEveryNodeHasLostNATS(t *testing.T) {
	f, is := newFleet(t, 3), is.New(t)
	a, b, c := f.nodes[0], f.nodes[1], f.nodes[2]
	players := []*nodetest.Player{nodetest.Play(t, a.url, stock), nodetest.Play(t, b.url, stock), nodetest.Play(t, c.url+"/other", stock)}
	term := a.lease.term.Load()

	f.stopNATS()
	f.outlast()
	players = append(players, nodetest.Play(t, a.url, stock)) // A running room needs no NATS.

	// One node is back before the others, and finds their leases long unrenewed.
	f.startNATS(f.dir, 1)
	nodetest.Until(t, "b has renewed", func() bool { return !b.outage.lostNATS() })
	f.cables[0].Store(f.nats)
	f.cables[2].Store(f.nats)
	nodetest.Play(t, b.url+"/new", stock)
	is.Equal(len(nodetest.Play(t, c.url, stock).Seen().Roster.Players), 4)
	for _, p := range players {
		p.StillPlays(t)
	}
	is.Equal(a.lease.term.Load(), term)
	is.True(strings.Count(a.out.String(), "cannot renew") <= 10) // of many tries
}

func TestALoneNodePlaysOnUntilItsGraceEnds(t *testing.T) {
	f := newFleet(t, 1)
	a := f.nodes[0]
	p := nodetest.Play(t, a.url, stock)
	f.stopNATS()
	f.outlast()
	p.StillPlays(t)
	a.lease.term.Load().renewed.Store(new(time.Now().Add(-a.cfg.grace())))
	is.New(t).Equal(p.Closed(t), proto.GoingAway.Code)
}

func TestRoomsCloseIfANodeDoesNotConfirmTheOutage(t *testing.T) {
	f, is := newFleet(t, 2), is.New(t)
	a, b := f.nodes[0], f.nodes[1]
	seated, forwarded := nodetest.Play(t, a.url, stock), nodetest.Play(t, b.url, stock)
	idle, err := nodetest.Dial(t, a.url+"/idle", nil) // Its room has no timer.
	is.NoErr(err)

	f.taps[1].silent.Store(true)
	f.stopNATS()
	for _, p := range []*nodetest.Player{seated, forwarded, idle} {
		is.Equal(p.Closed(t), proto.GoingAway.Code)
	}
	is.True(!a.Stats().Leased)
	got, _ := refusal(t, a.url)
	is.Equal(got, errNoLease)

	f.taps[1].silent.Store(false)
	f.startNATS(f.dir, 0, 1)
	playOn(t, a.url)
	is.Equal(len(playOn(t, b.url).Seen().Roster.Players), 2)
}

func TestRoomsMoveToTheNodeThatAloneRegainsNATS(t *testing.T) {
	f, is := newFleet(t, 2), is.New(t)
	p := nodetest.Play(t, f.nodes[0].url, stock)
	f.stopNATS()
	f.outlast()
	p.StillPlays(t)
	f.startNATS(f.dir, 1)
	takeOver(t, f.nodes[1])
	is.Equal(p.Closed(t), proto.GoingAway.Code)
}

func TestANodeThatJoinsInAnOutageTakesOverOnlyOnceTheOwnerHasStopped(t *testing.T) {
	f, is := newFleet(t, 2), is.New(t)
	p := nodetest.Play(t, f.nodes[0].url, stock)
	f.stopNATS()
	f.outlast()
	p.StillPlays(t)
	f.startNATS(f.dir)
	takeOver(t, f.add())
	is.Equal(p.Closed(t), proto.GoingAway.Code)
}

func TestAnOwnerWhoseAddressRefusesStopsBeforeANewcomerTakesOver(t *testing.T) {
	f, is := newFleet(t, 1), is.New(t)
	p := nodetest.Play(t, f.nodes[0].url, stock)
	f.cables[0].pull(t, f.nodes[0])
	f.outlast()
	p.StillPlays(t)
	is.NoErr(f.taps[0].close())
	takeOver(t, f.add())
	is.Equal(p.Closed(t), proto.GoingAway.Code)
}

// The owner may be behind a partition, where it and its witnesses confirm each other.
func TestANewcomerWaitsOutTheGraceOfAnOwnerThatDoesNotAnswer(t *testing.T) {
	f, is := newFleet(t, 1), is.New(t)
	n := f.nodes[0]
	silent, err := net.Listen("tcp", "127.0.0.1:0")
	is.NoErr(err)
	defer silent.Close()
	unknown := record{Addr: silent.Addr().String(), Key: "key", Lease: time.Millisecond, Grace: fleetLease * 3 / 4, Witnesses: []string{"key"}}
	began := time.Now()
	_, err = n.store.kv.Put(t.Context(), nodePrefix+"unknown", unknown.bytes())
	is.NoErr(err)
	_, err = n.store.kv.PutString(t.Context(), roomKey("default"), "unknown")
	is.NoErr(err)
	playOn(t, n.url)
	is.True(time.Since(began) > unknown.Grace)
	is.True(strings.Contains(n.out.String(), "dead or cut off"))
}

func TestNATSComesBackWithAnOlderOrAnEmptyStore(t *testing.T) {
	for _, name := range []string{"older", "empty"} {
		t.Run(name, func(t *testing.T) {
			f, is := newFleet(t, 2), is.New(t)
			a, b, store := f.nodes[0], f.nodes[1], t.TempDir()
			if name == "older" {
				f.stopNATS()
				is.NoErr(os.CopyFS(store, os.DirFS(f.dir)))
				f.startNATS(f.dir, 0, 1)
			}
			forgotten := playOn(t, a.url)
			f.stopNATS()
			f.outlast()
			forgotten.StillPlays(t)

			f.startNATS(store, 1) // The owner does not hear of the loss.
			takeOver(t, b)
			playOn(t, b.url)
			is.Equal(forgotten.Closed(t), proto.GoingAway.Code)
			f.cables[0].Store(f.nats)
			is.Equal(len(playOn(t, a.url).Seen().Roster.Players), 2)
		})
	}
}

// loseClaim cuts all nodes off for longer than their leases, and removes the claim of the
// default room, as if that alone had not reached the server's disk.
func (f *fleet) loseClaim() {
	for i, n := range f.nodes {
		f.cables[i].pull(f.t, n)
	}
	f.outlast()
	is, a := is.New(f.t), f.nodes[0]
	claim := a.claims.pin(roomKey("default"))
	is.True(claim != nil)                                    // The room has ridden out the outage so far.
	a.claims.mu.Change(func() { claim.revision += 1 << 20 }) // after the last renewal
	a.claims.unpin(claim)
	direct, err := openStore(&startUp{ctx: f.t.Context(), began: time.Now(), log: a.gate.Log}, &Config{NATS: f.nats.ClientURL(), Bucket: a.cfg.Bucket})
	is.NoErr(err)
	defer direct.close()
	is.NoErr(direct.kv.Purge(f.t.Context(), roomKey("default")))
}

func TestAnOwnerThatFindsItsClaimLostClosesItsRooms(t *testing.T) {
	f := newFleet(t, 1)
	p := nodetest.Play(t, f.nodes[0].url, stock)
	f.loseClaim()
	p.StillPlays(t)
	f.cables[0].Store(f.nats)
	is.New(t).Equal(p.Closed(t), proto.GoingAway.Code)
}

func TestALostClaimIsNotTakenWhileItsOwnerMayPlayOn(t *testing.T) {
	f := newFleet(t, 2)
	p := nodetest.Play(t, f.nodes[0].url, stock)
	f.loseClaim()
	p.StillPlays(t)
	f.cables[1].Store(f.nats)
	takeOver(t, f.nodes[1])
	is.New(t).Equal(p.Closed(t), proto.GoingAway.Code)
}

func TestANodeAndThoseBeforeItAreWitnessesAsSoonAsItHasStarted(t *testing.T) {
	t.Parallel()
	is := is.New(t)
	cfg := Config{NATS: newNATS(t), LeaseTime: time.Hour} // so that neither looks or renews again
	a, b := start(t, cfg), start(t, cfg)
	first, _, err := b.store.record(t.Context(), b.lease.term.Load().id)
	is.NoErr(err)
	is.True(slices.Contains(first.Witnesses, a.peers.key))
	is.True(slices.ContainsFunc(a.lease.witnesses.all(), func(r record) bool { return r.Key == b.peers.key }))
}
