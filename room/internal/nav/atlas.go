package nav

import (
	"hash/crc32"
	"slices"

	"github.com/tinyfps/tinyfps/level"
)

// An Atlas has the graphs of one room. The zero value is ready for [Atlas.Follow].
type Atlas struct {
	// Changes is what the game had done to the map when the atlas last looked.
	Changes []Change
	// Due is the tick at which it looks again.
	Due uint64
	// Edition counts the times that the ways have changed.
	Edition int
	Pace    Pace

	live *level.Level
	// checksum is that of its map, by which a restored atlas can tell that the map has been edited.
	checksum uint32

	sheets `save:"-"`
}

// sheets are what an atlas can make again.
type sheets struct {
	chart   *chart
	drawn   []Change // what the graphs go by
	seen    []Change // scratch space
	graphs  []*Graph
	posed   *level.Level
	rest    *level.Level
	changed []box
}

// lookEvery is how many ticks an atlas may lag behind what a game locks and moves.
const lookEvery = 10

// Follow keeps the atlas to a room's level. Call it in a tick before any other method.
func (a *Atlas) Follow(l *level.Level, tick uint64) {
	fresh := l != a.live || a.chart == nil
	if fresh {
		checksum := crc32.ChecksumIEEE(l.Message())
		if a.live != nil && (l != a.live || checksum != a.checksum) {
			a.Due, a.Edition, a.Pace = 0, a.Edition+1, Pace{}
		}
		a.live, a.checksum, a.chart = l, checksum, chartOf(l)
		a.rest = l.With(a.chart.rest)
	}
	a.Pace.tick(tick)
	if tick >= a.Due {
		a.look(tick)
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

// look notes what the game has changed.
func (a *Atlas) look(tick uint64) {
	if a.seen, a.Due = a.chart.changes(a.seen[:0], a.live), tick+lookEvery; slices.Equal(a.seen, a.Changes) {
		return
	}
	a.Changes, a.Edition = slices.Clone(a.seen), a.Edition+1
	for i := range a.Pace.Known {
		a.Pace.Known[i].Own = nil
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
		probe: probe{Level: a.posed, Class: class}, rest: probe{Level: a.rest, Class: class}, Live: a.live,
		chart: a.chart, pace: &a.Pace, table: a.chart.table(class, a.live.Pieces()),
		changed: a.changed, ownCells: map[int]*cell{}, ownHops: map[*post]*hops{},
	}
	a.graphs = append(slices.Delete(a.graphs, 0, max(len(a.graphs)+1-mostClasses, 0)), g)
	return g
}
