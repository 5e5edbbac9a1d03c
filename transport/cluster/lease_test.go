package cluster

import (
	"testing"
	"time"

	"github.com/matryer/is"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/transport/cluster/internal/nodetest"
)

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

	c.pull(t, a)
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

func TestATermThatHasRunOutIsNotExtended(t *testing.T) {
	term := newTerm()
	term.deadline.Store(new(time.Now()))
	term.extend(time.Now().Add(time.Hour))
	is.New(t).True(!term.held())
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
