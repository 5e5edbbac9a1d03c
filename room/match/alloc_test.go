package match

import (
	"testing"

	"github.com/matryer/is"
	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/room/bot"
	"github.com/tinyfps/tinyfps/room/entity"
	"github.com/tinyfps/tinyfps/room/rewind"
	"github.com/tinyfps/tinyfps/room/sight"
	"github.com/tinyfps/tinyfps/room/steer"
)

// discard is a connection that keeps no frames.
type discard struct{}

func (discard) Send(room.Frame)    {}
func (discard) Close(proto.Reason) {}

// A busyGame uses every optional package in each tick, but its scores and entities never change.
type busyGame struct {
	*Match[*gunner]
	crowd   steer.Crowd
	things  entity.Set
	history rewind.History
	pickup  entity.Pickup
	rocket  *entity.Entity
	hits    int
}

type gunner struct {
	Member
	aim bot.Aim[*room.Actor]
}

func (g *busyGame) start(w *room.World) {
	for i := range 8 {
		if _, err := w.Spawn(room.ActorConfig{Kind: "imp", At: level.Vec{X: 3 + 2*float64(i), Z: 10}, Solid: true}); err != nil {
			panic(err)
		}
	}
	g.pickup = entity.Pickup{Kind: "boots", At: level.Vec{X: 2, Z: 2}}
	g.rocket = g.things.Add(w, "rocket", level.Vec{})
	g.rocket.Fly(level.Vec{X: 2, Y: 5, Z: 10}, level.Vec{X: 0.01}, 0)
	g.things.Add(w, "crate", level.Vec{}).Throw(level.Vec{X: 9, Y: 2, Z: 3}, level.Vec{X: 1})
}

func (g *busyGame) tick(w *room.World) {
	for a := range w.Actors() {
		g.crowd.Chase(w, a, steer.Nearest(w, a))
	}
	for p := range g.Players() {
		room.Gear[gear](p.Player).Ammo = fullAmmo
	}
	g.rocket.Impact(func(p *room.Player) bool { return g.Of(p).Alive() })
	g.things.Offer(w, &g.pickup, second, func(*room.Player) bool { return false })
	g.things.Publish(w)
	g.history.Record(w)
}

func (g *busyGame) shoot(w *room.World, p *room.Player) {
	aim := proto.Aim{Yaw: p.Body().Yaw, Pitch: p.Body().Pitch}
	if shot, err := g.history.Shoot(w, p, aim, nil); err == nil && shot.Actor != nil {
		g.hits++
	}
}

func (g *busyGame) steer(w *room.World, p *room.Player) bot.Order {
	aim := &g.Of(p).aim
	aim.Watch(w, p, bot.Skill{}, w.Actors(), func(a *room.Actor) float64 { return float64((a.ID() + p.ID()) % 2) })
	look, fires := aim.Shoot(w, p, bot.Skill{}, true)
	order := bot.Order{Look: look, Goto: aim.LastSeen(w)}
	if fires {
		order.Hold = fire
		g.shoot(w, p)
	}
	return order
}

func TestASteadyTickOfAWholeGameDoesNotAllocate(t *testing.T) {
	is, m, g := is.New(t), yard(t, "yard", ""), new(busyGame)
	g.Match = New(Config[*gunner]{Teams: redAndBlue, Seed: 1, Start: g.start, Label: func() string { return "The yard" }})
	filter := &sight.Filter{Allies: g.Allies}
	hooks := room.Compose(g.Hooks(), room.Hooks{Tick: g.tick, Visible: filter.Visible})
	r, err := room.New(room.Config{Level: m.Level, Rules: rules, Hooks: bot.Fill(hooks, bot.Config{Count: 5, Steer: g.steer, Seed: 1})})
	is.NoErr(err)
	person, err := r.Connect(discard{}, room.PeerInfo{})
	is.NoErr(err)
	person.Receive(room.Frame{Data: proto.Join{Version: proto.Version}.Append(nil), Text: true})

	var in proto.Input
	var frame []byte
	oneSnapshot := func() {
		for range 2 {
			in.Seq++
			frame = in.Append(frame[:0])
			person.Receive(room.Frame{Data: frame})
			r.Tick()
		}
	}
	for range 300 { // Buffers and caches fill.
		oneSnapshot()
	}
	g.hits = 0
	is.Equal(testing.AllocsPerRun(300, oneSnapshot), 0.0)
	is.True(g.hits > 10)
}
