package cluster

import (
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/matryer/is"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/transport"
	"github.com/tinyfps/tinyfps/transport/cluster/internal/nodetest"
)

func TestARoomThatKeepsEmptyingIsNeverDoubledOrRefused(t *testing.T) {
	t.Parallel()
	is := is.New(t)
	var live, opened atomic.Int32
	hub := transport.Config{NewRoom: func(string) (room.Config, error) {
		opened.Add(1)
		if live.Add(1) > 1 {
			t.Error("two rooms of one name")
		}
		return room.Config{Hooks: room.Hooks{Close: func(*room.World, proto.Reason) { live.Add(-1) }}}, nil
	}}
	a, b := pair(t, hub)
	var players sync.WaitGroup
	for _, n := range []testNode{a, b, start(t, Config{NATS: a.cfg.NATS, Hub: hub})} {
		players.Go(func() {
			for i := 0; i < 2000 && opened.Load() < 40; i++ {
				p, err := nodetest.Dial(t, n.url, nil)
				if err != nil {
					t.Error(err)
					return
				}
				p.Conn.Close()
			}
		})
	}
	players.Wait()
	is.True(opened.Load() > 1)
	nodetest.Until(t, "the claim has gone", func() bool { return a.holds(roomPrefix, 0) })
}

func TestAnyNodeListsTheRoomsOfAllAndTheBucketHasNoNames(t *testing.T) {
	t.Parallel()
	is := is.New(t)
	a, b := pair(t, transport.Config{Admit: func(r *http.Request, a *transport.Admission) error {
		a.Room = r.FormValue("room")
		return nil
	}})
	names := []string{"secret *.>", "secret..\n", "secret\xfe", "secret\xff", "secret" + strings.Repeat("é", 3000)}
	slices.Sort(names)
	nodes := []testNode{a, b}
	for i, name := range names {
		nodetest.Play(t, nodes[i%2].url+"?room="+url.QueryEscape(name), stock)
		nodetest.Play(t, nodes[1-i%2].url+"?room="+url.QueryEscape(name), stock)
	}
	for _, n := range nodes {
		var rooms []RoomInfo
		nodetest.Until(t, "ten players are listed", func() bool {
			var err error
			rooms, err = n.Rooms(t.Context())
			return err == nil && !slices.ContainsFunc(rooms, func(r RoomInfo) bool { return r.Players != 2 })
		})
		is.Equal(len(rooms), len(names))
		for i, r := range rooms {
			is.Equal(r.Name, names[i])
			is.Equal(r.Node, nodes[i%2].cfg.Name)
			is.Equal(n.owner(t, r.Name), r.Node)
		}
		is.Equal(n.owner(t, "unclaimed"), "")
	}

	var keys []string
	nodetest.Until(t, "the bucket is listed", func() bool {
		keys = nil
		for _, prefix := range []string{nodePrefix, roomPrefix} {
			listed, _ := a.store.list(t.Context(), prefix)
			for _, rest := range listed {
				keys = append(keys, prefix+rest)
			}
		}
		return len(keys) == len(names)+len(nodes)
	})
	for _, key := range keys {
		entry, err := a.store.kv.Get(t.Context(), key)
		is.NoErr(err)
		is.True(!strings.Contains(key+strings.ReplaceAll(string(entry.Value()), `"secret":`, ""), "secret"))
	}

	b.hops.Close()
	rooms, err := a.Rooms(t.Context())
	is.Equal(len(rooms), 3)
	is.True(strings.Contains(err.Error(), "cannot list the rooms of b"))
}

func TestWhatADeadProcessLeavesIsRemoved(t *testing.T) {
	t.Parallel()
	is := is.New(t)
	a := start(t, Config{NATS: newNATS(t), Name: "a"})
	put := func(key, value string) {
		_, err := a.store.kv.PutString(t.Context(), key, value)
		is.NoErr(err)
	}
	// It had the address that a has now.
	put(nodePrefix+"dead", string(record{Addr: a.cfg.Advertise, Secret: "old", Lease: shortLease / 3}.bytes()))
	put(roomKey("wanted"), "dead")
	put(roomKey("forgotten"), "dead")
	put(roomKey("ancient"), "unrecorded")
	put(roomKey("stray"), a.lease.term.Load().id)

	p := nodetest.Play(t, a.url+"/wanted", stock)
	is.Equal(a.Stats().Forwarded, 0)
	nodetest.Until(t, "not even a trace is left", func() bool {
		rooms, _ := a.store.list(t.Context(), roomPrefix)
		return len(rooms) == 1 && a.holds(nodePrefix, 1) && len(a.peers.all()) == 1
	})
	p.StillPlays(t)
	is.Equal(a.owner(t, "wanted"), "a")
}

func TestADrainingNodeGivesUpAStrayClaim(t *testing.T) {
	t.Parallel()
	is := is.New(t)
	a, b := pair(t, transport.Config{})
	is.NoErr(a.Drain(t.Context()))
	_, err := a.store.kv.PutString(t.Context(), roomKey("stray"), a.lease.term.Load().id)
	is.NoErr(err)
	nodetest.Play(t, b.url+"/stray", stock)
	is.Equal(a.owner(t, "stray"), "b")
}
