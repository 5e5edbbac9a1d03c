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

func (m *rig) watch() *roomtest.Conn {
	c := roomtest.Connect(m.room, room.PeerInfo{})
	c.Say(proto.Join{Watch: true, Version: proto.Version})
	return c
}

func TestGoingQuietIsNoCover(t *testing.T) {
	m, ann, bob := duel(t, 5)
	bob.Input(0, 0, 0)
	m.standBy(4, ann)
	m.Equal(len(ann.Snapshot().Players), 2)
	m.fire(ann, east)
	m.Equal(len(frags(ann)), 1)

	m.standBy(10, ann)
	m.put(bob, 12, 3)
	m.fire(bob, -east)
	m.fire(ann, east)
	m.Equal([]int{count(ann, kit.Fired), len(frags(ann))}, []int{2, 1}) // He cannot fire, and has lost one life only.
}

func TestTheDeadKnowTheirKillerAfterACutAndALeave(t *testing.T) {
	m, ann, bob := duel(t, 5)
	m.fire(ann, east)
	bob.Peer.Disconnect(proto.Dropped)
	ann.Peer.Disconnect(proto.Normal)
	roomtest.Join(m.room, "Cy") // with Ann's id
	m.wait(2 * deadTime)
	bob = bob.Resume(m.room)
	m.True(state(bob).Players[1].Dead)
	m.Equal(roomtest.Messages[killerMessage](bob, "killer"), []killerMessage{{"Ann", "#e6194b"}})
}

func TestAFullRoomSpreadsOut(t *testing.T) {
	m := newRig(t, settings{arena(t), 0, 5})
	var people [16]*roomtest.Conn
	for i := range people {
		people[i] = roomtest.Join(m.room, fmt.Sprint(i))
	}
	watcher := m.watch()
	for round := 1; round <= 3; round++ {
		m.standBy((2*burnTime+shieldTime)/second, people[:]...)
		m.Equal(state(watcher).Round, round)
		players := watcher.Snapshot().Players
		for i, p := range players {
			m.Equal(state(watcher).Players[i].Stats[deaths], 0) // nobody was put in the lava
			for _, q := range players[:i] {
				m.True(math.Hypot(p.X-q.X, p.Z-q.Z) > 1)
			}
		}
		m.NoErr(m.room.Post(func(w *room.World) { m.match.End(w, "") }))
		m.standBy(breakTime/second, people[:]...)
	}
}
