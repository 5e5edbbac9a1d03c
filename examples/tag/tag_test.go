package main

import (
	"math"
	"os"
	"path/filepath"
	"testing"
	"testing/synctest"
	"time"

	"github.com/matryer/is"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/room/roomtest"
)

// Hall's first spawns are at (4, 4), (4, 12) and (8, 8).
const south = math.Pi

func start(is *is.I, cfg room.Config) (*room.Room, *roomtest.Clock) {
	r, err := room.New(cfg)
	is.NoErr(err)
	clock := new(roomtest.Clock)
	r.Start(clock.Every)
	return r, clock
}

func whoIsIt(c *roomtest.Conn) int {
	all := roomtest.Messages[itMessage](c, "it")
	return all[len(all)-1].ID
}

func TestATouchPassesItOn(t *testing.T) {
	is := is.New(t)
	r, clock := start(is, newRoom(0, ""))
	ann, bob := roomtest.Join(r, "Ann"), roomtest.Join(r, "Bob")
	is.Equal(whoIsIt(bob), ann.Roster().You)

	for range 4 * proto.TickRate { // two seconds frozen, then 8 m to run
		ann.Input(proto.Forward, south, 0)
		clock.Advance(proto.TickDuration)
	}
	is.Equal(whoIsIt(ann), bob.Roster().You)
}

func TestItIsFrozenAtFirst(t *testing.T) {
	is := is.New(t)
	r, clock := start(is, newRoom(0, ""))
	ann := roomtest.Join(r, "Ann")
	ann.Input(proto.Forward, south, 0)
	clock.Advance(time.Second)
	is.Equal(ann.Self().Z, 4.0)
}

func TestOnlyItThrowsAndOnceASecond(t *testing.T) {
	is := is.New(t)
	r, clock := start(is, newRoom(0, ""))
	ann, bob := roomtest.Join(r, "Ann"), roomtest.Join(r, "Bob")
	clock.Advance(3 * time.Second)
	bob.Message("throw", proto.Aim{})
	ann.Message("throw", proto.Aim{})
	ann.Message("throw", proto.Aim{Yaw: south})
	is.Equal(len(roomtest.Messages[any](bob, "throw")), 1)
	is.Equal(whoIsIt(bob), 0)
	clock.Advance(time.Second)
	ann.Message("throw", proto.Aim{Yaw: south})
	is.Equal(whoIsIt(bob), 1)
}

func TestSomebodyIsAlwaysIt(t *testing.T) {
	is := is.New(t)
	r, clock := start(is, newRoom(0, ""))
	ann, bob := roomtest.Join(r, "Ann"), roomtest.Join(r, "Bob")
	ann.Peer.Disconnect(proto.Normal)
	watcher := roomtest.Connect(r, room.PeerInfo{})
	watcher.Say(proto.Join{Watch: true})
	is.Equal(whoIsIt(watcher), 1)
	bob.Peer.Disconnect(proto.Dropped)
	clock.Advance(time.Minute) // the last seat expires during a tick
	roomtest.Join(r, "Cy")
	is.Equal(watcher.Err(), nil)
	is.Equal(whoIsIt(watcher), 0)
}

func TestABotThatIsItGivesChase(t *testing.T) {
	is := is.New(t)
	r, clock := start(is, newRoom(1, ""))
	ann := roomtest.Join(r, "Ann")
	clock.Advance(100 * time.Millisecond)
	ann.Peer.Disconnect(proto.Normal)
	bob := roomtest.Join(r, "Bob")
	is.Equal(whoIsIt(bob), 1)
	for i := 0; whoIsIt(bob) == 1; i++ {
		is.True(i < 10)
		clock.Advance(time.Second)
	}
}

func TestNews(t *testing.T) {
	path := filepath.Join(t.TempDir(), "news.txt")
	is.New(t).NoErr(os.WriteFile(path, []byte("No running"), 0o600))
	synctest.Test(t, func(t *testing.T) {
		is := is.New(t)
		r, _ := start(is, newRoom(0, path))
		ann := roomtest.Join(r, "Ann")
		synctest.Wait()
		is.Equal(roomtest.Messages[struct{ Text string }](ann, "news")[0].Text, "No running")
	})
}
