package room_test

import (
	"math/rand/v2"
	"strings"
	"sync"
	"testing"

	"github.com/matryer/is"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/room/roomtest"
)

func TestCallsFromInsideAreQueued(t *testing.T) {
	is := is.New(t)
	var got []string
	r := newRoom(t, room.Config{Hooks: transcript(func(s string) { got = append(got, s) })})
	var peer *room.Peer
	peer, _ = r.Connect(funcConn{
		send: func(f room.Frame) {
			if f.Text {
				frame := []byte(`{"t":"echo"}`)
				peer.Receive(room.Frame{Text: true, Data: frame})
				clear(frame) // The bytes were only lent.
				r.Tick()
			} else {
				peer.Disconnect(proto.Normal)
			}
		},
		close: func(proto.Reason) { r.Close(proto.GoingAway) },
	}, room.PeerInfo{})
	is.NoErr(r.Post(func(w *room.World) {
		peer.Receive(joinFrame)
		got = append(got, "posted")
		is.Equal(w.Room().Stats().Players, 0)
	}))
	is.Equal(got, []string{"posted", "join Player 0", "welcome", "message echo", "tick", "leave Player 0 1000", "close 1001"})
}

func TestABusyRoomBoundsWhatWaits(t *testing.T) {
	is := is.New(t)
	heard := map[string]int{}
	r := newRoom(t, room.Config{Hooks: room.Hooks{
		Message: func(_ *room.World, p *room.Player, _ proto.Message) { heard[p.Name()]++ },
	}})
	loud, quiet := joinStock(r, "loud"), joinStock(r, "quiet")
	accepted, ran := 0, 0
	is.NoErr(r.Post(func(*room.World) {
		for range 100 {
			loud.Message("x", map[string]string{"pad": strings.Repeat("x", 4000)})
		}
		quiet.Message("x", nil)
		for r.Post(func(*room.World) { ran++ }) == nil {
			accepted++
		}
		is.Equal(r.Post(func(*room.World) {}), room.ErrBusy)
	}))
	is.Equal(heard, map[string]int{"loud": 16, "quiet": 1})
	is.True(accepted > 100 && ran == accepted)
	is.NoErr(r.Post(func(*room.World) {}))
}

func TestAJoinerWhoArrivesAsTheLastLeavesKeepsTheRoom(t *testing.T) {
	is := is.New(t)
	var next *roomtest.Conn
	r := newRoom(t, room.Config{CloseWhenEmpty: true, Hooks: room.Hooks{
		Leave: func(w *room.World, _ *room.Player, _ proto.Reason) { next = joinStock(w.Room(), "next") },
	}})
	drop(joinStock(r, "last"))
	is.True(!isClosed(r))
	is.Equal(next.Roster().Players[0].Name, "next")
}

func TestAnAcceptedPostRunsBeforeAnEmptyRoomCloses(t *testing.T) {
	is := is.New(t)
	ran := false
	r := newRoom(t, room.Config{CloseWhenEmpty: true, Hooks: room.Hooks{
		Leave: func(w *room.World, _ *room.Player, _ proto.Reason) {
			is.NoErr(w.Room().Post(func(*room.World) { ran = true }))
		},
	}})
	drop(joinStock(r, ""))
	is.True(ran && isClosed(r))
}

func TestBroadcastKickAndDisconnectRace(t *testing.T) {
	is := is.New(t)
	present, joins, strays := map[*room.Player]bool{}, 0, 0
	r := newRoom(t, room.Config{MaxPlayers: 6, Hooks: room.Hooks{
		Join: func(_ *room.World, p *room.Player) error { present[p] = true; joins++; return nil },
		Leave: func(w *room.World, p *room.Player, _ proto.Reason) {
			if !present[p] {
				strays++
			}
			delete(present, p)
			w.Broadcast("left", nil)
		},
	}})
	var wg sync.WaitGroup
	conns := make([][]*roomtest.Conn, 8)
	for g := range conns {
		wg.Go(func() {
			rng := rand.New(rand.NewPCG(5, uint64(g)))
			for range 100 {
				c, id := roomtest.Join(r, ""), rng.IntN(6)
				conns[g] = append(conns[g], c)
				c.Input(proto.Forward, 0, 0)
				_ = r.Post(func(w *room.World) {
					if p := w.Player(id); p != nil {
						w.Kick(p, proto.Kicked)
					}
				})
				r.Tick()
				c.Peer.Disconnect([]proto.Reason{proto.Normal, proto.Dropped}[rng.IntN(2)])
			}
		})
	}
	wg.Wait()
	r.Close(proto.Normal)
	<-r.Done()
	is.True(joins > 0)
	is.Equal(len(present)+strays, 0) // one leave per join
	for _, list := range conns {
		for _, c := range list {
			is.True(c.Err() != nil)
		}
	}
}
