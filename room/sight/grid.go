package sight

import (
	"iter"
	"math"
)

const gridSide = 32

// A grid lists, for each of its squares, the pieces of a level whose boxes meet it.
type grid struct {
	box
	boxes   []box     // by piece
	squares [][]int32 // row by row
}

func newGrid(boxes []box) *grid {
	g := &grid{noBox, boxes, make([][]int32, gridSide*gridSide)}
	for _, b := range boxes {
		g.box = g.with(b.low).with(b.high)
	}
	for piece, b := range boxes {
		for square := range g.under(b) {
			g.squares[square] = append(g.squares[square], int32(piece))
		}
	}
	return g
}

// under yields the squares that a box meets.
func (g *grid) under(b box) iter.Seq[int] {
	line := func(v, low, high float64) int {
		return int(max(0, min(math.Floor((v-low)/(high-low)*gridSide), gridSide-1)))
	}
	return func(yield func(int) bool) {
		left, right := line(b.low.x, g.low.x, g.high.x), line(b.high.x, g.low.x, g.high.x)
		for row, last := line(b.low.z, g.low.z, g.high.z), line(b.high.z, g.low.z, g.high.z); row <= last; row++ {
			for column := left; column <= right; column++ {
				if !yield(row*gridSide + column) {
					return
				}
			}
		}
	}
}

// near yields the pieces whose boxes meet a box, some of them more than once.
func (g *grid) near(b box) iter.Seq[int] {
	return func(yield func(int) bool) {
		for square := range g.under(b) {
			for _, piece := range g.squares[square] {
				if g.boxes[piece].meets(b) && !yield(int(piece)) {
					return
				}
			}
		}
	}
}
