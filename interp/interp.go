// Package interp interpolates other players, actors and entities between snapshots.
//
// [Interpolate] and [Extrapolate] are pure functions of two samples and a time, for any client that knows
// when its snapshots arrived. [Timeline] builds on them and also chooses the time: push snapshots into it,
// and ask where to draw everyone now. For the local player, see package predict.
package interp

import (
	"math"

	"golang.org/x/exp/constraints"
)

// This file's JavaScript twin is transport/web/client/net/interp/interp.js.

// Time is a reading of any clock, in any unit: a time.Duration since the start,
// Unix milliseconds, or seconds as a float.
type Time interface {
	constraints.Integer | constraints.Float
}

// A Sample is a body's position and view angles, in radians, at one time.
type Sample[T Time] struct {
	At         T
	X, Y, Z    float64
	Yaw, Pitch float64
}

// Interpolate returns where the body was at time t. The result is a up to a.At, and b from b.At on. It is
// also b if the two times are equal or out of order, or if any time is NaN. Yaw turns the shorter way, and
// is not reduced to one turn.
func Interpolate[T Time](a, b Sample[T], t T) Sample[T] {
	if ordered := a.At < b.At && t < b.At; !ordered {
		return b
	}
	if t <= a.At {
		return a
	}
	f := float64(t-a.At) / float64(b.At-a.At)
	return Sample[T]{
		At:    t,
		X:     lerp(a.X, b.X, f),
		Y:     lerp(a.Y, b.Y, f),
		Z:     lerp(a.Z, b.Z, f),
		Yaw:   a.Yaw + Arc(a.Yaw, b.Yaw)*f,
		Pitch: lerp(a.Pitch, b.Pitch, f),
	}
}

// Extrapolate is like [Interpolate], but covers a missed snapshot. After b.At, the position continues in a
// straight line for at most one interval, b.At - a.At, and then stops. The angles remain those of b.
func Extrapolate[T Time](a, b Sample[T], t T) Sample[T] {
	if beyond := a.At < b.At && t > b.At; !beyond {
		return Interpolate(a, b, t)
	}
	f := min(float64(t-b.At)/float64(b.At-a.At), 1)
	return Sample[T]{t, b.X + (b.X-a.X)*f, b.Y + (b.Y-a.Y)*f, b.Z + (b.Z-a.Z)*f, b.Yaw, b.Pitch}
}

// Arc returns the shortest turn from one angle to another, within ±π.
func Arc[F constraints.Float](from, to F) F {
	d := float64(to - from)
	return F(d - 2*math.Pi*math.Floor(d/(2*math.Pi)+0.5))
}

// Smooth moves value toward target by 1 - exp(-rate × dt) of the distance, which gives the same curve at
// any frame rate. rate is per unit of dt. If rate × dt is not positive, Smooth returns value.
func Smooth[F constraints.Float](value, target, rate, dt F) F {
	if rate*dt > 0 {
		return F(lerp(float64(value), float64(target), 1-math.Exp(-float64(rate*dt))))
	}
	return value
}

// lerp clamps, because rounding alone could carry the sum past b.
func lerp(a, b, f float64) float64 { return max(min(a, b), min(a+(b-a)*f, max(a, b))) }
