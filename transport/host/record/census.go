package record

import (
	"slices"

	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
)

const (
	censusTicks = proto.TickRate / 4
	// Time counts this many times over while people from several addresses are in a
	// room, which makes it less likely to be one visitor's doing.
	meetingWeight = 6
)

// A census follows who is in a room, to know how much has been played there and who
// could pay for its replay.
type census struct {
	ticks    int      // of play
	places   []uint32 // of the people who are there now
	together bool     // two of them have just moved

	stood, standing map[int][2]float64 // X and Z by id, at the last count and at this one
}

// take is called every censusTicks.
func (c *census) take(w *room.World) {
	if c.standing == nil {
		c.stood, c.standing = map[int][2]float64{}, map[int][2]float64{}
	}
	c.stood, c.standing = c.standing, c.stood
	clear(c.standing)
	c.places = c.places[:0]
	connected, moved := 0, 0
	for p := range w.Players() {
		if p.Bot() {
			continue
		}
		if place := networkOf(p.Addr()); !slices.Contains(c.places, place) {
			c.places = append(c.places, place)
		}
		if !p.Held() {
			connected++
		}
		at := [2]float64{p.Body().X, p.Body().Z}
		if before, known := c.stood[p.ID()]; known && before != at {
			moved++
		}
		c.standing[p.ID()] = at
	}
	c.together = moved > 1
	switch {
	case connected > 1 && len(c.places) > 1:
		c.ticks += meetingWeight * censusTicks
	case connected > 0 || len(c.places) == 0: // The second is a host's own room of bots.
		c.ticks += censusTicks
	}
}

func (c *census) seconds() int { return c.ticks / proto.TickRate }
