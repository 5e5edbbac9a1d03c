package room_test

import (
	"slices"
	"testing"
	"time"

	"github.com/matryer/is"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/room/roomtest"
)

// announcing is a game that names each newcomer in a message.
var announcing = room.Hooks{
	Join: func(w *room.World, p *room.Player) error {
		w.Broadcast("hello", map[string]string{"name": p.Name()})
		return nil
	},
}

func fill(r *room.Room, players int) {
	for range players {
		p, _ := r.Connect(funcConn{}, room.PeerInfo{})
		p.Receive(joinFrame)
	}
}

func textBytes(c *roomtest.Conn) (n int) {
	for _, f := range c.Frames() {
		if f.Text {
			n += len(f.Data)
		}
	}
	return n
}

func TestALoopOfJoinsCostsTheOthersLittle(t *testing.T) {
	for _, players := range []int{8, 100} {
		is := is.New(t)
		r, clock := startRoom(t, room.Config{MaxPlayers: proto.MaxPlayers, Hooks: announcing})
		fill(r, players-1)
		honest := joinStock(r, "honest")
		loops := make([]*roomtest.Conn, 32)
		for i := range loops {
			loops[i] = joinStock(r, "rude")
		}
		before := textBytes(honest)
		for range 5 * proto.TickRate {
			for i, c := range loops {
				if i%2 == 0 && !c.Peer.Seated() {
					continue // Half of them wait for their seat.
				}
				c.Peer.Disconnect(proto.Normal)
				loops[i] = joinStock(r, "rude")
			}
			clock.Advance(proto.TickDuration)
		}
		is.True(textBytes(honest)-before < 150<<10+5*32<<10) // the burst and a roster, and the rate
		is.Equal(snapshots(honest), 150)

		newcomer := joinStock(r, "newcomer")
		clock.Advance(3 * time.Second)
		is.True(newcomer.Peer.Seated())
		for _, c := range loops {
			c.Peer.Disconnect(proto.Normal)
		}
		clock.Advance(time.Second)
		is.Equal(len(honest.Roster().Players), players+1) // The last roster is true.

		var roster proto.Roster
		for _, text := range roomtest.Texts[proto.Text](honest) {
			var hello struct{ Name string }
			if m, ok := text.(proto.Message); ok {
				is.NoErr(m.Decode(&hello))
				is.True(slices.ContainsFunc(roster.Players, func(p proto.Member) bool { return p.Name == hello.Name }))
			} else {
				roster = text.(proto.Roster)
			}
		}
	}
}

func TestNobodyIsLeftAtTheTurnstileOfARoomThatEmpties(t *testing.T) {
	is := is.New(t)
	r, _ := startRoom(t, room.Config{})
	last, watcher := joinStock(r, "last"), watch(r)
	waiting := joinStock(r, "waiting")
	for waiting.Peer.Seated() {
		drop(waiting)
		waiting = joinStock(r, "waiting")
	}
	drop(last)
	is.True(waiting.Peer.Seated())
	is.Equal(watcher.Roster().Players, waiting.Roster().Players)
}
