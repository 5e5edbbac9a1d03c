package room_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/physics/kit"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/room/bot"
	"github.com/tinyfps/tinyfps/room/entity"
	"github.com/tinyfps/tinyfps/room/rewind"
	"github.com/tinyfps/tinyfps/room/sight"
	"github.com/tinyfps/tinyfps/room/steer"
)

// A brawl is a game that uses all that a room can save.
type brawl struct {
	maps []*level.Level `save:"-"`

	scores   map[*room.Player]*brawler
	last     *brawler // to have fired, who may have left
	monsters []*room.Actor
	flag     *entity.Entity
	round    int
	rng      *rand.Rand
	things   entity.Set
	crowd    steer.Crowd
	history  rewind.History
	sight    sight.Filter
}

type brawler struct {
	*room.Player
	gear *brawlGear
	hits int
}

type brawlGear struct {
	Wait  kit.Timer
	Shots uint16
}

var brawlRules = physics.Rules[brawlGear]{
	Buttons: physics.Buttons{proto.Button: {Name: "Fire", Key: "KeyF"}},
	Step: func(s *physics.Stepper, g *brawlGear, in proto.Input) {
		if s.Move(in); g.Wait > 0 {
			g.Wait--
		} else if in.Held(proto.Button) {
			g.Wait, g.Shots = 20, g.Shots+1
			s.Emit("fired")
		}
	},
}

func newBrawl(seed uint64, maps ...*level.Level) (*brawl, room.Config) {
	g := &brawl{maps: maps, scores: map[*room.Player]*brawler{}, rng: rand.New(rand.NewPCG(seed, 0))}
	hooks := room.Hooks{Join: g.join, Leave: g.leave, Event: g.event, Tick: g.tick}
	if maps[0].IsHall() { // Sight changes no state, and on a random map each restored room would have much to work out.
		hooks.Visible = g.sight.Visible
	}
	hooks.Save, hooks.Restore = room.Keep("brawl", g)
	return g, room.Config{
		Level: maps[0], Rules: brawlRules, MaxPlayers: 5, Solid: true, Hooks: bot.Fill(hooks, bot.Config{Count: 2, Seed: seed + 1}),
	}
}

func (g *brawl) join(_ *room.World, p *room.Player) error {
	g.scores[p] = &brawler{Player: p, gear: room.Gear[brawlGear](p)}
	return nil
}

func (g *brawl) leave(_ *room.World, p *room.Player, _ proto.Reason) { delete(g.scores, p) }

func (g *brawl) event(w *room.World, p *room.Player, e physics.Event, aim proto.Aim) {
	g.last = g.scores[p]
	shot, _ := g.history.Shoot(w, p, aim, nil)
	if shot.Actor != nil {
		shot.Actor.Remove()
	}
	if shot.Hit != nil || shot.Actor != nil {
		_ = w.Push(shot.Hit, level.Vec{X: 3, Y: 4})
		g.last.hits++
	}
	ball := g.things.Add(w, "ball", e.From)
	ball.Throw(e.From, physics.Facing(e.Yaw, 0.5).Scale(8))
	ball.Bounce(0.5)
	ball.RemoveAfter(100)
	w.PublishTo(p, "shots", map[string]uint16{"n": g.last.gear.Shots})
}

func (g *brawl) tick(w *room.World) {
	if w.Ticks()%400 == 0 {
		g.round++
		w.SetLevel(g.maps[g.round%len(g.maps)])
		g.things.Clear()
		g.flag = nil
	}
	players, spawns := slices.Collect(w.Players()), w.Level().Spawns()
	someone := players[g.rng.IntN(len(players))]
	if g.flag == nil {
		g.flag = g.things.Add(w, "flag", level.Vec{})
	}
	if g.rng.IntN(50) == 0 {
		g.flag.Follow(someone, level.Vec{Y: 1})
		m := someone.Motion()
		m.Run = 4 + 4*g.rng.Float64()
		_ = w.SetMotion(someone, m)
		_ = w.SetColor(someone, "#123456")
	}
	if g.monsters = slices.DeleteFunc(g.monsters, (*room.Actor).Removed); len(g.monsters) < 8 && w.Ticks()%10 == 0 {
		at := physics.Feet(physics.Spawn(w.Level(), spawns[g.rng.IntN(len(spawns))]))
		if a, err := w.Spawn(room.ActorConfig{Kind: "imp", At: at, Solid: true, Flies: g.rng.IntN(3) == 0}); err == nil {
			g.monsters = append(g.monsters, a)
		}
	}
	for _, a := range g.monsters {
		if a.ID()%4 == 0 {
			g.crowd.Wander(w, a)
		} else {
			g.crowd.Chase(w, a, steer.Nearest(w, a))
		}
	}
	w.Publish("round", map[string]int{"n": g.round})
	w.SetLabel(fmt.Sprint("round ", g.round))
	g.things.Publish(w)
	g.history.Record(w)
}

// describe gives all that a game can find out. Its numbers are exact, since %v writes a float in full.
func (g *brawl) describe(r *room.Room) string {
	var b strings.Builder
	_ = r.Post(func(w *room.World) {
		fmt.Fprintln(&b, "tick", w.Ticks(), r.Label(), len(w.Level().Message()))
		for p := range w.Players() {
			s := g.scores[p]
			fmt.Fprintln(&b, p.ID(), p.Name(), p.Color(), p.Identity(), p.Ack(), p.Respawns(), p.Held(), p.State(), *room.Gear[brawlGear](p), *s.gear, s.hits)
		}
		for a := range w.Actors() {
			fmt.Fprintln(&b, a.ID(), a.Kind(), a.State())
		}
		for e := range g.things.All() {
			fmt.Fprintln(&b, e.ID(), e.Kind(), e.At(), e.Velocity(), e == g.flag, e.Carrier() != nil && w.Player(e.Carrier().ID()) == e.Carrier())
		}
		for sector, s := range w.Level().Map().Sectors {
			if s.Door != nil || s.Lift != nil {
				floor, ceil := w.Level().Heights(sector)
				fmt.Fprintln(&b, "sector", sector, floor, ceil)
			}
		}
		if g.last != nil {
			fmt.Fprintln(&b, "last", g.last.Name(), w.Player(g.last.ID()) == g.last.Player, *g.last.gear)
		}
	})
	return b.String()
}

// wildInput names the recent past, as a client does.
func wildInput(rng *rand.Rand, tick int) proto.Input {
	in := proto.Input{Keys: proto.Keys(rng.IntN(32)) | proto.Forward, Yaw: 2 * math.Pi * rng.Float64(), HasAmong: true, Among: uint16(tick - rng.IntN(10))}
	if rng.IntN(4) == 0 {
		in.Keys |= proto.Button
		in.Aim = &proto.Aim{Seen: []proto.Seen{{ID: rng.IntN(5), From: uint16(tick - 8), To: uint16(tick - 6), Frac: 0.5}}}
	}
	return in
}
