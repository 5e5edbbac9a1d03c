package main

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/matryer/is"
	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/room/roomtest"
)

const east = -math.Pi / 2

var byAnn = &person{Name: "Ann", Color: "#e6194b"}

// A match is a room of the arena on fake time.
type match struct {
	*is.I
	game  *game
	room  *room.Room
	clock roomtest.Clock
}

func newMatch(t *testing.T, r rules) *match {
	m := &match{I: is.New(t), game: newGame(r, 1)}
	cfg := m.game.config()
	cfg.SpectatorDelay = -1 // These tests look through spectators' eyes.
	var err error
	m.room, err = room.New(cfg)
	m.NoErr(err)
	m.room.Start(m.clock.Every)
	return m
}

func arena(t *testing.T) *level.Level {
	l, err := level.Parse(arenaMap)
	is.New(t).NoErr(err)
	return l
}

// duel has Ann and Bob in Hall's first room, unshielded, with Bob 10 m to her east.
func duel(t *testing.T, goal int) (m *match, ann, bob *roomtest.Conn) {
	m = newMatch(t, newRules(level.Hall(), 0, goal))
	ann, bob = roomtest.Join(m.room, "Ann"), roomtest.Join(m.room, "Bob")
	m.put(ann, 2, 3)
	m.put(bob, 12, 3)
	m.wait(shieldTime)
	return m, ann, bob
}

func (m *match) wait(ticks int) { m.clock.Advance(time.Duration(ticks) * proto.TickDuration) }

func (m *match) put(c *roomtest.Conn, x, z float64) {
	m.NoErr(m.room.Post(func(w *room.World) { m.NoErr(w.Teleport(w.Player(c.Roster().You), level.Spawn{X: x, Z: z})) }))
}

func (m *match) run(c *roomtest.Conn, keys proto.Keys, ticks int) {
	for range ticks {
		c.Input(keys, 0, 0)
		m.wait(1)
	}
}

// fire shoots, and waits for the state that follows.
func (m *match) fire(c *roomtest.Conn, yaw float64, seen ...proto.Seen) {
	c.Message("fire", proto.Aim{Yaw: yaw, Seen: seen})
	m.wait(2)
}

func state(c *roomtest.Conn) stateMessage {
	all := roomtest.Messages[stateMessage](c, "state")
	return all[len(all)-1]
}

func TestAKillAndTheLifeAfter(t *testing.T) {
	m, ann, bob := duel(t, 5)
	m.fire(ann, east)
	for _, c := range []*roomtest.Conn{ann, bob} {
		m.Equal(roomtest.Messages[shotMessage](c, "shot"), []shotMessage{{By: 0, From: level.Vec{X: 2, Y: 2.6, Z: 3}, To: level.Vec{X: 11.6, Y: 2.6, Z: 3}, Hit: 1}})
		m.Equal(roomtest.Messages[killMessage](c, "kill"), []killMessage{{By: 0, Victim: 1, At: level.Vec{X: 12, Y: 2.1, Z: 3}, Streak: 1}})
		m.Equal(state(c).Players, []score{{ID: 0, Kills: 1}, {ID: 1, Deaths: 1, Dead: true, Killer: byAnn}})
	}

	m.run(bob, proto.Back|proto.Jump, reloadTime)
	m.Equal([]float64{bob.Self().Y, bob.Self().Z}, []float64{1, 3}) // the dead are frozen
	m.fire(bob, -east)
	m.Equal(len(roomtest.Messages[any](ann, "shot")), 1) // and do not shoot
	m.fire(ann, east)
	m.Equal(roomtest.Messages[shotMessage](ann, "shot")[1].Hit, -1) // and stop no beam

	m.run(bob, 0, deadTime-reloadTime)
	m.Equal(state(ann).Players[1], score{ID: 1, Deaths: 1, Shielded: true})
	m.True(math.Hypot(bob.Self().X-2, bob.Self().Z-3) > 8) // far from Ann
	respawns := roomtest.Texts[proto.Respawn](bob)
	m.Equal(respawns[len(respawns)-1], proto.Respawn{ID: 1, Yaw: level.Hall().Spawns()[0].Yaw})
}

func TestADrainLetsTheRoundEnd(t *testing.T) {
	m, ann, _ := duel(t, 1)
	m.room.Drain()
	m.fire(ann, east)
	m.run(ann, 0, breakTime-second)
	m.True(m.game.over() && ann.Err() == nil) // The result is on show.
	m.run(ann, 0, 2*second)
	m.Equal(ann.Err(), proto.GoingAway)
	m.Equal(m.game.round, 1)
}

func TestAShieldLastsUntilItsTimeOrAShot(t *testing.T) {
	m, ann, _ := duel(t, 5)
	cy := roomtest.Join(m.room, "Cy")
	m.put(cy, 6, 3)
	m.fire(ann, east)
	m.Equal(roomtest.Messages[shotMessage](ann, "shot")[0].Hit, 2)
	m.Equal(len(roomtest.Messages[any](ann, "kill")), 0)
	m.fire(cy, 0)
	m.wait(reloadTime)
	m.fire(ann, east)
	m.True(state(ann).Players[2].Dead)
}

func TestSpawnsAreOutOfSight(t *testing.T) {
	m := newMatch(t, newRules(arena(t), 0, 5))
	ann := roomtest.Join(m.room, "Ann")
	places := map[[2]float64]bool{}
	for range 40 {
		bob := roomtest.Join(m.room, "Bob")
		m.wait(2)
		a, b := physics.Eye(ann.Self().Body), physics.Eye(bob.Self().Body)
		m.True(a.Distance(b) > 20 && m.game.level.Blocked(a, b))
		places[[2]float64{b.X, b.Z}] = true
		bob.Peer.Disconnect(proto.Normal)
	}
	m.True(len(places) > 3) // and hard to guess
	m.Equal(len(m.game.fighters), 1)
}

func TestRounds(t *testing.T) {
	m, ann, bob := duel(t, 1)
	m.fire(ann, east)
	m.True(state(bob).Result != nil)
	m.wait(deadTime + reloadTime)
	m.fire(ann, east)
	m.Equal(len(roomtest.Messages[any](ann, "shot")), 1) // no shots in the break
	m.wait(breakTime - deadTime - reloadTime)
	m.Equal(state(bob).Round, 2)
	m.Equal(state(bob).Players, []score{{ID: 0, Shielded: true}, {ID: 1, Shielded: true}})
	m.wait(roundTime)
	m.True(state(bob).Result != nil) // on time
}

func TestLatecomersGetTheState(t *testing.T) {
	m, ann, bob := duel(t, 5)
	m.fire(ann, east)
	bob.Peer.Disconnect(proto.Dropped)
	for _, join := range []proto.Join{
		{Watch: true},
		{Token: roomtest.Texts[proto.Seat](bob)[0].Token, Version: proto.Version},
		{Name: "Cy"},
	} {
		c := roomtest.Connect(m.room, room.PeerInfo{})
		c.Say(join)
		m.Equal(state(c).Players[:2], []score{{ID: 0, Kills: 1}, {ID: 1, Deaths: 1, Dead: true, Killer: byAnn}})
	}
}

func TestLava(t *testing.T) {
	m, ann, bob := duel(t, 5)
	m.put(ann, 28, 8)
	m.put(bob, 28, 7)
	for i := range 3 * second {
		ann.Input(proto.Jump, 0, 0)
		if i > second/2 && i < 3*second/2 {
			bob.Input(proto.Forward|proto.Jump, 0, 0)
		}
		m.wait(1)
	}
	m.True(len(roomtest.Messages[any](bob, "burning")) > 0)
	m.Equal(state(ann).Players, []score{{ID: 0, Kills: -1, Deaths: 1, Dead: true}, {ID: 1}}) // hopping is no help; leaving is
}

func TestNoShotPassesThroughAWall(t *testing.T) {
	l := arena(t)
	m := newMatch(t, newRules(l, 0, 1000))
	ann, bob := roomtest.Join(m.room, "Ann"), roomtest.Join(m.room, "Bob")
	rng := rand.New(rand.NewPCG(1, 1))
	var aimed []level.Vec
	for len(aimed) < 400 {
		m.NoErr(m.room.Post(func(w *room.World) {
			for p := range w.Players() {
				for w.Teleport(p, level.Spawn{X: 40*rng.Float64() - 20, Z: 30*rng.Float64() - 15}) != nil {
				}
				*m.game.fighters[p] = fighter{}
			}
		}))
		m.wait(1)
		from, to := physics.Eye(ann.Self().Body), chest(bob.Self().Body)
		ann.Message("fire", proto.Aim{
			Yaw:   math.Atan2(from.X-to.X, from.Z-to.Z),
			Pitch: math.Atan2(to.Y-from.Y, math.Hypot(from.X-to.X, from.Z-to.Z)),
		})
		aimed = append(aimed, to)
	}
	hits := 0
	for i, s := range roomtest.Messages[shotMessage](bob, "shot") {
		// Sight lines are worked out apart from shots, so each checks the other.
		from, to := s.From, aimed[i]
		f := 1 - 0.7/max(from.Distance(to), 0.7)
		near := level.Vec{X: from.X + (to.X-from.X)*f, Y: from.Y + (to.Y-from.Y)*f, Z: from.Z + (to.Z-from.Z)*f}
		if s.Hit == 1 {
			hits++
			m.True(!l.Blocked(from, near))
		} else {
			m.True(l.Blocked(from, to))
		}
	}
	m.True(hits > 50 && hits < 350) // both cases were tried
}

func TestAForgedTickGainsNothing(t *testing.T) {
	for name, c := range map[string]struct {
		wait  int // ticks since Bob was in the line of fire
		seen  func(then uint16) proto.Seen
		kills int
	}{
		"honest":          {15, func(then uint16) proto.Seen { return proto.Seen{ID: 1, From: then, To: then} }, 1},
		"too long ago":    {40, func(then uint16) proto.Seen { return proto.Seen{ID: 1, From: then, To: then} }, 0},
		"the future":      {15, func(then uint16) proto.Seen { return proto.Seen{ID: 1, From: then + 999, To: then + 999} }, 0},
		"half a lap away": {40, func(then uint16) proto.Seen { return proto.Seen{ID: 1, From: then + 32768, To: then} }, 0},
		"a negative frac": {40, func(then uint16) proto.Seen { return proto.Seen{ID: 1, From: then + 30, To: then + 40, Frac: -3} }, 0},
	} {
		t.Run(name, func(t *testing.T) {
			m, ann, bob := duel(t, 5)
			then := ann.Snapshot().Tick
			m.run(bob, proto.Back, c.wait)
			m.fire(ann, east, c.seen(then))
			m.Equal(len(roomtest.Messages[any](ann, "shot")), 1)
			m.Equal(len(roomtest.Messages[any](ann, "kill")), c.kills)
		})
	}
}

func TestAForgedAimGainsNothing(t *testing.T) {
	m, ann, bob := duel(t, 5)
	for _, aim := range []string{
		`"yaw":NaN`, `"yaw":"NaN"`, `"yaw":1e999`, `"yaw":1e308,"pitch":1e308`, `"seen":[{"id":1,"from":-1}]`, `"seen":7`,
	} {
		ann.Peer.Receive(room.Frame{Data: fmt.Appendf(nil, `{"t":"fire",%s}`, aim), Text: true})
	}
	// JSON cannot say NaN, so this one goes round the wire.
	m.NoErr(m.room.Post(func(w *room.World) { m.game.fire(w, w.Player(0), proto.Aim{Yaw: math.NaN()}) }))
	m.wait(2)
	m.Equal(len(roomtest.Messages[any](bob, "shot")), 0)
	m.Equal(bob.Err(), nil)
	m.fire(ann, east)
	m.Equal(len(roomtest.Messages[any](bob, "kill")), 1)
}

func TestAFloodOfShotsGainsNothing(t *testing.T) {
	m, ann, bob := duel(t, 5)
	for range 5*reloadTime - 1 {
		for range 10 {
			ann.Message("fire", proto.Aim{})
		}
		m.wait(1)
	}
	m.Equal(len(roomtest.Messages[any](bob, "shot")), 6) // one was early, and none since
}

func TestAnEarlyShotGoesAtOnceAndDelaysTheNext(t *testing.T) {
	m, ann, bob := duel(t, 5)
	shots := func() int { return len(roomtest.Messages[any](bob, "shot")) }
	m.fire(ann, 0)
	m.wait(reloadTime - stallTime)
	ann.Message("fire", proto.Aim{})
	m.Equal(shots(), 2)
	m.wait(reloadTime - 4)
	m.fire(ann, 0)
	m.Equal(shots(), 2)
	m.fire(ann, 0)
	m.Equal(shots(), 3)
}
