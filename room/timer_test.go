package room_test

import (
	"fmt"
	"math/rand/v2"
	"testing"
	"testing/synctest"
	"time"

	"github.com/matryer/is"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/room/roomtest"
)

func TestTheRateFollowsTheSeats(t *testing.T) {
	is := is.New(t)
	r, clock := startRoom(t, room.Config{})
	watcher := watch(r)
	is.Equal(clock.Timers(), 0) // a room with no player has no timer
	inASecond := func() int {
		before := snapshots(watcher)
		clock.Advance(time.Second)
		return snapshots(watcher) - before
	}
	var conns []*roomtest.Conn
	for _, want := range []int{60, 60, 30, 30} {
		conns = append(conns, joinStock(r, ""))
		is.Equal(inASecond(), want)
		is.Equal(clock.Timers(), 1)
	}
	// The faster rate starts at the next wake-up.
	for i, want := range []int{30, 59, 60, 0} {
		drop(conns[i])
		is.Equal(inASecond(), want)
	}
	is.Equal(clock.Timers(), 0)
	is.Equal(watcher.Snapshot().Tick, uint16(7*60)) // no change of rate lost or made a tick

	clock.Advance(time.Hour)
	joinStock(r, "")
	clock.Advance(proto.TickDuration)
	is.Equal(watcher.Snapshot().Tick, uint16(7*60+1)) // idle time is not replayed
}

func TestStockRate(t *testing.T) {
	r, clock := startRoom(t, room.Config{StockRate: true})
	c := joinStock(r, "")
	clock.Advance(time.Second)
	is.New(t).Equal(snapshots(c), 30)
}

func TestAJitteryTimerGivesOneSnapshotAWakeUp(t *testing.T) {
	is, rng := is.New(t), rand.New(rand.NewPCG(3, 4))
	r := newRoom(t, room.Config{})
	var wake func(time.Time)
	r.Start(func(_ time.Duration, w func(time.Time)) func() { wake = w; return func() {} })
	c := joinStock(r, "")
	for i := range 600 {
		wake(time.Unix(0, 0).Add(time.Duration(i)*proto.TickDuration + time.Duration(rng.IntN(8e6))))
		is.Equal(snapshots(c), i+1)
	}
	is.Equal(c.Snapshot().Tick, uint16(600))

	drop(c)
	stale := wake
	c = joinStock(r, "")
	stale(time.Unix(100, 0))
	is.Equal(snapshots(c), 0) // a stopped timer's wake-up is ignored
}

func TestAStallReplaysTwentyTicksInOneSnapshot(t *testing.T) {
	is := is.New(t)
	r, clock := startRoom(t, room.Config{})
	c := joinStock(r, "")
	clock.Advance(proto.TickDuration)
	clock.Stall(10 * time.Second)
	clock.Advance(0)
	is.Equal(snapshots(c), 2)
	is.Equal(c.Snapshot().Tick, uint16(21))
}

func TestLatenessCostsNoInput(t *testing.T) {
	for _, bank := range []int{1, 10} {
		is := is.New(t)
		r, clock := startRoom(t, room.Config{InputBank: bank, StockRate: true})
		c := joinStock(r, "")
		clock.Advance(2 * proto.TickDuration)
		for range 50 {
			for range 8 { // a period, and 100 ms more
				clock.Stall(proto.TickDuration)
				c.Input(proto.Forward, 0, 0)
			}
			clock.Advance(0)
		}
		is.Equal(r.Stats().DroppedInputs, uint64(0))
		is.Equal(c.Self().Ack, uint16(399))
	}
}

func TestLatenessCostsNoInputWhenTheTimerWinsTheRace(t *testing.T) {
	r, clock := startRoom(t, room.Config{StockRate: true})
	c := joinStock(r, "")
	clock.Advance(2 * proto.TickDuration)
	for range 50 {
		clock.Stall(20 * proto.TickDuration)
		clock.Advance(0)
		for range 20 {
			c.Input(proto.Forward, 0, 0)
		}
	}
	clock.Advance(2 * proto.TickDuration)
	is.New(t).Equal([]int{int(r.Stats().DroppedInputs), int(c.Self().Ack)}, []int{0, 999})
}

func TestComingAndGoingStarvesNobody(t *testing.T) {
	r, clock := startRoom(t, room.Config{})
	c := joinStock(r, "")
	joinStock(r, "")
	for range 100 {
		third := joinStock(r, "")
		clock.Advance(30 * time.Millisecond)
		drop(third)
		clock.Advance(15 * time.Millisecond)
	}
	is.New(t).True(snapshots(c) >= 4.5*30-1)
}

func TestMessagesKeepTheirPlaceAmongParkedInputs(t *testing.T) {
	is := is.New(t)
	var got []string
	r, clock := startRoom(t, room.Config{InputBank: 1, StockRate: true, Hooks: room.Hooks{
		Input:   func(_ *room.World, _ *room.Player, in *proto.Input) { got = append(got, fmt.Sprint(in.Seq)) },
		Message: func(_ *room.World, _ *room.Player, m proto.Message) { got = append(got, m.Type) },
	}})
	c := joinStock(r, "")
	for _, t := range []string{"a", "b", "c", "d"} {
		c.Input(0, 0, 0)
		c.Message(t, nil)
	}
	clock.Advance(2 * proto.TickDuration)
	c.Input(0, 0, 0)
	c.Message("bye", nil)
	drop(c)
	is.Equal(got, []string{"0", "a", "1", "b", "2", "c", "d", "bye"}) // Inputs past the bank are dropped, messages never.
}

func TestABurstIsForgivenAndAFastClientGainsOnlyTheBank(t *testing.T) {
	is := is.New(t)
	steps := map[string]int{}
	r, clock := startRoom(t, room.Config{Hooks: room.Hooks{
		Input: func(_ *room.World, p *room.Player, _ *proto.Input) { steps[p.Name()]++ },
	}})
	bursty, fast := joinStock(r, "bursty"), joinStock(r, "fast")
	for range 30 {
		bursty.Input(0, 0, 0)
	}
	for range 300 {
		fast.Input(0, 0, 0)
		fast.Input(0, 0, 0)
		clock.Advance(proto.TickDuration)
		bursty.Input(0, 0, 0)
	}
	clock.Advance(proto.TickDuration)
	is.NoErr(bursty.Err())
	is.Equal(bursty.Self().Ack, uint16(329))
	is.Equal(steps["fast"], 300+10)
	is.Equal(r.Stats().DroppedInputs, uint64(330+600-steps["bursty"]-steps["fast"]))
}

func TestTheRealTimer(t *testing.T) {
	synctest.Test(t, func(t *testing.T) { // which fails if the timer's goroutine stays
		r := newRoom(t, room.Config{})
		r.Start(nil)
		c := joinStock(r, "")
		time.Sleep(time.Second)
		synctest.Wait()
		is.New(t).Equal(snapshots(c), 60)
		drop(c)
	})
}

func TestTickAndSeqWrap(t *testing.T) {
	is := is.New(t)
	r := newRoom(t, room.Config{})
	first, _ := r.Connect(funcConn{}, room.PeerInfo{})
	first.Receive(joinFrame)
	tick(r, 65530)
	c := joinStock(r, "")
	for i := range 12 {
		c.Peer.Receive(room.Frame{Data: proto.Input{Seq: uint16(65530 + i), Keys: proto.Forward}.Append(nil)})
		r.Tick()
		is.Equal(c.Snapshot().Tick, uint16(65531+i))
		is.Equal(c.Self().Ack, uint16(65530+i))
	}
	is.True(c.Self().Z < 10.81) // 1.2 m from the second spawn
}
