package compile

import (
	"strconv"

	"github.com/tinyfps/tinyfps/level/internal/geom"
)

// This file tells, before a sector is cut up, that its pieces would not fit in a message.
// Cutting takes a hundred times the memory of the corners.

// fewCorners is a number of corners that are not worth weighing first.
const fewCorners = 1000

// leastPiece is what a piece takes in a message apart from its corners, at the least.
const leastPiece = len(`{"pts":[],"floor":0,"ceil":1,"ft":0,"wt":0,"ct":0},`)

// leastBytes returns a lower bound on what a sector with tidy polygons takes in a message.
// A corner that juts into it ends a cut, and so is in two pieces. A cut has two ends, and
// makes one more piece unless it is the first to reach a hole.
func leastBytes(outlines, holes []geom.Polygon) (n int) {
	corners := geom.CountCorners(outlines) + geom.CountCorners(holes)
	if corners <= fewCorners {
		return 0
	}
	// Where polygons touch, a corner may need no cut, or be in no piece.
	uses := map[[2]float64]int{}
	if len(outlines)+len(holes) > 1 {
		for _, polygons := range [][]geom.Polygon{outlines, holes} {
			for _, pts := range polygons {
				for _, p := range pts {
					uses[p]++
				}
			}
		}
	}
	jutting := 0
	var text []byte
	weigh := func(polygons []geom.Polygon, inward float64) {
		for _, pts := range polygons {
			for j, p := range pts {
				if uses[p] > 1 {
					continue
				}
				text = strconv.AppendFloat(strconv.AppendFloat(text[:0], p[0]+0, 'g', -1, 64), p[1]+0, 'g', -1, 64)
				size := len(text) + len("[,]")
				if n += size; bend(pts, j)*inward > inLine {
					n, jutting = n+size, jutting+1
				}
			}
		}
	}
	weigh(outlines, -1)
	weigh(holes, 1)
	return n + max(0, jutting/2-len(holes))*leastPiece
}
