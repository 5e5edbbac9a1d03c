package geom

import "math"

// This file's JavaScript twin is transport/web/client/net/level/course.js.

const (
	tickRate = 60
	// notice is how many ticks ahead a lift's trip, or a game's move, is
	// announced. That is more than a round trip, so clients predict its start.
	notice = 30
)

// A course gives a floor's or a ceiling's height at any tick. It stays at from
// until the first leg starts, and the second leg takes over from wherever the
// first has got to. With no speed it stays at from for good.
type course struct {
	from          float64
	first, second leg
}

// A leg heads for a height, from a tick on.
type leg struct{ start, to, speed float64 }

func still(height float64) course { return course{height, leg{to: height}, leg{to: height}} }

// straight is a course of one leg.
func straight(from float64, only leg) course { return course{from, only, only} }

func (c *course) moves() bool { return c.second.speed != 0 }

func (c *course) at(tick float64) float64 {
	return c.second.at(c.first.at(c.from, min(tick, c.second.start)), tick)
}

func (g *leg) at(from, tick float64) float64 {
	distance := g.speed * (tick - g.start) / tickRate
	switch {
	case distance <= 0:
		return from
	case g.to > from:
		return min(from+distance, g.to)
	}
	return max(from-distance, g.to)
}

// end returns the first whole tick at which it has arrived.
func (g *leg) end(from float64) float64 {
	return g.start + math.Ceil(math.Abs(g.to-from)*tickRate/g.speed)
}

// end returns the tick from which it no longer moves.
func (c *course) end() float64 {
	if !c.moves() {
		return math.Inf(-1)
	}
	return c.second.end(c.at(c.second.start))
}

// redirect gives it a new last leg, which starts sooner if the old one would
// have. What has happened by now stays as it was, for the players whose clocks
// are behind.
func (c *course) redirect(now float64, next leg) {
	switch last := c.second; {
	case last.to == next.to && (now >= c.end() || last.speed == next.speed && last.start <= next.start):
	case !c.moves():
		*c = straight(c.from, next)
	case now >= last.start:
		*c = course{c.at(last.start), last, next}
	default:
		next.start = min(next.start, last.start)
		c.second = next
	}
}

// pause stops it where it is, to go on to its last height after the notice.
func (c *course) pause(now float64) {
	if c.moves() {
		*c = straight(c.at(now), leg{now + notice, c.second.to, c.second.speed})
	}
}
