package bot_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/matryer/is"
	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/room/bot"
	"github.com/tinyfps/tinyfps/room/roomtest"
)

// gallery seats one bot in the middle of a large room, facing north, and spawns a monster.
func gallery(at level.Vec, steer func(*room.World, *room.Player) bot.Order) (*room.Room, *roomtest.Clock) {
	must := func(err error) {
		if err != nil {
			panic(err)
		}
	}
	l, err := level.Parse([]byte(`{"spawns": [[-39, 39], [0, 0]], "sectors": [
		{"pts": [[-40, -40], [40, -40], [40, 40], [-40, 40]], "floor": 0, "ceil": 9}]}`))
	must(err)
	r, err := room.New(room.Config{Level: l, Hooks: bot.Fill(room.Hooks{}, bot.Config{Count: 1, Steer: steer, Seed: 1})})
	must(err)
	clock := new(roomtest.Clock)
	r.Start(clock.Every)
	roomtest.Join(r, "Ann")
	must(r.Post(func(w *room.World) {
		_, err := w.Spawn(room.ActorConfig{Kind: "imp", At: at})
		must(err)
	}))
	return r, clock
}

// A bot shoots the monster in front of it.
func ExampleAim() {
	var aim bot.Aim[*room.Actor] // one for each bot
	steer := func(w *room.World, p *room.Player) bot.Order {
		skill := bot.Skill{Range: 30}
		aim.Watch(w, p, skill, w.Actors(), func(*room.Actor) float64 { return 1 })
		look, fire := aim.Shoot(w, p, skill, true)
		if fire {
			fmt.Println(p.Name(), "fires at the", aim.Foe.Kind())
			aim.Foe.Remove()
		}
		return bot.Order{Look: look, Stand: true}
	}
	_, clock := gallery(level.Vec{X: 3, Z: -10}, steer)
	clock.Advance(5 * time.Second)
	// Output: Flint fires at the imp
}

// A shot is a step in which a bot held the trigger.
type shot struct {
	tick         uint64
	shooter, foe proto.Body
}

// shots are those of four seconds, at a monster that runs east at a speed.
func shots(t *testing.T, skill bot.Skill, at level.Vec, speed, appeal float64) (all []shot) {
	var aim bot.Aim[*room.Actor]
	_, clock := gallery(at, func(w *room.World, p *room.Player) bot.Order {
		for a := range w.Actors() {
			is.New(t).NoErr(a.SetIntent(room.Intent{Velocity: level.Vec{X: speed}}))
		}
		aim.Watch(w, p, skill, w.Actors(), func(*room.Actor) float64 { return appeal })
		look, fire := aim.Shoot(w, p, skill, true)
		if fire {
			all = append(all, shot{w.Ticks(), p.Body(), aim.Foe.Body()})
		}
		return bot.Order{Look: look, Stand: true}
	})
	clock.Advance(4 * time.Second)
	return all
}

func TestWhatABotNotices(t *testing.T) {
	for name, c := range map[string]struct {
		z, appeal float64
		fires     bool
	}{
		"ahead": {-10, 1, true}, "out of range": {-35, 1, false}, "a friend": {-10, 0, false},
		"behind": {10, 1, false}, "close behind": {3, 1, true}, "loud behind": {10, 5, true},
	} {
		all := shots(t, bot.Skill{Range: 30}, level.Vec{Z: c.z}, 0, c.appeal)
		if c.fires != (len(all) > 0) || c.fires && all[0].tick < proto.TickRate/2 {
			t.Errorf("%s: shots %v", name, all)
		}
	}
}

func TestABotLeadsWithAProjectileAndTrailsWithout(t *testing.T) {
	is := is.New(t)
	lead := func(skill bot.Skill) float64 {
		skill.Error = 0.01
		all := shots(t, skill, level.Vec{X: -12, Z: -20}, 4, 1)
		s := all[len(all)-1]
		eye, dir := physics.Eye(s.shooter), physics.Facing(s.shooter.Yaw, s.shooter.Pitch)
		return eye.X + dir.X*(s.foe.Z-eye.Z)/dir.Z - s.foe.X
	}
	hitscan, rocket := lead(bot.Skill{}), lead(bot.Skill{Speed: 20, Splash: true})
	is.True(hitscan < 0 && hitscan > -1)
	is.True(rocket > 3 && rocket < 4.5) // The monster runs 4 m while it flies.
}

func TestABurstHoldsTheTrigger(t *testing.T) {
	is := is.New(t)
	all := shots(t, bot.Skill{Burst: time.Second / 2}, level.Vec{Z: -10}, 0, 1)
	is.Equal(all[29].tick-all[0].tick, uint64(29))
	is.True(all[len(all)-1].tick-all[0].tick > uint64(len(all))+proto.TickRate/3) // and lets go between two
}
