package level

import "math"

const (
	tickRate = 60
	// notice is how many ticks ahead a lift's trip, or a game's move, is
	// announced. That is more than a round trip, so clients predict its start.
	notice = 30
)

// A course gives a floor's or a ceiling's height at any tick. It stays at from
// until the tick start, heads for to, and from the tick turn heads for then.
// With no speed it stays at from for good.
type course struct {
	from, to, then float64
	speed          float64
	start, turn    float64
}

func still(height float64) course { return course{from: height, to: height, then: height} }

func (c *course) at(tick float64) float64 {
	height := approach(c.from, c.to, c.speed*(min(tick, c.turn)-c.start)/tickRate)
	return approach(height, c.then, c.speed*(tick-c.turn)/tickRate)
}

func approach(from, to, distance float64) float64 {
	switch {
	case distance <= 0:
		return from
	case to > from:
		return min(from+distance, to)
	}
	return max(from-distance, to)
}

// ticks returns how many whole ticks it takes between two heights.
func (c *course) ticks(from, to float64) float64 {
	return math.Ceil(math.Abs(to-from) * tickRate / c.speed)
}

// end returns the tick from which it no longer moves.
func (c *course) end() float64 {
	if c.speed == 0 {
		return math.Inf(-1)
	}
	return c.turn + c.ticks(c.at(c.turn), c.then)
}

// redirect has it head for a height from the tick turn at the latest. What has
// happened by now stays as it was, for the players whose clocks are behind.
func (c *course) redirect(now, turn, height, speed float64) {
	if c.then == height && (c.speed == speed || now >= c.end()) {
		return
	}
	here := c.at(now)
	if c.speed == 0 || now > c.turn {
		*c = course{from: c.at(c.turn), to: c.then, speed: c.speed, start: c.turn, turn: turn}
	}
	if c.speed != speed {
		c.from, c.start = here, now
	}
	c.then, c.speed, c.turn = height, speed, min(c.turn, turn)
}

// pause stops it where it is, to go on to its last height after the notice.
func (c *course) pause(now float64) {
	if c.speed != 0 {
		*c = course{from: c.at(now), to: c.then, then: c.then, speed: c.speed, start: now + notice, turn: now + notice}
	}
}
