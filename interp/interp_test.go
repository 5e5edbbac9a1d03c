package interp_test

import (
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/matryer/is"

	"github.com/tinyfps/tinyfps/interp"
)

type sample = interp.Sample[float64]

func near(a, b, within float64) bool { return math.Abs(a-b) <= within }

func TestInterpolateStaysInsideThePair(t *testing.T) {
	is := is.New(t)
	rng := rand.New(rand.NewPCG(1, 1))
	number := func() float64 { return rng.NormFloat64() * math.Pow(10, float64(rng.IntN(12)-6)) }
	inside := func(v, a, b float64) bool { return min(a, b) <= v && v <= max(a, b) }
	for range 20000 {
		a := sample{number(), number(), number(), number(), number(), number()}
		b := sample{number(), number(), number(), number(), number(), number()}
		for _, at := range []float64{number(), math.Nextafter(b.At, a.At), (a.At + b.At) / 2, math.Inf(1), math.Inf(-1), math.NaN()} {
			got := interp.Interpolate(a, b, at)
			is.True(inside(got.X, a.X, b.X) && inside(got.Y, a.Y, b.Y) && inside(got.Z, a.Z, b.Z) && inside(got.Pitch, a.Pitch, b.Pitch))
			guess := interp.Extrapolate(a, b, at)
			is.True(inside(guess.X, a.X, b.X+(b.X-a.X))) // at most one interval on
		}
	}
}

func TestOddTimesGiveTheNewerSample(t *testing.T) {
	is := is.New(t)
	b := sample{At: 5, X: 2}
	for _, times := range [][2]float64{{5, 4}, {5, 5}, {5, 6}, {9, 7}, {math.NaN(), 4}, {1, math.NaN()}} {
		a := sample{At: times[0], X: 1}
		is.Equal(interp.Interpolate(a, b, times[1]), b)
		is.Equal(interp.Extrapolate(a, b, times[1]), b)
	}
}

func TestAnyClockWillDo(t *testing.T) {
	is := is.New(t)
	is.Equal(interp.Interpolate(interp.Sample[time.Duration]{}, interp.Sample[time.Duration]{At: time.Second, X: 4}, time.Second/4).X, 1.0)
	a, b := interp.Sample[uint64]{At: 1 << 62}, interp.Sample[uint64]{At: 1<<62 + 4, X: 4}
	is.Equal(interp.Interpolate(a, b, 1<<62+1).X, 1.0) // no precision is lost
	is.Equal(interp.Extrapolate(a, b, 3).X, 0.0)       // nor does an unsigned time wrap
}

func TestAnglesGoTheShortWay(t *testing.T) {
	is := is.New(t)
	is.True(near(interp.Interpolate(sample{Yaw: 0.1}, sample{At: 4, Yaw: 2*math.Pi - 0.3}, 1).Yaw, 0, 1e-12))
	rng := rand.New(rand.NewPCG(2, 2))
	for range 1000 {
		from, to := 50*rng.NormFloat64(), 50*rng.NormFloat64()
		arc := interp.Arc(from, to)
		is.True(math.Abs(arc) <= math.Pi && near(math.Sin(from+arc), math.Sin(to), 1e-9) && near(math.Cos(from+arc), math.Cos(to), 1e-9))
	}
}

func TestSmoothIgnoresTheFrameRate(t *testing.T) {
	is := is.New(t)
	for _, fps := range []int{30, 240} {
		v := 0.0
		for range fps {
			v = interp.Smooth(v, 1, 3, 1/float64(fps))
		}
		is.True(near(v, 1-math.Exp(-3), 1e-12))
	}
	is.Equal(interp.Smooth[float32](1, 2, 3, -1), float32(1))
	is.Equal(interp.Smooth(1, 2, 3, math.NaN()), 1.0)
}

func TestPureFunctionsDoNotAllocate(t *testing.T) {
	a, b := sample{}, sample{At: 1, X: 1, Yaw: 6}
	is.New(t).Equal(testing.AllocsPerRun(10, func() {
		a.X = interp.Smooth(interp.Interpolate(a, b, 0.5).X, interp.Extrapolate(a, b, 1.5).X, 1, 1)
	}), 0.0)
}
