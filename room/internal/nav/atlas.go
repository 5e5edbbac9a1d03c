package nav

import (
	"slices"

	"github.com/tinyfps/tinyfps/level"
)

// An Atlas has the graphs of one room. The zero value is ready for [Atlas.Follow]. Its
// exported fields are all that a saved room needs of it.
type Atlas struct {
	// Changes is what the game had done to the map when the atlas last looked.
	Changes []Change
	// Due is the tick at which it looks again.
	Due uint64
	// Allowance is how much a field's search may do beyond a short one. See [Atlas.Limit].
	Allowance int
	Pace      Pace

	live    *level.Level
	chart   *chart
	drawn   []Change // what the graphs go by
	graphs  []*Graph
	posed   *level.Level
	rest    *level.Level
	changed []box
}

// lookEvery is how many ticks an atlas may lag behind what a game locks and moves.
const lookEvery = 10

// Follow keeps the atlas to a room's level. Call it in a tick before any other method.
func (a *Atlas) Follow(l *level.Level, tick uint64) {
	fresh := l != a.live
	if fresh {
		if a.live != nil {
			a.Due, a.Allowance, a.Pace = 0, 0, Pace{}
		}
		a.live, a.chart = l, chartOf(l)
		a.rest = l.With(a.chart.rest)
	}
	a.Pace.tick(tick)
	if tick >= a.Due {
		a.Changes, a.Due = a.chart.changes(a.Changes[:0], l), tick+lookEvery
	}
	if !fresh && slices.Equal(a.Changes, a.drawn) {
		return
	}
	a.drawn, a.graphs, a.posed, a.changed = slices.Clone(a.Changes), nil, a.rest, nil
	if len(a.Changes) > 0 {
		a.posed = l.With(a.chart.pose(l, a.Changes))
	}
	for _, c := range a.Changes {
		a.changed = append(a.changed, a.chart.tags[c.tag(l)])
	}
}

// Graph returns the ways of a class. It is another graph whenever they may have changed.
func (a *Atlas) Graph(class Class) *Graph {
	for _, g := range a.graphs {
		if g.Class == class {
			return g
		}
	}
	g := &Graph{
		probe: probe{a.posed, class}, rest: probe{a.rest, class}, Live: a.live,
		chart: a.chart, pace: &a.Pace, table: a.chart.table(class, a.live.Pieces()),
		changed: a.changed, ownCells: map[int]*cell{}, ownHops: map[*post]*hops{},
	}
	a.graphs = append(slices.Delete(a.graphs, 0, max(len(a.graphs)+1-mostClasses, 0)), g)
	return g
}

// Limit returns that for a field which is to cover the map. So that a room does not stall on new
// ground, it starts low and rises with each call of [Atlas.Extend].
func (a *Atlas) Limit() int { return ShortSearch + a.Allowance }

// Extend raises the limit after a search has been cut, and reports whether it could.
func (a *Atlas) Extend() bool {
	if a.Limit() >= LongSearch {
		return false
	}
	a.Allowance += ShortSearch
	return true
}
