package room_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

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
	synctest.Test(t, func(t *testing.T) {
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
		is.Equal(heard, map[string]int{"loud": 64, "quiet": 1}) // twice a hub's burst
		is.True(accepted > 100 && ran == accepted)
		is.NoErr(r.Post(func(*room.World) {}))
	})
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

// occupy keeps a room busy on another goroutine until the result is called. That
// returns once the occupier's own call has.
func occupy(r *room.Room) (release func()) {
	entered, leave, left := make(chan bool), make(chan bool), make(chan bool)
	go func() {
		defer close(left)
		_ = r.Post(func(*room.World) { entered <- true; <-leave })
	}()
	<-entered
	return func() { close(leave); <-left }
}

func TestTicksAndSeatedPlayersGoFirst(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var got []string
		r := newRoom(t, room.Config{Hooks: transcript(func(s string) { got = append(got, s) })})
		ann, bob := joinStock(r, "Ann"), joinStock(r, "Bob")
		got = nil
		release := occupy(r)
		joinStock(r, "Cy").Message("early", nil)
		drop(bob)
		bob.Message("late", nil)
		ann.Input(0, 0, 0)
		r.Tick()
		release()
		is.New(t).Equal(got, []string{"input", "tick", "join Cy", "welcome", "message early", "leave Bob 1006"})
	})
}

func TestACallerIsHeldOnlyForItsShare(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		is := is.New(t)
		r := newRoom(t, room.Config{})
		release := occupy(r)
		var order []int
		for i := range 400 {
			is.NoErr(r.Post(func(*room.World) { time.Sleep(5 * time.Millisecond); order = append(order, i) }))
		}
		start := time.Now()
		release()
		is.Equal(time.Since(start), 16*5*time.Millisecond)
		r.Close(proto.Normal)
		<-r.Done()
		is.True(len(order) == 400 && slices.IsSorted(order))
	})
}

func TestACallersOwnWorkIsDoneWhenItReturns(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		is := is.New(t)
		r, ran := newRoom(t, room.Config{}), 0
		is.NoErr(r.Post(func(*room.World) {
			for range 10 {
				is.NoErr(r.Post(func(*room.World) { time.Sleep(time.Second); ran++ }))
			}
		}))
		is.Equal(ran, 10)

		var again func(*room.World)
		again = func(*room.World) { time.Sleep(time.Millisecond); _ = r.Post(again) }
		start := time.Now()
		is.NoErr(r.Post(again))
		is.True(time.Since(start) < 25*time.Millisecond) // unless it has no end
		r.Close(proto.Normal)
		<-r.Done()
	})
}

func TestATickReturnsOnlyWhenAllBotsHavePlayed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var bots []*roomtest.Conn
		steps := 0
		r, clock := startRoom(t, room.Config{MaxPlayers: proto.MaxPlayers, Hooks: room.Hooks{
			Tick: func(*room.World) {
				for _, bot := range bots {
					bot.Input(0, 0, 0)
				}
			},
			Input: func(*room.World, *room.Player, *proto.Input) { time.Sleep(time.Millisecond); steps++ },
		}})
		for range proto.MaxPlayers {
			bot := roomtest.Connect(r, room.PeerInfo{Bot: true})
			bot.Say(proto.Join{})
			bots = append(bots, bot)
		}
		clock.Advance(time.Second / 6)
		is.New(t).Equal(steps, 10*proto.MaxPlayers)
	})
}

func TestARoomWhoseTicksTakeAllItsTimeStillTakesPosts(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRoom(t, room.Config{Hooks: room.Hooks{Tick: func(*room.World) { time.Sleep(50 * time.Millisecond) }}})
		joinStock(r, "")
		release := occupy(r)
		go func() {
			for !isClosed(r) {
				r.Tick()
				time.Sleep(proto.TickDuration)
			}
		}()
		time.Sleep(time.Second)
		ran := make(chan time.Time, 1)
		is.New(t).NoErr(r.Post(func(*room.World) { ran <- time.Now() }))
		release()
		start := time.Now()
		is.New(t).True((<-ran).Sub(start) <= time.Second) // after the twenty that were ahead of it
		r.Close(proto.Normal)
		<-r.Done()
		time.Sleep(time.Second)
	})
}
