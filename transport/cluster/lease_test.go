package cluster

import (
	"net"
	"os"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/matryer/is"
	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"
	"github.com/tinyfps/tinyfps/proto"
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

func TestAnOutageOfNATS(t *testing.T) {
	t.Parallel()
	is := is.New(t)
	dir, c := t.TempDir(), new(cable)
	c.Store(nodetest.NATS(t, dir))
	short, long := start(t, c.config(shortLease)), start(t, c.config(nodetest.Patience))
	seated := nodetest.Play(t, short.url+"/seated", stock)
	forwarded := nodetest.Play(t, long.url+"/seated", stock)
	idle, err := nodetest.Dial(t, short.url+"/idle", nil) // Its room has no timer.
	is.NoErr(err)
	lasting := nodetest.Play(t, long.url+"/lasting", stock)

	old := c.Swap(nil)
	old.Shutdown()
	old.WaitForShutdown()
	for _, p := range []*nodetest.Player{seated, forwarded, idle} {
		is.Equal(p.Closed(t), proto.GoingAway.Code)
	}
	is.True(!short.Stats().Leased)
	got, _ := refusal(t, short.url+"/seated")
	is.Equal(got, errNoLease)
	nodetest.Play(t, long.url+"/lasting", stock) // A running room needs no NATS.

	c.Store(nodetest.NATS(t, dir))
	nodetest.Until(t, "the node has a lease again", func() bool { return short.Stats().Leased })
	nodetest.Play(t, short.url+"/seated", stock)
	is.Equal(len(nodetest.Play(t, long.url+"/seated", stock).Seen().Roster.Players), 2)
	lasting.StillPlays(t)
	is.True(strings.Count(short.out.String(), "cannot renew") <= 10) // of many tries
}

// This is what docs/cluster.md tells those to do whose lone server has lost writes.
func TestAnOlderStoreIsSafeOnceTheLeasesHaveRunOut(t *testing.T) {
	t.Parallel()
	is := is.New(t)
	dir, older, c := t.TempDir(), t.TempDir(), new(cable)
	c.Store(nodetest.NATS(t, dir))
	a, b := start(t, c.config(shortLease)), start(t, c.config(shortLease))
	stop := func() {
		old := c.Swap(nil)
		old.Shutdown()
		old.WaitForShutdown()
	}
	bothLeased := func() bool { return a.Stats().Leased && b.Stats().Leased }
	stop()
	is.NoErr(os.CopyFS(older, os.DirFS(dir)))
	c.Store(nodetest.NATS(t, dir))
	nodetest.Until(t, "both have a lease", bothLeased)
	forgotten := nodetest.Play(t, a.url, stock)

	stop()
	is.Equal(forgotten.Closed(t), proto.GoingAway.Code)
	nodetest.Until(t, "neither has a lease", func() bool { return !a.Stats().Leased && !b.Stats().Leased })
	c.Store(nodetest.NATS(t, older))
	nodetest.Until(t, "both have a lease again", bothLeased)
	nodetest.Play(t, b.url, stock)
	is.Equal(len(nodetest.Play(t, a.url, stock).Seen().Roster.Players), 2)
}

func TestANodeOutlivesItsBucket(t *testing.T) {
	t.Parallel()
	is := is.New(t)
	a := start(t, Config{NATS: newNATS(t), LeaseTime: shortLease})
	p := nodetest.Play(t, a.url, stock)
	is.NoErr(a.store.js.DeleteKeyValue(t.Context(), "tinyfps"))
	is.Equal(p.Closed(t), proto.GoingAway.Code)
	nodetest.Until(t, "the node has a lease again", func() bool { return a.Stats().Leased })
	nodetest.Play(t, a.url, stock)
}

// The node that is cut off gets no word of anything, so only its own clock can
// stop its room.
func TestANodeThatIsCutOffStopsBeforeAnotherTakesOver(t *testing.T) {
	t.Parallel()
	is := is.New(t)
	s, c := nodetest.NATS(t, t.TempDir()), new(cable)
	c.Store(s)
	a, b := start(t, c.config(shortLease)), start(t, Config{NATS: s.ClientURL(), Name: "b"})
	p := nodetest.Play(t, a.url, stock)
	lease, err := a.claims.leaseRoom("default")
	is.NoErr(err)
	defer lease.Release()
	old := b.knows(t, a)

	c.Store(nil)
	is.NoErr(a.store.js.Conn().ForceReconnect())
	nodetest.Until(t, "b has ended a's term", func() bool { return old.life.Err() != nil })
	is.True(!lease.Held())
	nodetest.Play(t, b.url, stock)
	is.Equal(p.Closed(t), proto.GoingAway.Code)

	c.Store(s)
	nodetest.Until(t, "a has a lease again", func() bool { return a.Stats().Leased })
	is.True(!lease.Held()) // The new term does not revive the old one's rooms.
	is.Equal(len(nodetest.Play(t, a.url, stock).Seen().Roster.Players), 2)
	is.Equal(a.owner(t, ""), "b")
}

func TestATermEndsByTheClockAlone(t *testing.T) {
	is := is.New(t)
	term := newTerm()
	is.True(!term.held())
	term.deadline.Store(new(time.Now().Add(time.Hour)))
	is.True(term.held())
	term.deadline.Store(new(time.Now()))
	is.True(!term.held())
}

func TestARenewalWhoseAnswerWasLostCostsNothing(t *testing.T) {
	t.Parallel()
	is := is.New(t)
	a := start(t, Config{NATS: newNATS(t)})
	term := a.lease.term.Load()
	unknown, err := a.store.kv.Put(t.Context(), nodePrefix+term.id, a.knows(t, a).bytes())
	is.NoErr(err)
	nodetest.Until(t, "the same term has renewed", func() bool {
		r, revision, _ := a.store.record(t.Context(), term.id)
		return revision > unknown && !r.Ended
	})
	is.True(term.held())
}

func TestAStaleViewCannotEndATerm(t *testing.T) {
	t.Parallel()
	is := is.New(t)
	a := start(t, Config{NATS: newNATS(t)})
	stale := a.knows(t, a)
	nodetest.Until(t, "it has renewed", func() bool { return a.knows(t, a).revision > stale.revision })
	for _, revision := range []uint64{0, stale.revision} {
		nodetest.Until(t, "NATS turns it down", func() bool {
			_, err := a.peers.fence(t.Context(), stale.id, revision)
			is.True(err != nil)
			return isConflict(err)
		})
	}
	is.NoErr(stale.life.Err())
}
