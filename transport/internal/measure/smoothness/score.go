package main

import (
	"math"
	"math/cmplx"
	"slices"
)

const (
	warmUpMs           = 2000          // not scored
	fitEvery, fitReach = 18, 36        // frames between fits, and either side of one
	minShift, maxShift = -100, 1000    // time shifts searched, ms
	lostMetres         = 1             // a fit with a worse RMS miss counts as maxShift
	stickiness         = runSpeed / 20 // miss charged per ms that a fit strays from the last
	pathReachMs        = 300           // off-path looks this far either side of the shift
)

// A score is a trade: lower is better in each field, and none stands alone.
type score struct {
	Lag     float64 `json:"lag_ms"`      // mean time behind the truth, less both base delays
	Judder  float64 `json:"judder_pct"`  // RMS velocity error, as a share of run speed
	Hitches float64 `json:"hitches_pct"` // running frames drawn under 0.5x or over 1.5x speed
	OffP99  float64 `json:"off_p99_cm"`  // distance from the true path
	OffMax  float64 `json:"off_max_cm"`
}

// judge compares each drawn frame with the truth at the locally best time shift.
func judge(s *trial, drawn []point) score {
	var shifts, off []float64
	for i, last := 0, 0.0; i < len(drawn)+fitEvery; i += fitEvery {
		last = fitShift(s, drawn, max(i-fitReach, 0), min(i+fitReach+1, len(drawn)), last)
		shifts = append(shifts, last)
	}
	var lag, squares, running, hitches float64
	for i, f := range s.frames {
		if f.player < warmUpMs {
			continue
		}
		a, b := shifts[i/fitEvery], shifts[i/fitEvery+1]
		shift := a + (b-a)*float64(i%fitEvery)/fitEvery
		shown, dt := f.player-shift, f.player-s.frames[i-1].player
		want := scale(s.truth.at(shown)-s.truth.at(shown-dt), 1/(runSpeed*dt))
		got := scale(drawn[i]-drawn[i-1], 1/(runSpeed*dt))
		lag += shift - s.up.baseAt(shown) - s.down.baseAt(shown)
		squares += dot(got-want, got-want)
		if speed := cmplx.Abs(want); speed > 0.9 { // not a stop, nor the frame of a reversal
			running++
			if ratio := cmplx.Abs(got) / speed; ratio < 0.5 || ratio > 1.5 {
				hitches++
			}
		}
		off = append(off, 100*s.truth.distance(drawn[i], shown-pathReachMs, shown+pathReachMs))
	}
	slices.Sort(off)
	n := float64(len(off))
	return score{lag / n, 100 * math.Sqrt(squares/n), 100 * hitches / running, off[len(off)*99/100], off[len(off)-1]}
}

// fitShift finds, coarse to fine, the delay at which the truth best matches
// drawn[from:to]. Strafing retraces its steps, so near ties go to the delay
// closest to the last. A body that matches at no delay is charged the longest.
func fitShift(s *trial, drawn []point, from, to int, last float64) float64 {
	best, least := 0.0, math.Inf(1)
	try := func(shift float64) {
		stray := stickiness * (shift - last)
		sum := stray * stray * float64(to-from)
		for i := from; i < to && sum < least; i++ {
			miss := drawn[i] - s.truth.at(s.frames[i].player-shift)
			sum += dot(miss, miss)
		}
		if sum < least {
			best, least = shift, sum
		}
	}
	// The likeliest of the coarse shifts goes first, so that the rest give up early.
	try(max(minShift, min(10*math.Round(last/10), maxShift)))
	lo, hi := float64(minShift), float64(maxShift)
	for _, step := range []float64{10, 1, 0.1} {
		for shift := lo; shift <= hi; shift += step {
			try(shift)
		}
		lo, hi = best-step, best+step
	}
	if math.Sqrt(least/float64(to-from)) > lostMetres {
		return maxShift
	}
	return best
}
