package sight

import (
	"runtime"
	"sync"
	"weak"

	"github.com/tinyfps/tinyfps/level"
)

// A map's pieces are shared among so many districts, however many they are, so that its chart grows no faster than it does.
const districts = 256

// districtOf gives pieces with near numbers the same district, since they mostly lie together.
func districtOf(l *level.Level, piece int) uint8 { return uint8(piece * districts / l.Pieces()) }

// An edgeSet holds some of a piece's edges. Those whose indexes are edgeBits apart share a bit.
type edgeSet uint8

const (
	edgeBits          = 8
	everyEdge edgeSet = 1<<edgeBits - 1
)

// A chart is a map's potentially visible sets: where the lines through each portal can lead, with every door open.
// A beam passes no portal that cannot lead to its target. All the rooms on a map share one, and fill it in
// a piece at a time. It holds no pointer into the level, so that the two can be collected.
type chart struct {
	// toward has the edges of each piece by which a line can get to each district. A beam has
	// one target and visits many pieces, so it is in order of district.
	toward []edgeSet
	pieces int

	filling sync.Mutex
	work    []int // that each piece took, or 0 until it is filled in
}

func (c *chart) at(district uint8, piece int) *edgeSet {
	return &c.toward[int(district)*c.pieces+piece]
}

// charts has the chart of each map, by a weak pointer to its first edge.
var charts sync.Map

func chartOf(l *level.Level) *chart {
	first := &l.Edges()[0]
	key := weak.Make(first)
	c, known := charts.Load(key)
	if !known {
		blank := &chart{toward: make([]edgeSet, districts*l.Pieces()), pieces: l.Pieces(), work: make([]int, l.Pieces())}
		if c, known = charts.LoadOrStore(key, blank); !known {
			runtime.AddCleanup(first, func(key weak.Pointer[level.Edge]) { charts.Delete(key) }, key)
		}
	}
	return c.(*chart)
}
