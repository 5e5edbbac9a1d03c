package room_test

import (
	"bytes"
	"log/slog"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/matryer/is"
	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/room/roomtest"
)

func TestConfigErrorsNameTheField(t *testing.T) {
	for field, cfg := range map[string]room.Config{"MaxPlayers": {MaxPlayers: 256}, "InputBank": {InputBank: -1}} {
		_, err := room.New(cfg)
		is.New(t).True(err != nil && strings.Contains(err.Error(), field))
	}
}

func TestTheLargestRoomHasUniqueColoursAndNames(t *testing.T) {
	is := is.New(t)
	r := newRoom(t, room.Config{MaxPlayers: proto.MaxPlayers})
	for range proto.MaxPlayers - 1 {
		p, _ := r.Connect(funcConn{}, room.PeerInfo{Name: "the same long name"})
		p.Receive(joinFrame)
	}
	last := joinStock(r, "")
	is.Equal(types(joinStock(r, "")), []string{"full"})
	seen, hex := map[string]bool{}, regexp.MustCompile(`^#[0-9a-f]{6}$`)
	for _, m := range last.Roster().Players {
		is.True(hex.MatchString(m.Color))
		seen[m.Color], seen[m.Name] = true, true
	}
	is.Equal(len(seen), 2*proto.MaxPlayers)
	tick(r, 2)
	is.Equal(len(last.Snapshot().Players), proto.MaxPlayers)
}

func TestTheMapComesFirstAndOnce(t *testing.T) {
	is := is.New(t)
	quarry, err := level.Load("../level/testdata/quarry.json")
	is.NoErr(err)
	var log bytes.Buffer
	r := newRoom(t, room.Config{Level: quarry, Logger: slog.New(slog.NewTextHandler(&log, nil))})

	c := watch(r)
	c.Say(proto.Join{Version: proto.Version})
	is.Equal(types(c), []string{"map", "roster", "seat", "roster"})
	is.True(c.Frames()[0].Shared && &c.Frames()[0].Data[0] == &quarry.GzipMessage()[0]) // no copy
	is.Equal(log.Len(), 0)

	bot := roomtest.JoinAs(r, room.PeerInfo{Bot: true})
	is.Equal(types(bot), []string{"seat", "map", "roster"})

	is.Equal(types(joinStock(r, "")), []string{"roster"})
	is.Equal(strings.Count(log.String(), "level=WARN"), 1)
	is.Equal(types(roomtest.Join(newRoom(t, room.Config{}), "")), []string{"seat", "roster"}) // Hall is never sent
}

func TestSpectators(t *testing.T) {
	is := is.New(t)
	r := newRoom(t, room.Config{MaxPlayers: 1, MaxSpectators: 1})
	player, watcher := joinStock(r, "Ann"), roomtest.Connect(r, room.PeerInfo{})
	watcher.Say(proto.Join{Watch: true})
	is.Equal(types(watch(r)), []string{"full"})
	watcher.Input(proto.Forward, 0, 0)
	r.Tick()
	is.Equal(watcher.Roster(), proto.Roster{You: proto.NoSeat, Players: player.Roster().Players})
	is.Equal(watcher.Snapshot(), player.Snapshot())
	is.Equal(types(player), []string{"roster", "snapshot"}) // players hear nothing of them
	is.Equal(r.Stats(), room.Stats{Players: 1, Spectators: 1})

	watcher.Say(proto.Join{Name: "Bob"})
	drop(player)
	is.True(!watcher.Peer.Seated())
	watcher.Say(proto.Join{Name: "Bob"})
	is.True(watcher.Peer.Seated())
	is.Equal(types(watcher), []string{"roster", "snapshot", "full", "roster", "roster"})
	is.Equal(r.Stats(), room.Stats{Players: 1})

	is.Equal(types(watch(newRoom(t, room.Config{MaxSpectators: -1}))), []string{"full"})
}

func TestBotsYieldAndKeepNoRoomAlive(t *testing.T) {
	is := is.New(t)
	r := newRoom(t, room.Config{MaxPlayers: 3, CloseWhenEmpty: true})
	ann := joinStock(r, "Ann")
	var bots [3]*roomtest.Conn
	for i := range bots {
		bots[i] = roomtest.Connect(r, room.PeerInfo{Bot: true})
		bots[i].Say(proto.Join{})
	}
	is.Equal(types(bots[2]), []string{"full"})
	bob := joinStock(r, "Bob")
	is.Equal(r.Stats(), room.Stats{Players: 3, Bots: 1})
	is.True(bots[1].Err() != nil)
	drop(ann)
	is.True(!isClosed(r))
	drop(bob)
	is.True(isClosed(r) && bots[0].Err() != nil)
	_, err := r.Connect(funcConn{}, room.PeerInfo{})
	is.Equal(err, room.ErrClosed)
}

func resume(r *room.Room, old *roomtest.Conn, account string) *roomtest.Conn {
	c := roomtest.Connect(r, room.PeerInfo{Identity: room.Identity{ID: account}})
	c.Say(proto.Join{Name: "other", Version: proto.Version, Token: roomtest.Texts[proto.Seat](old)[0].Token})
	return c
}

func TestAHeldSeat(t *testing.T) {
	is := is.New(t)
	var leaves []proto.Reason
	r, clock := startRoom(t, room.Config{MaxPlayers: 1, CloseWhenEmpty: true, Hooks: room.Hooks{
		Leave: func(_ *room.World, _ *room.Player, reason proto.Reason) { leaves = append(leaves, reason) },
		Tick:  func(w *room.World) { is.True(w.Player(0) != nil) },
	}})
	ann := roomtest.Join(r, "Ann")
	is.True(len(roomtest.Texts[proto.Seat](ann)[0].Token) >= 26) // 128 bits
	ann.Input(proto.Forward, 1, 0)
	clock.Advance(time.Second)
	drop(ann)
	clock.Advance(9900 * time.Millisecond)
	is.Equal(r.Stats(), room.Stats{Players: 1, Held: 1})

	thief := resume(r, ann, "someone else")
	is.Equal(types(thief), []string{"full", "seat", "_wait"})
	thief.Peer.Disconnect(proto.Normal)

	back := resume(r, ann, "")
	clock.Advance(time.Minute)
	is.Equal(back.Roster(), ann.Roster())
	is.Equal(back.Self(), ann.Self())

	back.Peer.Disconnect(proto.Reconnect)
	clock.Advance(9900 * time.Millisecond)
	is.Equal(len(leaves), 0)
	clock.Advance(110 * time.Millisecond)
	is.Equal(leaves, []proto.Reason{proto.Dropped})
	is.True(isClosed(r))
	is.Equal(clock.Timers(), 0)
}

func TestOnlyAnUncleanDropOfAResumingClientHoldsASeat(t *testing.T) {
	is := is.New(t)
	r := newRoom(t, room.Config{})
	drop(joinStock(r, ""))
	left := roomtest.Join(r, "Ann")
	left.Peer.Disconnect(proto.Normal)
	roomtest.Join(r, "").Peer.Disconnect(proto.Policy)
	is.Equal(r.Stats(), room.Stats{})
	is.Equal(resume(r, left, "").Roster().Players[0].Name, "other") // a dead token joins afresh

	r = newRoom(t, room.Config{HoldSeat: -1})
	c := roomtest.Join(r, "")
	drop(c)
	is.Equal(types(c), []string{"roster"})
	is.Equal(r.Stats(), room.Stats{})
}

func TestInputsAndSnapshotsDoNotAllocate(t *testing.T) {
	for _, hooks := range []room.Hooks{{}, {
		Input: func(*room.World, *room.Player, *proto.Input) {},
		Tick:  func(*room.World) {},
	}} {
		r, clock := startRoom(t, room.Config{Hooks: hooks})
		var peers []*room.Peer
		for range 16 {
			p, _ := r.Connect(funcConn{}, room.PeerInfo{})
			p.Receive(joinFrame)
			peers = append(peers, p)
		}
		input := room.Frame{Data: proto.Input{Keys: proto.Forward | proto.Jump}.Append(nil)}
		is.New(t).Equal(0.0, testing.AllocsPerRun(1, func() { // It rounds down, so all ticks are in one run.
			for range 100 {
				for _, p := range peers {
					p.Receive(input)
					p.Receive(input)
				}
				clock.Advance(time.Second / 30)
				r.Tick()
			}
		}))
	}
}
