package main

import (
	"math"
	"os"
	"path/filepath"
	"testing"
	"testing/synctest"
	"time"

	"github.com/matryer/is"
	"github.com/tinyfps/tinyfps/level"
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
	r, clock := start(is, newRoom(0, "", 1))
	ann, bob := roomtest.Join(r, "Ann"), roomtest.Join(r, "Bob")
	clock.Advance(proto.TickDuration)
	is.Equal(whoIsIt(bob), ann.Roster().You)

	for range 4 * proto.TickRate { // two seconds frozen, then 8 m to run
		ann.Input(proto.Forward, south, 0)
		clock.Advance(proto.TickDuration)
	}
	is.Equal(whoIsIt(ann), bob.Roster().You)
}

func TestItIsFrozenAtFirst(t *testing.T) {
	is := is.New(t)
	r, clock := start(is, newRoom(0, "", 1))
	ann := roomtest.Join(r, "Ann")
	clock.Advance(proto.TickDuration)
	ann.Input(proto.Forward, south, 0)
	clock.Advance(time.Second)
	is.Equal(ann.Self().Z, 4.0)
}

func TestOnlyItThrowsAndOnceASecond(t *testing.T) {
	is := is.New(t)
	r, clock := start(is, newRoom(0, "", 1))
	ann, bob := roomtest.Join(r, "Ann"), roomtest.Join(r, "Bob")
	clock.Advance(3 * time.Second)
	bob.Message("throw", proto.Aim{})
	ann.Message("throw", proto.Aim{})
	ann.Message("throw", proto.Aim{Yaw: south})
	is.Equal(len(roomtest.Messages[any](bob, "throw")), 1)
	is.Equal(whoIsIt(bob), 0)
	clock.Advance(time.Second)
	ann.Message("throw", proto.Aim{Yaw: south})
	clock.Advance(proto.TickDuration)
	is.Equal(whoIsIt(bob), 1)
}

func put(is *is.I, r *room.Room, id int, x, z float64) {
	is.NoErr(r.Post(func(w *room.World) { is.NoErr(w.Teleport(w.Player(id), level.Spawn{X: x, Z: z})) }))
}

// standBy lets seconds pass, with just enough inputs that those clients stay present.
func standBy(clock *roomtest.Clock, seconds int, clients ...*roomtest.Conn) {
	for range seconds {
		for _, c := range clients {
			c.Input(0, 0, 0)
		}
		clock.Advance(time.Second)
	}
}

func lastThrow(c *roomtest.Conn) throwMessage {
	all := roomtest.Messages[throwMessage](c, "throw")
	return all[len(all)-1]
}

func TestNoTagBacks(t *testing.T) {
	is := is.New(t)
	r, clock := start(is, newRoom(0, "", 1))
	ann, bob := roomtest.Join(r, "Ann"), roomtest.Join(r, "Bob")
	put(is, r, 1, 4, 4.9)
	clock.Advance(3 * time.Second)
	for range 20 {
		bob.Message("throw", proto.Aim{})
		standBy(clock, 1, ann, bob)
		is.Equal(whoIsIt(ann), 1)
	}
	is.Equal(lastThrow(ann).Outcome, "safe")

	put(is, r, 0, 4, 1)
	standBy(clock, 1, ann, bob)
	put(is, r, 0, 4, 4)
	standBy(clock, 1, ann, bob)
	is.Equal(whoIsIt(ann), 0) // She got away, and came back.
}

func TestNobodyStaysItForEver(t *testing.T) {
	is := is.New(t)
	r, clock := start(is, newRoom(0, "", 1))
	_, bob, cy := roomtest.Join(r, "mute"), roomtest.Join(r, "idle"), roomtest.Join(r, "Cy")
	standBy(clock, 14, bob, cy)
	is.Equal(whoIsIt(cy), 0)
	standBy(clock, 60, bob, cy)
	is.Equal(whoIsIt(cy), 1)
	standBy(clock, 4, bob, cy)
	is.Equal(whoIsIt(cy), 2)
}

func TestAThrowThatFallsShortSaysSo(t *testing.T) {
	is := is.New(t)
	r, clock := start(is, newRoom(0, "", 1))
	ann, _ := roomtest.Join(r, "Ann"), roomtest.Join(r, "Bob")
	put(is, r, 1, 4, 14)
	clock.Advance(3 * time.Second)
	ann.Message("throw", proto.Aim{Yaw: south})
	clock.Advance(time.Second)
	is.Equal(lastThrow(ann).Outcome, "short")
	is.True(math.Abs(lastThrow(ann).To.Z-12) < 0.01)
	is.Equal(whoIsIt(ann), 0)
}

func TestRunningOutOnATurnCostsAMinute(t *testing.T) {
	for name, flee := range map[string]func(*room.Room, *roomtest.Conn){
		"held":     func(_ *room.Room, c *roomtest.Conn) { c.Peer.Disconnect(proto.Dropped) },
		"silent":   func(_ *room.Room, c *roomtest.Conn) { c.Input(0, 0, 0) },
		"rejoined": func(r *room.Room, c *roomtest.Conn) { c.Peer.Disconnect(proto.Normal); roomtest.Join(r, "Ann") },
	} {
		t.Run(name, func(t *testing.T) {
			is := is.New(t)
			r, clock := start(is, newRoom(0, "", 1))
			ann, bob := roomtest.Join(r, "Ann"), roomtest.Join(r, "Bob")
			standBy(clock, 1, ann, bob)
			flee(r, ann)
			standBy(clock, 8, bob)
			is.Equal(whoIsIt(bob), 1)
			states := roomtest.Messages[struct{ Players []struct{ Score int } }](bob, "match.state")
			is.True(states[len(states)-1].Players[1].Score < -50)
		})
	}
}

func TestASpectatorSeesItPassOnAndTheRoomEmpty(t *testing.T) {
	is := is.New(t)
	r, clock := start(is, newRoom(0, "", 1))
	ann, bob := roomtest.Join(r, "Ann"), roomtest.Join(r, "Bob")
	clock.Advance(time.Second)
	ann.Peer.Disconnect(proto.Normal)
	clock.Advance(time.Second)
	watcher := roomtest.Connect(r, room.PeerInfo{})
	watcher.Say(proto.Join{Watch: true})
	is.Equal(whoIsIt(watcher), 1)
	bob.Peer.Disconnect(proto.Dropped)
	clock.Advance(time.Minute) // the last seat expires during a tick
	is.Equal(whoIsIt(watcher), -1)
	roomtest.Join(r, "Cy")
	clock.Advance(time.Second)
	is.Equal(whoIsIt(watcher), 0)
}

func TestABotThatIsItGivesChase(t *testing.T) {
	is := is.New(t)
	r, clock := start(is, newRoom(1, "", 1))
	ann := roomtest.Join(r, "Ann")
	clock.Advance(100 * time.Millisecond)
	ann.Peer.Disconnect(proto.Normal)
	bob := roomtest.Join(r, "Bob")
	clock.Advance(100 * time.Millisecond)
	is.Equal(whoIsIt(bob), 1)
	for i := 0; whoIsIt(bob) == 1; i++ {
		is.True(i < 15)
		standBy(clock, 1, bob)
	}
}

func TestNews(t *testing.T) {
	path := filepath.Join(t.TempDir(), "news.txt")
	is.New(t).NoErr(os.WriteFile(path, []byte("No running"), 0o600))
	synctest.Test(t, func(t *testing.T) {
		is := is.New(t)
		r, _ := start(is, newRoom(0, path, 1))
		ann := roomtest.Join(r, "Ann")
		synctest.Wait()
		is.Equal(roomtest.Messages[struct{ Text string }](ann, "news")[0].Text, "No running")
	})
}
