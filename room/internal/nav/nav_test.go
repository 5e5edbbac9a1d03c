package nav

import (
	"runtime"
	"sync"
	"testing"
	"weak"

	"github.com/matryer/is"
	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/proto"
)

func load(t *testing.T) *level.Level {
	l, err := level.Load("../../../level/testdata/heights.json")
	is.New(t).NoErr(err)
	return l
}

// tour returns the routes from the first spawn to the middle of each piece, as a new room finds them.
func tour(l *level.Level) (g *Graph, routes [][]Waypoint, work int) {
	var a Atlas
	a.Follow(l.With(new(level.Movers)), 0)
	g = a.Graph(ClassOf(proto.Shape{}, l.Motion(), false))
	spawn := l.Spawns()[0]
	for piece := range l.Pieces() {
		centre, _ := Measure(l, piece)
		q := Query{From: level.Vec{X: spawn.X, Y: l.Stand(spawn).Floor, Z: spawn.Z}, To: g.Goal(centre.At(0)), Limit: ShortSearch, Leaps: true}
		route, w, _ := g.Route(nil, q)
		routes, work = append(routes, route), work+w
	}
	return g, routes, work
}

func TestRoomsShareAMapsGraphAndGetTheSameAnswers(t *testing.T) {
	is, relaxed := is.New(t), is.NewRelaxed(t)
	_, want, wantWork := tour(load(t))
	shared := load(t)
	var graphs [4]*Graph
	var rooms sync.WaitGroup
	for i := range graphs {
		rooms.Go(func() {
			g, routes, work := tour(shared)
			graphs[i] = g
			relaxed.Equal(routes, want)
			relaxed.Equal(work, wantWork)
		})
	}
	rooms.Wait()
	for _, g := range graphs {
		is.True(g.table == graphs[0].table)
		is.Equal(len(g.ownCells)+len(g.ownHops), 0)
	}
}

func TestAChartIsFreedWithItsMap(t *testing.T) {
	freed := make(chan struct{})
	l := load(t)
	g, _, _ := tour(l)
	runtime.AddCleanup(g.chart, func(freed chan struct{}) { close(freed) }, freed)
	kept := weak.Make(g.chart)
	runtime.GC()
	is.New(t).True(kept.Value() == chartOf(l)) // while the map lives, with no room
	// Cleanups run when they will, so this waits for one. A chart that is kept ends in the test's timeout.
	for {
		select {
		case <-freed:
			return
		default:
			runtime.GC()
		}
	}
}
