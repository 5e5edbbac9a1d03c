package sight

import (
	"math"

	"github.com/tinyfps/tinyfps/level"
)

// This file fills in a [chart].

// chartNext lets a terrain use one more piece of its chart, and returns the work of filling that in. It is the same
// if another room has already done it, so that no room's answers depend on another's.
func (w *sweep) chartNext(t *terrain) int {
	c, piece := t.chart, t.charted
	c.filling.Lock()
	defer c.filling.Unlock()
	if c.work[piece] == 0 {
		edges := t.PieceEdges(piece)
		w.begin(t, point{edges[0].AX, edges[0].AZ}, nil)
		for i := range edges {
			if e := &edges[i]; e.Beyond >= 0 {
				w.lookThrough(e, 1<<(i%edgeBits))
			}
		}
		c.work[piece] = len(edges) + w.work
	}
	t.charted++
	return c.work[piece]
}

// lookThrough charts a portal toward each district that its lines can lead to.
func (w *sweep) lookThrough(e *level.Edge, bit edgeSet) {
	c := w.terrain.chart
	along := math.Atan2(e.BZ-e.AZ, e.BX-e.AX)
	for i := range sweepBeams / 2 {
		w.turnTo(along - math.Pi*float64(2*i+1)/sweepBeams)
		rightS, rightT := w.measure(point{e.AX, e.AZ})
		leftS, leftT := w.measure(point{e.BX, e.BZ})
		k := w.steepest
		w.stack = append(w.stack[:0], // the steepest lines through each end
			point{rightT - k*rightS, k}, point{rightT + k*rightS, -k}, point{leftT + k*leftS, -k}, point{leftT - k*leftS, k})
		w.cross(e, 0, w.stack, everyHeight)
		if !w.flood() {
			for district := range districts {
				*c.at(uint8(district), e.Piece) |= bit
			}
			return
		}
		for j := range w.passages {
			*c.at(districtOf(w.terrain.Level, w.passages[j].portal.Beyond), e.Piece) |= bit
		}
	}
}
