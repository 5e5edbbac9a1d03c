package cluster

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/matryer/is"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/transport"
	"github.com/tinyfps/tinyfps/transport/cluster/internal/nodetest"
)

// comeBack waits until a player has been closed, and fails the test unless it gets its seat back through a node.
func comeBack(t *testing.T, p *nodetest.Player, through testNode) *nodetest.Player {
	t.Helper()
	is := is.New(t)
	is.True(proto.Reason{Code: p.Closed(t)}.Retry())
	seat, join := p.Seen(), resumable
	join.Token = seat.Token
	back := nodetest.Play(t, through.url+"/"+seat.Room, join)
	is.Equal([]any{back.Seen().Token, back.Seen().Roster.You}, []any{seat.Token, seat.Roster.You})
	return back
}

// beginDrain reports whether the drain is over at once.
func (n testNode) beginDrain(t *testing.T) bool {
	over, cancel := context.WithCancel(t.Context())
	cancel()
	return n.Drain(over) == nil
}

func (n testNode) awaitDrain(t *testing.T) {
	t.Helper()
	nodetest.Until(t, "the node has drained", func() bool { return n.beginDrain(t) })
}

func TestADrainingNodeSharesItsRoomsOut(t *testing.T) {
	t.Parallel()
	is, hub := is.New(t), quickHub
	hub.Every = slowMotion
	a, b := pair(t, hub)
	c := start(t, Config{NATS: a.cfg.NATS, Hub: hub})
	var players []*nodetest.Player
	for _, path := range []string{"/1", "/2", "/3", "/?pool=quick"} {
		players = append(players, nodetest.Play(t, a.url+path, resumable))
	}

	a.awaitDrain(t)
	is.Equal([]int{a.Stats().Rooms, b.Stats().Rooms, c.Stats().Rooms}, []int{0, 2, 2})
	for _, p := range players { // All come through one node, and even through the one that drains.
		is.Equal(p.Closed(t), proto.Suspended.Code)
	}
	forwarded := comeBack(t, players[0], a)
	for _, p := range players[1:] {
		comeBack(t, p, b)
	}
	is.Equal([]int{b.Stats().Rooms, c.Stats().Rooms}, []int{2, 2})

	public, owner := players[3].Seen().Room, b
	if c.hub.Room(public) != nil {
		owner = c
	}
	list, err := http.Get(owner.url + "/?list=quick")
	is.NoErr(err)
	defer list.Body.Close()
	text, _ := io.ReadAll(list.Body)
	is.True(strings.Contains(string(text), public))
	is.Equal(nodetest.Play(t, owner.url+"/?pool=quick", quickJoin).Seen().Room, public)

	a.awaitDrain(t) // It need not wait for a player who will get its seat back.
	is.NoErr(a.Shutdown(t.Context()))
	comeBack(t, forwarded, c)
}

func TestARoomMovesOnceItsStockClientHasLeft(t *testing.T) {
	t.Parallel()
	is := is.New(t)
	a, b := pair(t, transport.Config{})
	native, old := nodetest.Play(t, a.url, resumable), nodetest.Play(t, a.url, stock)
	is.True(!a.beginDrain(t))
	nodetest.Until(t, "the node has looked at its rooms", func() bool { return a.mover.survey.Load() != nil })
	old.StillPlays(t)
	old.Leave()
	a.awaitDrain(t)
	comeBack(t, native, b)
}

func TestASurveySaysNothingOfAPlayerWhoCameAfterIt(t *testing.T) {
	is, v := is.New(t), &visit{room: "room", owner: "term", since: time.Now()}
	s := &survey{began: v.since, fixed: map[string][]string{"term": {"other"}}}
	is.True(!s.canReturn(v))
	s.began = v.since.Add(2 * seatTime)
	is.True(s.canReturn(v))
}

func TestTheLastNodeLeavesItsRoomsForTheNext(t *testing.T) {
	t.Parallel()
	is, url := is.New(t), smallNATS(t)
	type game struct{ history []byte }
	var restored atomic.Int64
	hub := transport.Config{NewRoom: func(string) (room.Config, error) {
		g := new(game)
		save, restore := room.Keep("game", g)
		return room.Config{Hooks: room.Hooks{
			Save:  func(w *room.World, s *room.Saver) { g.history = make([]byte, 5000); save(w, s) }, // more than a message of NATS
			Drain: func(*room.World) { t.Error("a game that goes on was told to end") },
			Restore: func(w *room.World, s *room.Saved) error {
				defer func() { restored.Store(int64(len(g.history))) }()
				return restore(w, s)
			},
		}}, nil
	}}
	a := start(t, Config{NATS: url, Hub: hub})
	p := nodetest.Play(t, a.url, resumable)
	a.awaitDrain(t)
	is.Equal(p.Seen().Closed, uint16(0))
	is.NoErr(a.Shutdown(t.Context()))

	b := start(t, Config{NATS: url, Hub: hub})
	p = comeBack(t, p, b)
	is.Equal(restored.Load(), int64(5000))
	p.Leave()
	nodetest.Until(t, "the ended room has been deleted", func() bool {
		h, err := b.archive.head(t.Context(), roomKey("default"))
		return err == nil && len(h.data) == 0 && h.count == 0 && len(b.subjects(t, "piece.*.*")) == 0
	})
}

func TestWithoutAStreamRoomsPlayAndDrainAsIfUnsaved(t *testing.T) {
	const account = "no_auth_user: u, accounts {A {users: [{user: u, password: p}], jetstream {max_streams: %d}}}"
	for name, streams := range map[string]int{"refused": 1, "not wanted": 2} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			is := is.New(t)
			cfg := Config{NATS: nodetest.ConfiguredNATS(t, fmt.Sprintf(account, streams)).ClientURL(), NoSave: streams == 2}
			cfg.Hub.NewRoom = func(string) (cfg room.Config, _ error) {
				cfg.Hooks.Save, cfg.Hooks.Restore = room.Keep("game", new(int))
				cfg.Hooks.Drain = func(w *room.World) { w.Room().Close(proto.Kicked) }
				return cfg, nil
			}
			a := start(t, cfg)
			p := nodetest.Play(t, a.url, resumable)
			a.awaitDrain(t)
			is.Equal(p.Closed(t), proto.Kicked.Code)
			is.True(!a.archive.ready())
			is.Equal(strings.Contains(a.out.String(), "rooms end with their node"), !cfg.NoSave)
		})
	}
}
