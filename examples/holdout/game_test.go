package main

import (
	"math"
	"testing"
	"time"

	"github.com/matryer/is"

	"github.com/tinyfps/tinyfps/examples/holdout/rules"
	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/room/entity"
	"github.com/tinyfps/tinyfps/room/match"
	"github.com/tinyfps/tinyfps/room/roomtest"
)

var theKeep, _ = level.Parse(keep)

// A rig is one room of the game, on fake time.
type rig struct {
	*is.I
	*game
	room   *room.Room
	people []*roomtest.Conn
}

func open(t *testing.T, s settings, seed uint64, names ...string) *rig {
	s.level, s.rest = theKeep, restTime
	r := &rig{I: is.New(t), game: newGame(s, seed)}
	var err error
	r.room, err = room.New(r.config())
	r.NoErr(err)
	for _, name := range names {
		r.people = append(r.people, roomtest.Join(r.room, name))
	}
	return r
}

// duel has Ann in the open, facing north, and one monster so many metres ahead. No more come.
func duel(t *testing.T, kind string, metres float64, partners ...string) (*rig, *monster) {
	r := open(t, settings{firstWave: 1}, 1, append([]string{"Ann"}, partners...)...)
	r.hold(0, 2100*ms) // for the shields to pass
	r.do(func(w *room.World) {
		r.resting = false
		r.NoErr(w.Teleport(w.Player(0), level.Spawn{X: -3, Z: 16}))
		r.lair = level.Vec{X: 21, Z: -16} // behind a ramp, where one is kept so that the wave goes on
		r.spawn(w, "ghoul")
		r.NoErr(r.monsters[0].SetMotion(r.monsters[0].Motion().Frozen()))
		r.lair = level.Vec{X: -3, Z: 16 - metres}
		r.spawn(w, kind)
	})
	return r, r.monsters[1]
}

func (r *rig) do(f func(*room.World)) { r.NoErr(r.room.Post(f)) }

// step has the first person hold keys and look north, while the rest stand still.
func (r *rig) step(keys proto.Keys, pitch float64) {
	for _, c := range r.people {
		c.Input(keys, 0, pitch)
		keys = 0
	}
	r.room.Tick()
}

func (r *rig) hold(keys proto.Keys, d time.Duration) {
	for range d / proto.TickDuration {
		r.step(keys, 0)
	}
}

func (r *rig) until(keys proto.Keys, done func() bool) {
	r.Helper()
	for i := 0; !done(); i++ {
		r.True(i < 12*proto.TickRate)
		r.step(keys, 0)
	}
}

func (r *rig) ann() (ann *survivor) {
	r.do(func(w *room.World) { ann = r.match.Of(w.Player(0)) })
	return ann
}

func TestEachAttackHasItsAnswer(t *testing.T) {
	for _, c := range []struct {
		name, kind string
		metres     float64
		at         act
		keys       proto.Keys
		health     float32
	}{
		{"standing before a ghoul", "ghoul", 5, windingUp, 0, 90},
		{"running from a ghoul", "ghoul", 5, windingUp, proto.Right, 100},
		{"standing under a gazer", "gazer", 10, striking, 0, 75},
		{"ducking a gazer", "gazer", 10, striking, rules.Crouch, 100},
		{"sidestepping a gazer", "gazer", 10, striking, proto.Right, 100},
		{"walking from a brute", "brute", 5, striking, proto.Right, 60},
		{"dashing from a brute", "brute", 5, striking, proto.Right | rules.Dash, 100},
	} {
		t.Run(c.name, func(t *testing.T) {
			r, m := duel(t, c.kind, c.metres)
			r.until(0, func() bool { return m.act == c.at })
			r.hold(c.keys, 1200*ms)
			r.Equal(r.ann().gear().Health, c.health)
		})
	}
}

func TestABruteIsSoftOnlyWhileWinded(t *testing.T) {
	for _, c := range []struct {
		at           act
		height, lost float64
	}{{windingUp, 1.5, 17 * 0.3}, {windingUp, 2.55, 17 * 0.3}, {recovering, 1.5, 17}, {recovering, 2.55, 17 * 3}} {
		r, m := duel(t, "brute", 8)
		r.do(func(w *room.World) { m.begin(w, c.at) })
		r.step(rules.Fire, math.Atan2(c.height-physics.EyeHeight, 8))
		r.True(math.Abs(breeds["brute"].health-m.health-c.lost) < 1e-9)
	}
}

func TestAGazerHitsOneWhoStaysLow(t *testing.T) {
	r, m := duel(t, "gazer", 10)
	r.do(func(w *room.World) { m.begin(w, stalking) })
	r.until(rules.Crouch, func() bool { return m.act == striking })
	r.hold(rules.Crouch, 1200*ms)
	r.Equal(r.ann().gear().Health, float32(75))
}

func TestADyingGazerSpitsAtItsKiller(t *testing.T) {
	for keys, health := range map[proto.Keys]float32{0: 75, proto.Right: 100} {
		r, m := duel(t, "gazer", 10)
		r.do(func(w *room.World) { r.wound(w, m, r.match.Of(w.Player(0)), m.health, "body", level.Vec{}, r.lair) })
		r.hold(keys, time.Second)
		r.Equal(r.ann().gear().Health, health)
	}
}

func TestTheRestGetsANewcomerUpWhoeverLeftBefore(t *testing.T) {
	r := open(t, settings{firstWave: 1}, 1, "Ann", "Bob", "Cy")
	r.do(func(w *room.World) {
		w.Kick(w.Player(1), proto.Reason{Code: proto.GameCode})
		w.Kick(w.Player(2), proto.Reason{Code: proto.GameCode})
	})
	r.people = append(r.people[:1], roomtest.Join(r.room, "Di"))
	r.until(0, func() bool { return !r.resting })
	roomtest.Join(r.room, "Ed")
	r.do(func(*room.World) {
		for s := range r.match.Players() {
			r.True(s.Alive() && s.gear().Health >= restedHealth)
		}
	})
}

func TestTheLauncherIsPickedUpAndClearsAPack(t *testing.T) {
	r, _ := duel(t, "ghoul", 7)
	r.do(func(w *room.World) {
		r.spawn(w, "ghoul")
		r.spawn(w, "ghoul")
		r.supplies = append(r.supplies, &entity.Pickup{Kind: "grenades", At: physics.Feet(w.Player(0).Body())})
	})
	r.step(0, 0)
	r.step(rules.Fire, -0.1)
	r.hold(0, time.Second/2)
	r.Equal(r.ann().gear().Arms.Loaded[rules.Launcher], uint16(2))
	r.Equal(r.ann().Stats[kills], 3)
	r.Equal(r.ann().gear().Health, float32(100))
	r.hold(rules.Fire, 16*time.Second)
	r.Equal(r.ann().gear().Arms.Held, uint8(rules.Rifle)) // It is spent.
}

func TestAPartnerRevivesAndTheLastToFallEndsTheGame(t *testing.T) {
	r, m := duel(t, "ghoul", 5, "Bob")
	ann := r.ann()
	r.do(func(w *room.World) {
		m.Remove()
		r.NoErr(w.Teleport(w.Player(1), level.Spawn{X: 5, Z: 16}))
		r.harm(w, ann, 100, "a test", level.Vec{})
	})
	r.hold(0, 4*time.Second)
	r.True(!ann.Alive() && ann.Body().Shape.Height() < 1)
	r.do(func(w *room.World) { r.NoErr(w.Teleport(w.Player(1), level.Spawn{X: -2, Z: 16})) })
	r.until(0, ann.Alive)
	r.Equal(ann.gear().Health, float32(revivedHealth))

	r.hold(0, 2100*ms)
	r.Equal(ann.Body().Shape.Height(), physics.Height)
	r.do(func(w *room.World) {
		for s := range r.match.Players() {
			r.harm(w, s, 100, "a test", level.Vec{})
		}
	})
	r.step(0, 0)
	r.Equal(r.match.Phase(), match.Results)
	r.hold(0, 13*time.Second)
	r.True(r.match.Round() == 2 && ann.Alive() && ann.gear().Health == 100)
}

func TestAStuckMonsterIsFetchedBack(t *testing.T) {
	r, other := duel(t, "ghoul", 8)
	m := r.monsters[0]
	r.do(func(*room.World) { other.Remove() })
	r.hold(0, strayTime+time.Second)
	r.Equal(r.strays, 1)
	r.Equal(physics.Feet(m.Body()), r.lair)
}

func TestARoomRestoredInMidWaveGoesOnIdentically(t *testing.T) {
	r := open(t, settings{bots: 3, firstWave: 6}, 1, "Ann")
	r.hold(0, 15*time.Second)
	r.True(len(r.monsters) > 5 && len(r.queue) > 5)

	twin := &rig{I: r.I, game: newGame(r.settings, 2)}
	var err error
	twin.room, err = roomtest.Restore(r.room, twin.config())
	r.NoErr(err)
	twin.people = []*roomtest.Conn{r.people[0].Resume(twin.room)}

	state := func(r *rig) (all []any) {
		r.do(func(*room.World) {
			for _, m := range r.monsters {
				all = append(all, m.ID(), m.Body(), m.health, m.act)
			}
			for s := range r.match.Players() {
				all = append(all, s.Body(), *s.gear(), s.Score)
			}
			for e := range r.things.All() {
				all = append(all, e.Kind(), e.At())
			}
		})
		return append(all, r.wave, len(r.queue))
	}
	score := r.match.TeamScore(0)
	for range 20 {
		r.hold(rules.Fire, time.Second)
		twin.hold(rules.Fire, time.Second)
		r.Equal(state(r), state(twin))
	}
	r.True(r.match.TeamScore(0) > score)
}

func TestAnEditedMapLeavesNoMonsterOfTheOldRound(t *testing.T) {
	r, _ := duel(t, "ghoul", 8)
	edited, s := theKeep.Map(), r.settings
	edited.Things = edited.Things[1:]
	var err error
	s.level, err = level.Compile(edited)
	r.NoErr(err)
	next := &rig{I: r.I, game: newGame(s, 1)}
	next.room, err = roomtest.Restore(r.room, next.config())
	r.NoErr(err)
	next.people = []*roomtest.Conn{r.people[0].Resume(next.room)}
	next.step(0, 0)
	next.do(func(w *room.World) { r.True(next.resting && w.ActorCount() == 0) })
}
