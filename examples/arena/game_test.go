package main

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/matryer/is"
	"github.com/tinyfps/tinyfps/examples/arena/rules"
	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/physics/kit"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/room/match"
	"github.com/tinyfps/tinyfps/room/roomtest"
)

const east = -math.Pi / 2

// In ticks.
const (
	second     = proto.TickRate
	reload     = second
	burnTime   = 3 * second / 2
	deadTime   = 2 * second
	shieldTime = 2 * second
	roundTime  = 300 * second
	breakTime  = 7 * second
)

// A rig is a room of the arena on fake time.
type rig struct {
	*is.I
	*game
	room  *room.Room
	clock roomtest.Clock
}

func newRig(t *testing.T, s settings) *rig {
	g, cfg := newGame(s, 1)
	m := &rig{I: is.New(t), game: g}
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
	return hot(t, l)
}

func hall(t *testing.T) *level.Level { return hot(t, level.Hall()) }

func hot(t *testing.T, l *level.Level) *level.Level {
	l, err := withHotLava(l)
	is.New(t).NoErr(err)
	return l
}

// duel has Ann and Bob in Hall's first room, unshielded, with Bob 10 m to her east.
func duel(t *testing.T, goal int) (m *rig, ann, bob *roomtest.Conn) {
	m = newRig(t, settings{hall(t), 0, goal})
	ann, bob = roomtest.Join(m.room, "Ann"), roomtest.Join(m.room, "Bob")
	m.put(ann, 2, 3)
	m.put(bob, 12, 3)
	m.wait(shieldTime)
	return m, ann, bob
}

func (m *rig) wait(ticks int) { m.clock.Advance(time.Duration(ticks) * proto.TickDuration) }

func (m *rig) put(c *roomtest.Conn, x, z float64) {
	m.NoErr(m.room.Post(func(w *room.World) { m.NoErr(w.Teleport(w.Player(c.Roster().You), level.Spawn{X: x, Z: z})) }))
}

// refresh gives a player a life, a loaded gun and no shield.
func (m *rig) refresh(w *room.World, p *room.Player) *fighter {
	f := m.match.Of(p)
	m.match.Revive(w, f)
	m.spawn(w, f)
	f.Unshield()
	return f
}

// standBy lets seconds pass, with just enough inputs that some clients stay present.
func (m *rig) standBy(seconds int, clients ...*roomtest.Conn) {
	for range seconds {
		for _, c := range clients {
			c.Input(0, 0, 0)
		}
		m.wait(second)
	}
}

func (m *rig) run(c *roomtest.Conn, keys proto.Keys, ticks int) {
	for range ticks {
		c.Input(keys, 0, 0)
		m.wait(1)
	}
}

// fire shoots, and waits for the state that follows.
func (m *rig) fire(c *roomtest.Conn, yaw float64, seen ...proto.Seen) {
	c.Step(proto.Input{Keys: rules.Fire, Yaw: yaw, Aim: &proto.Aim{Seen: seen}})
	m.wait(2)
}

// count returns how many events of a name a client has been told of.
func count(c *roomtest.Conn, name string) (n int) {
	for _, e := range c.Events() {
		if e.Name == name {
			n++
		}
	}
	return n
}

func frags(c *roomtest.Conn) []fragMessage { return roomtest.Messages[fragMessage](c, "frag") }

type row struct {
	ID, Score            int
	Stats                [2]int
	Dead, Shielded, Away bool
}

type stateMessage struct {
	Phase   match.Phase
	Round   int
	Players []row
}

// state is that of the match, with the players in the order of their ids.
func state(c *roomtest.Conn) stateMessage {
	all := roomtest.Messages[stateMessage](c, "match.state")
	s := all[len(all)-1]
	slices.SortFunc(s.Players, func(a, b row) int { return a.ID - b.ID })
	return s
}

func TestAKillAndTheLifeAfter(t *testing.T) {
	m, ann, bob := duel(t, 5)
	m.fire(ann, east)
	for _, c := range []*roomtest.Conn{ann, bob} {
		m.Equal(count(c, kit.Fired), 1)
		m.Equal(frags(c), []fragMessage{{By: 0, Victim: 1, At: level.Vec{X: 12, Y: 1.9, Z: 3}, Streak: 1, Headshot: true}})
		m.Equal(state(c).Players, []row{{ID: 0, Score: 1, Stats: [2]int{kills: 1}}, {ID: 1, Stats: [2]int{deaths: 1}, Dead: true}})
	}

	for range reload {
		ann.Input(0, 0, 0)
		m.run(bob, proto.Back|proto.Jump|rules.Dash|rules.Fire, 1)
	}
	m.Equal([]float64{bob.Self().Y, bob.Self().Z}, []float64{1, 3}) // the dead are frozen
	m.Equal(len(ann.Events()), 1)                                   // and neither shoot nor dash
	m.fire(ann, east)
	m.Equal([]int{count(ann, kit.Fired), len(frags(ann))}, []int{2, 1}) // nor die again

	m.run(bob, 0, deadTime-reload)
	m.Equal(state(ann).Players[1], row{ID: 1, Stats: [2]int{deaths: 1}, Shielded: true})
	m.True(math.Hypot(bob.Self().X-2, bob.Self().Z-3) > 8) // far from Ann
	respawns := roomtest.Texts[proto.Respawn](bob)
	m.Equal(respawns[len(respawns)-1], proto.Respawn{ID: 1, Yaw: level.Hall().Spawns()[0].Yaw})
}

func TestAShieldLastsUntilItsTimeOrAShot(t *testing.T) {
	m, ann, _ := duel(t, 5)
	cy := roomtest.Join(m.room, "Cy")
	m.put(cy, 6, 3)
	m.fire(ann, east)
	m.Equal(len(roomtest.Messages[any](ann, "blocked")), 1)
	m.Equal(len(roomtest.Messages[any](ann, "frag")), 0)
	m.fire(cy, 0)
	m.run(ann, 0, reload)
	m.fire(ann, east)
	m.True(state(ann).Players[2].Dead)
}

func TestSpawnsAreOutOfSight(t *testing.T) {
	l := arena(t)
	m := newRig(t, settings{l, 0, 5})
	ann := roomtest.Join(m.room, "Ann")
	places := map[[2]float64]bool{}
	for range 40 {
		bob := roomtest.Join(m.room, "Bob")
		m.wait(2)
		a, b := physics.Eye(ann.Self().Body), physics.Eye(bob.Self().Body)
		m.True(a.Distance(b) > 20 && l.Blocked(a, b))
		places[[2]float64{b.X, b.Z}] = true
		bob.Peer.Disconnect(proto.Normal)
	}
	m.True(len(places) > 3) // and hard to guess
}

func TestRounds(t *testing.T) {
	m, ann, bob := duel(t, 1)
	m.fire(ann, east)
	m.Equal(state(bob).Phase, match.Results)
	m.run(ann, 0, deadTime+reload)
	m.fire(ann, east)
	m.Equal(count(ann, kit.Fired), 1) // no shots in the break
	m.standBy((breakTime-deadTime-reload)/second, ann, bob)
	m.Equal(state(bob).Round, 2)
	m.Equal(state(bob).Players, []row{{ID: 0, Shielded: true}, {ID: 1, Shielded: true}})
	m.wait(roundTime)
	m.Equal(state(bob).Phase, match.Results) // on time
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
	m.Equal(state(ann).Players, []row{{ID: 0, Score: -1, Stats: [2]int{deaths: 1}, Dead: true}, {ID: 1}}) // hopping is no help; leaving is
}

func TestFloorsDoWhatTheMapSays(t *testing.T) {
	l, err := level.Parse([]byte(`{"spawns": [[1, 1], [5, 1, 0, 3], [9, 1]], "sectors": [
		{"pts": [[0, 0], [4, 0], [4, 4], [0, 4]], "floor": 0, "ceil": 9, "ft": "lava"},
		{"pts": [[4, 0], [8, 0], [8, 4], [4, 4]], "floor": 0, "ceil": 9, "damage": 20, "slabs": [{"top": 3}]},
		{"pts": [[8, 0], [12, 0], [12, 4], [8, 4]], "floor": 0, "ceil": 9, "kills": true}]}`))
	is.New(t).NoErr(err)
	m := newRig(t, settings{hot(t, l), 0, 5})
	ann, bob := roomtest.Join(m.room, "Ann"), roomtest.Join(m.room, "Bob")
	m.standBy(5, ann, bob)
	m.Equal(len(frags(ann)), 0)             // This lava is only a picture, and nobody spawns in the pit.
	m.Equal(ann.Self().Y+bob.Self().Y, 3.0) // One is on the bridge.

	m.put(bob, 6, 3)
	m.run(bob, 0, 5*second-2)
	m.Equal(len(frags(ann)), 0)
	m.wait(4)
	m.Equal(len(frags(ann)), 1)

	m.run(bob, 0, deadTime)
	m.True(state(ann).Players[1].Shielded)
	m.put(bob, 10, 3)
	m.wait(second)
	m.Equal(state(ann).Players[1], row{ID: 1, Score: -2, Stats: [2]int{deaths: 2}, Dead: true})
	m.Equal(frags(ann)[1], fragMessage{By: -1, Victim: 1, At: level.Vec{X: 10, Y: 0.9, Z: 3}})
}

func TestCrouchingDucksAShotAtTheHead(t *testing.T) {
	m, ann, bob := duel(t, 5)
	for _, pitch := range []float64{0, -0.11} {
		for range reload {
			ann.Input(0, 0, 0)
			m.run(bob, rules.Crouch, 1)
		}
		m.Equal(len(frags(ann)), 0)
		ann.Input(rules.Fire, east, pitch)
	}
	m.True(len(frags(ann)) == 1 && !frags(ann)[0].Headshot)
}

func TestNoShotPassesThroughAWall(t *testing.T) {
	l := arena(t)
	m := newRig(t, settings{l, 0, 1000})
	ann, bob := roomtest.Join(m.room, "Ann"), roomtest.Join(m.room, "Bob")
	rng := rand.New(rand.NewPCG(1, 1))
	hits := 0
	for range 400 {
		m.NoErr(m.room.Post(func(w *room.World) {
			for p := range w.Players() {
				for w.Teleport(p, level.Spawn{X: 40*rng.Float64() - 20, Z: 30*rng.Float64() - 15}) != nil {
				}
				m.refresh(w, p)
			}
		}))
		m.run(bob, 0, 1)
		var from, to level.Vec
		var target *room.Player
		m.NoErr(m.room.Post(func(w *room.World) {
			target = w.Player(1)
			from, to = physics.Eye(w.Player(0).Body()), physics.Middle(target.Body())
		}))
		ann.Input(rules.Fire, math.Atan2(from.X-to.X, from.Z-to.Z), math.Atan2(to.Y-from.Y, math.Hypot(from.X-to.X, from.Z-to.Z)))
		// Sight lines are worked out apart from shots, so each checks the other.
		if !m.match.Of(target).Alive() {
			hits++
			m.True(!l.Blocked(from, to.Add(to.Toward(from).Scale(min(0.7, from.Distance(to))))))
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
			m.Equal(count(ann, kit.Fired), 1)
			m.Equal(len(roomtest.Messages[any](ann, "frag")), c.kills)
		})
	}
}

func TestAFloodOfInputsGainsOnlyWhatTheBankHolds(t *testing.T) {
	m, ann, _ := duel(t, 5)
	for range 5*reload - stallTicks - 2 {
		for range 10 {
			ann.Input(rules.Fire, 0, 0)
		}
		m.wait(1)
	}
	m.Equal(count(ann, kit.Fired), 5)
}
