package mesh

import (
	"errors"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/matryer/is"
)

func ring(points ...Point) (lines []Line) {
	for i, p := range points {
		lines = append(lines, Line{p, points[(i+1)%len(points)]})
	}
	return lines
}

// twiceArea also checks that every piece is closed and convex.
func twiceArea(is *is.I, r Region) (total int64) {
	for _, piece := range r.Pieces {
		var area int64
		for i, e := range piece {
			next := piece[(i+1)%len(piece)]
			is.Equal(e.To, next.From)
			is.True(turn(e.From, e.To, next.To) >= 0)
			area += e.From[0]*e.To[1] - e.From[1]*e.To[0]
		}
		is.True(area > 0)
		total += area
	}
	return total
}

func TestRoomWithAPillarAndAFence(t *testing.T) {
	is := is.New(t)
	lines := ring(Point{0, 0}, Point{10, 0}, Point{10, 10}, Point{0, 10})
	lines = append(lines, ring(Point{2, 2}, Point{2, 4}, Point{4, 4}, Point{4, 2})...)
	lines = append(lines, ring(Point{7, 0}, Point{7, 5})...)
	regions, err := Divide(lines, Options{})
	is.NoErr(err)
	is.Equal(len(regions), 3)
	is.Equal([]int{regions[0].Winding, regions[1].Winding, regions[2].Winding}, []int{0, 1, 0})
	is.Equal(twiceArea(is, regions[1]), int64(2*96))
	is.Equal(twiceArea(is, regions[2]), int64(2*4))
	is.Equal(len(regions[2].Pieces), 1)
}

func TestCrossingIsFound(t *testing.T) {
	is := is.New(t)
	_, err := Divide(ring(Point{0, 0}, Point{10, 10}, Point{10, 0}, Point{0, 10}), Options{})
	crossing, ok := errors.AsType[*Crossing](err)
	is.True(ok)
	is.Equal(crossing.At, Point{5, 5})
}

// Scribbles on a small grid are full of shared points, overlaps and crossings.
func TestScribblesAreTiled(t *testing.T) {
	is, r := is.New(t), rand.New(rand.NewPCG(1, 2))
	for range 300 {
		var points []Point
		var drawn int64
		length := 0.0
		for range 3 + r.IntN(20) {
			points = append(points, Point{r.Int64N(8) * 1e5, r.Int64N(8) * 1e5})
		}
		lines := ring(points...)
		for _, l := range lines {
			drawn += l[0][0]*l[1][1] - l[0][1]*l[1][0]
			length += l[0].Distance(l[1])
		}
		regions, err := Divide(lines, Options{Snap: 8, MayCross: true})
		is.NoErr(err)
		var wound int64
		for _, region := range regions {
			wound += int64(region.Winding) * twiceArea(is, region)
		}
		is.True(math.Abs(float64(wound-drawn)) <= 2*8*length) // no line has moved further than it may snap
	}
}

func TestWorkIsBounded(t *testing.T) {
	var lines []Line
	for i := range int64(1000) {
		lines = append(lines, Line{{i * 100, -1}, {i * 100, 1e5}}, Line{{-1, i * 100}, {1e5, i * 100}})
	}
	_, err := Divide(lines, Options{MayCross: true})
	is.New(t).Equal(err, ErrTangled)
}
