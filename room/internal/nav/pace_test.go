package nav

import (
	"math"
	"testing"

	"github.com/matryer/is"
	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/proto"
)

// terraces returns a map of many pieces, whose uneven floors leave most links to the physics.
func terraces(t *testing.T) *level.Level {
	const side = 20
	m := level.Map{Spawns: []level.Spawn{{X: 1, Z: 1}}}
	for i := range side * side {
		x, z := float64(i%side*2), float64(i/side*2)
		m.Sectors = append(m.Sectors, level.Sector{Pts: [][2]float64{{x, z}, {x + 2, z}, {x + 2, z + 2}, {x, z + 2}}, Floor: 0.4 * float64(i*i%7%3), Ceil: 6})
	}
	l, err := level.Compile(m)
	is.New(t).NoErr(err)
	return l
}

var nearCorner, farCorner = level.Vec{X: 1, Z: 1}, level.Vec{X: 39, Z: 39}

// debts calls a search in each tick that allows one, until it is done, and returns what each left to pay.
func debts(l *level.Level, search func(g *Graph) (done bool)) (spent []int) {
	var a Atlas
	for tick, done := uint64(0), false; !done; tick++ {
		a.Follow(l, tick)
		if g := a.Graph(ClassOf(proto.Shape{}, l.Motion(), false)); !g.Busy() {
			done, spent = search(g), append(spent, a.Pace.Spent)
		}
	}
	return spent
}

func TestNewGroundIsBrokenAtTheSamePaceWhateverOtherRoomsKnow(t *testing.T) {
	outside := level.Vec{X: 50, Z: 50} // so that the search covers the map
	route := func(g *Graph) bool {
		way, _, paused := g.Route(nil, Query{From: nearCorner, To: outside, Limit: LongSearch, Paced: true, Leaps: true})
		is.New(t).True(paused || way[len(way)-1].Distance(Flat(farCorner)) < 2)
		return !paused
	}
	var f Field
	field := func(g *Graph) bool {
		f.Fill(g, g.Goal(farCorner), f.steps)
		f.Grow(math.MaxInt)
		return f.whole
	}
	for name, search := range map[string]func(*Graph) bool{"route": route, "field": field} {
		t.Run(name, func(t *testing.T) {
			is, l := is.New(t), terraces(t)
			f = Field{}
			first := debts(l, search)
			f = Field{}
			is.Equal(debts(l, search), first)
			is.True(len(first) > 3) // It takes several ticks,
			for _, spent := range first {
				is.True(spent < 3*TickEffort) // each with a share of new ground, and the looks at the old.
			}
		})
	}
}

func TestAFieldIsMadeAgainFromItsPlaceAndItsSteps(t *testing.T) {
	is, l := is.New(t), terraces(t)
	var grown, again Field
	steps, ticks := 0, 0
	debts(l, func(g *Graph) bool {
		grown.Fill(g, g.Goal(farCorner), steps)
		steps, ticks = grown.Grow(math.MaxInt), ticks+1
		return ticks == 3
	})
	is.True(!grown.whole)
	debts(terraces(t), func(g *Graph) bool {
		again.Fill(g, g.Goal(farCorner), steps)
		is.Equal(g.Effort(), 0) // It is not paid for twice.
		return true
	})
	is.Equal(again.leads, grown.leads)
	from := grown.graph.Goal(level.Vec{X: 35, Z: 37})
	is.True(len(grown.Route(nil, from, 12)) > 0)
	is.Equal(again.Route(nil, from, 12), grown.Route(nil, from, 12))
}
