// Package interp says where to draw other players between snapshots.
//
// [Interpolate] and [Extrapolate] are pure functions of two samples and a time,
// for any client that knows when its snapshots arrived. [Timeline] is built on
// them and also chooses the time: give it snapshots, and ask where everyone is
// now. For the local player, see package predict.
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

// A Sample is a body's place and look angles, in radians, at one time.
type Sample[T Time] struct {
	At         T
	X, Y, Z    float64
	Yaw, Pitch float64
}

// Interpolate returns where the body was at time t. The position never leaves
// the pair: up to a.At the result is a, and from b.At on it is b. It is also b
// when the two times are equal or out of order, or any time is NaN. Yaw goes
// the short way round, and is not reduced to one turn.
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

// Extrapolate is [Interpolate] with a guess for a missed snapshot. Past b the
// position carries on in a straight line for at most one interval, b.At - a.At,
// and then holds. The angles stay those of b.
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

// Smooth moves value toward target by 1 - exp(-rate × dt) of the way, which
// traces the same curve at any frame rate. Rate is per unit of dt. Unless their
// product is positive, value is returned as it is.
func Smooth[F constraints.Float](value, target, rate, dt F) F {
	if rate*dt > 0 {
		return F(lerp(float64(value), float64(target), 1-math.Exp(-float64(rate*dt))))
	}
	return value
}

// lerp clamps, because rounding alone could carry the sum past b.
func lerp(a, b, f float64) float64 { return max(min(a, b), min(a+(b-a)*f, max(a, b))) }
