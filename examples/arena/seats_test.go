package main

import (
	"fmt"
	"math"
	"testing"

	"github.com/tinyfps/tinyfps/physics/kit"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/room/roomtest"
)

func (m *match) watch() *roomtest.Conn {
	c := roomtest.Connect(m.room, room.PeerInfo{})
	c.Say(proto.Join{Watch: true, Version: proto.Version})
	return c
}

func (m *match) resume(old *roomtest.Conn) *roomtest.Conn {
	c := roomtest.Connect(m.room, room.PeerInfo{})
	c.Say(proto.Join{Token: roomtest.Texts[proto.Seat](old)[0].Token, Version: proto.Version})
	return c
}

func secondsLeft(c *roomtest.Conn) uint64 {
	all := roomtest.Messages[clockMessage](c, "clock")
	return all[len(all)-1].Left
}

func TestAWinnerWhoLeavesInTheBreakHasStillWon(t *testing.T) {
	m, ann, bob := duel(t, 1)
	m.fire(ann, east)
	m.Equal(state(bob).Result.Places[0], place{person: *byAnn, ID: 0, Kills: 1})
	ann.Peer.Disconnect(proto.Normal)
	cy := roomtest.Join(m.room, "Cy")
	m.Equal(cy.Roster().You, 0)
	m.wait(2)
	for _, s := range append(roomtest.Messages[stateMessage](cy, "state"), state(bob)) {
		m.True(!s.Result.Draw)
		m.Equal(len(s.Result.Places), 2)
		m.Equal(s.Result.Places[0], place{person: *byAnn, ID: -1, Kills: 1}) // and not Cy, who has her id
	}
}

func TestADrawStaysADrawWhoeverJoins(t *testing.T) {
	m, ann, bob := duel(t, 5)
	m.put(ann, 28, 8) // into the lava, so that a newcomer's 0 is the best score
	m.put(bob, 28, 7)
	m.wait(roundTime - shieldTime + 2)
	cy := roomtest.Join(m.room, "Cy")
	m.wait(2)
	r := state(cy).Result
	m.True(r.Draw)
	m.Equal([]int{len(r.Places), r.Places[0].Kills}, []int{2, -1})
}

func TestASpectatorSeesTheRoomEmpty(t *testing.T) {
	for _, c := range []struct {
		bots int
		how  proto.Reason
	}{{0, proto.Normal}, {0, proto.Dropped}, {3, proto.Normal}, {3, proto.Dropped}} {
		m := newMatch(t, settings{arena(t), c.bots, 5})
		ann, watcher := roomtest.Join(m.room, "Ann"), m.watch()
		m.wait(3 * second)
		m.Equal(len(state(watcher).Players), 1+c.bots)
		m.Equal(secondsLeft(watcher), uint64(297))
		ann.Peer.Disconnect(c.how)
		m.wait(15 * second)
		for _, c := range []*roomtest.Conn{watcher, m.watch()} {
			m.Equal(len(c.Roster().Players), 0)
			m.Equal(state(c), stateMessage{Round: 1, Goal: 5, Reload: 1, Players: []score{}})
			m.Equal(secondsLeft(c), uint64(300))
		}
	}
}

func TestAHeldPlayerIsOutOfPlay(t *testing.T) {
	m, ann, bob := duel(t, 5)
	bob.Peer.Disconnect(proto.Dropped)
	m.wait(2)
	m.fire(ann, east)
	m.Equal([]int{count(ann, kit.Fired), len(kills(ann))}, []int{1, 0})
	m.put(bob, 28, 7)
	m.run(ann, 0, 2*burnTime)
	m.Equal(state(ann).Players[1], score{ID: 1, Away: true})

	m.put(bob, 12, 3)
	bob = m.resume(bob)
	m.wait(2)
	m.Equal(state(bob).Players[1], score{ID: 1})
	m.fire(ann, east)
	m.True(state(bob).Players[1].Dead)
}

func TestACutThatTheHostHasNotNoticedCostsOneLifeAtMost(t *testing.T) {
	m, ann, bob := duel(t, 5)
	m.run(bob, 0, 1)
	for range 10 {
		m.put(bob, 12, 3)
		m.fire(ann, east)
		m.run(ann, 0, reload)
	}
	m.Equal(state(ann).Players[0].Kills, 1)
	m.fire(bob, -east)
	m.Equal(count(ann, kit.Fired), 10) // Silence is no cover to shoot from.
}

func TestTheDeadKnowTheirKillerAfterACutAndALeave(t *testing.T) {
	m, ann, bob := duel(t, 5)
	m.fire(ann, east)
	bob.Peer.Disconnect(proto.Dropped)
	ann.Peer.Disconnect(proto.Normal)
	roomtest.Join(m.room, "Cy") // with Ann's id
	m.wait(2 * deadTime)
	bob = m.resume(bob)
	m.Equal(state(bob).Players[0], score{ID: 1, Deaths: 1, Dead: true, Killer: byAnn, Away: true})
	m.wait(2)
	m.Equal(state(bob).Players[0], score{ID: 1, Deaths: 1, Shielded: true})
}

func TestAFullRoomSpreadsOut(t *testing.T) {
	m := newMatch(t, settings{arena(t), 0, 5})
	var people [16]*roomtest.Conn
	for i := range people {
		people[i] = roomtest.Join(m.room, fmt.Sprint(i))
	}
	watcher := m.watch()
	for round := 1; round <= 3; round++ {
		for range (2*burnTime + shieldTime) / second {
			for _, c := range people {
				c.Input(0, 0, 0) // The absent do not burn.
			}
			m.wait(second)
		}
		m.Equal(state(watcher).Round, round)
		players := watcher.Snapshot().Players
		for i, p := range players {
			m.Equal(state(watcher).Players[i].Deaths, 0) // nobody was put in the lava
			for _, q := range players[:i] {
				m.True(math.Hypot(p.X-q.X, p.Z-q.Z) > 1)
			}
		}
		m.NoErr(m.room.Post(m.game.nextPhase))
		m.wait(breakTime)
	}
}

func TestTheLabelSaysHowTheRoundStands(t *testing.T) {
	m, ann, _ := duel(t, 5)
	m.fire(ann, east)
	m.Equal(m.room.Label(), "Round 1, leader on 1 of 5")
}
