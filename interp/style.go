package interp

// This file's JavaScript twin is transport/web/client/net/interp/style.js.

// A style is how a track trades lag against judder. The figures were fitted
// with transport/internal/measure/smoothness.
type style struct {
	// The margin for jitter is gentle × jitter or, if that is more, lateness +
	// steep × jitter, less the hiddenMs that a guess hides.
	gentle, steep, hiddenMs float64

	// An error in the delay is made up over catchUpMs if it is small, and twice
	// as fast if it is kneeMs. Playback is never faster than topSpeed.
	catchUpMs, kneeMs, topSpeed float64

	graceMs    float64 // of guessing at full speed
	guessSpeed float64 // after that
	fadeRate   float64 // per ms, of a wrong guess
}

func styleFor(compact bool) *style {
	if compact {
		return &compactStyle
	}
	return &stockStyle
}

// stockStyle is for snapshots that give one place for each player.
var stockStyle = style{
	gentle: 0.8, steep: 1.5, hiddenMs: 19.5,
	catchUpMs: 800, kneeMs: 250, topSpeed: 1.3,
	graceMs: 3, guessSpeed: 0.62, fadeRate: 0.015,
}

// compactStyle is for those that give every step. A guess along the last step
// is more often right, and with no corners cut, what shows is a change of speed.
var compactStyle = style{
	gentle: 0.7, steep: 1.4, hiddenMs: 23,
	catchUpMs: 2000, kneeMs: 35, topSpeed: 1.25,
	graceMs: 3.5, guessSpeed: 0.72, fadeRate: 0.01,
}
