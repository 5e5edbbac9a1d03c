// Package chaos plays at random on generated maps, for the tests of movement in
// both languages.
package chaos

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/proto"
)

const (
	side    = 6 // cells
	players = 4
	tag     = "moved"
)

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

// New returns the game that a seed stands for.
func New(seed uint64) *Game {
	g := &Game{rng: rand.New(rand.NewPCG(seed, 15)), Solid: seed%2 == 1}
	origin := [...]float64{0, -40, 30000}[seed%3]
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

// Tick takes one step for each player.
func (g *Game) Tick() []Step {
	r, l := g.rng, g.Level
	g.movers.SetTick(l, float64(g.players[0].To.Tick))
	if g.Moved = r.IntN(100) == 0; g.Moved {
		// Neither can fail: every map has the tag.
		if floor := below(r, 3); r.IntN(3) > 0 {
			_ = g.movers.Move(l, tag, floor, floor+below(r, float64(r.IntN(3))*2), 0.5+below(r, below(r, 19)))
		} else {
			_ = g.movers.Lock(l, tag, r.IntN(2) == 0)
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
	upTo := func(most float64) float64 { return float64(float32(below(r, most))) }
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

// below returns a random number from 0 up to limit. The conversion rounds the product,
// which keeps arm64 and GOAMD64=v3 from fusing it with a sum: a seed must stand for the
// same game everywhere.
func below(r *rand.Rand, limit float64) float64 { return float64(limit * r.Float64()) }

// generate makes a crooked grid of small polygons, with holes.
// The cells on its diagonal are plain, to arrive in.
func generate(r *rand.Rand, origin float64) (m level.Map) {
	size := 2.5 + below(r, 2)
	near := func(line int) float64 { return origin + float64(size*(float64(line)+below(r, 0.45))) }
	var corners [side + 1][side + 1][2]float64
	for x := range corners {
		for z := range corners[x] {
			corners[x][z] = [2]float64{near(x), near(z)}
		}
	}
	for i := range side {
		a, b := corners[i][i], corners[i+1][i+1]
		m.Spawns = append(m.Spawns, level.Spawn{X: (a[0] + b[0]) / 2, Z: (a[1] + b[1]) / 2, Yaw: float64(i)})
	}
	for x := range side {
		for z := range side {
			quad := [][2]float64{corners[x][z], corners[x+1][z], corners[x+1][z+1], corners[x][z+1]}
			switch {
			case x == z:
				m.Sectors = append(m.Sectors, level.Sector{Pts: quad, Floor: 0.25 * float64(r.IntN(3)), Ceil: 6})
			case x == 0 && z == 1:
				m.Sectors = append(m.Sectors, level.Sector{Pts: quad, Ceil: 5, Tag: tag})
			case r.IntN(4) == 0: // one with a notch, which is not convex
				middle := [2]float64{(quad[0][0] + quad[2][0]) / 2, (quad[0][1] + quad[2][1]) / 2}
				middle[0] -= size / 8
				m.Sectors = furnish(m.Sectors, r, m.Spawns, append(quad[:4:4], middle))
				m.Sectors = furnish(m.Sectors, r, m.Spawns, [][2]float64{quad[3], quad[0], middle})
			case r.IntN(2) == 0:
				m.Sectors = furnish(m.Sectors, r, m.Spawns, quad)
			default:
				m.Sectors = furnish(m.Sectors, r, m.Spawns, quad[:3])
				m.Sectors = furnish(m.Sectors, r, m.Spawns, [][2]float64{quad[2], quad[3], quad[0]})
			}
		}
	}
	return m
}

// furnish adds a sector of some kind, or leaves a hole.
func furnish(sectors []level.Sector, r *rand.Rand, spawns []level.Spawn, pts [][2]float64) []level.Sector {
	s := level.Sector{Pts: slices.Clone(pts), Floor: below(r, below(r, 1.5))}
	s.Ceil = s.Floor + 1.5 + below(r, 4)
	if r.IntN(8) == 0 {
		s.Tag = tag
	}
	switch to := &spawns[r.IntN(len(spawns))]; r.IntN(24) {
	case 0, 1, 2:
		return sectors
	case 3, 4, 5:
		s.Door = &level.Door{Speed: 1 + below(r, 10), Wait: 0.5 + r.Float64()}
	case 6, 7, 8, 9:
		s.Lift = &level.Lift{To: s.Ceil - below(r, 7), Speed: 1 + below(r, 10), Wait: 0.5}
	case 10:
		s.Pad = &level.Vec{X: below(r, 20) - 10, Y: below(r, 15), Z: below(r, 20) - 10}
	case 11:
		s.Teleport = to
	case 12:
		s.Marks = []level.Mark{{From: pts[0], To: pts[1], Teleport: to}}
	case 13, 14:
		s.Marks = []level.Mark{{From: pts[1], To: pts[2], Block: true}}
	}
	return append(sectors, s)
}
