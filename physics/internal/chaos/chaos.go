// Package chaos plays at random on generated maps, for the tests of movement in
// both languages.
package chaos

import (
	"math"
	"math/rand/v2"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/level/leveltest"
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/proto"
)

const players = 4

// A Game is a few players who are pushed about among movers.
type Game struct {
	Level *level.Level // with its movers
	// Solid says that the players are.
	Solid bool
	// Moved says that the last tick began with the game moving or locking a sector.
	Moved bool
	// Before is the state of the movers ahead of the last tick's steps.
	Before []byte

	movers  level.Movers
	rng     *rand.Rand
	players [players]Step
}

// A Step is one player's Move.
type Step struct {
	From, To physics.State
	Input    proto.Input
	Others   []proto.Body
	physics.Outcome
}

// New returns the game that a seed stands for, on a map that is flat or else has slopes
// and slabs.
func New(seed uint64, shaped bool) *Game {
	g := &Game{rng: rand.New(rand.NewPCG(seed, 15)), Solid: seed%2 == 1}
	origin := [...]float64{0, -40, 30000}[seed%3]
	generate := leveltest.Flat
	if shaped {
		generate = leveltest.Shaped
	}
	l, err := level.Compile(generate(g.rng, origin))
	if err != nil {
		panic(err)
	}
	g.Level = l.With(&g.movers)
	for i := range g.players {
		g.players[i].To = physics.State{Body: physics.Spawn(l, l.Spawns()[i%len(l.Spawns())]), Motion: l.Motion()}
	}
	return g
}

// Reshape gives a player another shape. It must have room for it.
func (g *Game) Reshape(player int, shape proto.Shape) { g.players[player].To.Shape = shape }

// Tick takes one step for each player.
func (g *Game) Tick() []Step {
	r, l := g.rng, g.Level
	g.movers.SetTick(l, float64(g.players[0].To.Tick))
	if g.Moved = r.IntN(100) == 0; g.Moved {
		// Neither can fail: every map has the tag.
		if floor := leveltest.Below(r, 3); r.IntN(3) > 0 {
			_ = g.movers.Move(l, leveltest.Tag, floor, floor+leveltest.Below(r, float64(r.IntN(3))*2), 0.5+leveltest.Below(r, leveltest.Below(r, 19)))
		} else {
			_ = g.movers.Lock(l, leveltest.Tag, r.IntN(2) == 0)
		}
	}
	g.Before = g.movers.Append(l, g.Before[:0])
	for i := range g.players {
		p := &g.players[i]
		p.From, p.Others = p.To, nil
		g.disturb(p)
		for j := range g.players {
			if g.Solid && j != i {
				p.Others = append(p.Others, g.players[j].To.Body)
			}
		}
		p.To, p.Outcome = physics.Move(l, p.From, p.Input, p.Others)
		physics.Operate(l, &g.movers, p.To)
	}
	return g.players[:]
}

// disturb now and then changes a player's keys or motion, or pushes it.
func (g *Game) disturb(p *Step) {
	r := g.rng
	upTo := func(most float64) float64 { return float64(float32(leveltest.Below(r, most))) }
	if r.IntN(25) == 0 {
		p.Input = proto.Input{Keys: proto.Keys(r.IntN(64)), Yaw: upTo(2 * math.Pi), Pitch: upTo(1)}.Rounded()
	}
	if r.IntN(150) == 0 {
		p.From.VX, p.From.VY, p.From.VZ = upTo(128)-64, upTo(32)-16, upTo(128)-64
	}
	if r.IntN(300) == 0 {
		p.From.Motion = level.Motion{
			Run: upTo(12), Sprint: upTo(60), Jump: upTo(12), Gravity: upTo(40), Step: upTo(1.2), Friction: upTo(12), Drag: upTo(3),
		}
	}
}
