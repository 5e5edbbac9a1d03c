package interp

import "math"

// This file's JavaScript twin is transport/web/client/net/interp/clock.js.

const (
	clockCatchUpMs = 500 // an error in the server's clock is made up over this long
	clockSnapMs    = 250 // and a larger one than this at once
)

// A hostClock plays back the server's ticks as a track plays back a player's steps,
// and as late. Its readings are those of the timeline's link.
type hostClock struct {
	now     float64 // when reading held
	reading float64
	speed   float64 // zero before the first snapshot
	most    float64 // where it holds, if no snapshot comes
}

func (c *hostClock) at(now float64) float64 { return min(c.reading+c.speed*(now-c.now), c.most) }

// steer follows a snapshot that the link has just taken.
func (c *hostClock) steer(now float64, host *link, compact bool) {
	s := styleFor(compact)
	reading, wanted := c.at(now), now-host.floor-host.delay(s)
	if c.speed == 0 || math.Abs(wanted-reading) > clockSnapMs {
		reading = min(wanted, host.newest)
	}
	speed := max(0.9, min(1+(wanted-reading)/clockCatchUpMs, s.topSpeed))
	*c = hostClock{now: now, reading: reading, speed: speed, most: host.newest + host.interval}
}
