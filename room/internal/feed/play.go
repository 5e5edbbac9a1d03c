package feed

import (
	"slices"

	"github.com/tinyfps/tinyfps/proto"
)

const (
	// repeatTicks is how long snapshots repeat an event. Six in a row must be lost for a client to
	// miss it.
	repeatTicks = 12
	// fewTicks is the same for a snapshot that would otherwise outgrow a datagram. If it still
	// does, it goes on a stream, which is later but loses nothing.
	fewTicks = 6
	// spectators is the number that they share in a set of viewers. No player has it.
	spectators = proto.MaxPlayers
)

// play is what a game's rules add to a scene: how the players look, and what they have done.
type play struct {
	now    uint64
	ends   []int  // of each player's part of looks, in order; empty in a room without rules
	looks  []byte // of all the players
	recent []recentEvent

	someLooks, someEvents []byte // of the viewer at hand
}

type recentEvent struct {
	proto.Event
	first  uint64 // the tick of the first snapshot that had it, or 0
	player int    // its place in the order of the players
	// hidden has a bit for each viewer from which the player was hidden meanwhile. Such a viewer
	// is not told later either.
	hidden [(spectators + 1) / 64]uint64
}

func (p *play) reset(tick uint64) {
	p.now, p.ends, p.looks = tick, p.ends[:0], p.looks[:0]
	p.recent = slices.DeleteFunc(p.recent, func(e recentEvent) bool { return e.first != 0 && tick >= e.first+repeatTicks })
}

// AddLook follows each [Scene.Add] in a room with rules. It keeps no reference to the look.
func (p *play) AddLook(look proto.Look) {
	if look.Shape != (proto.Shape{}) || len(look.Gear) > 0 {
		p.looks = look.Append(p.looks)
	}
	for i := range p.recent {
		if e := &p.recent[i]; e.ID == look.ID {
			if e.first == 0 {
				e.first = p.now
			}
			e.player, e.Age = len(p.ends), uint8(p.now-e.first)
		}
	}
	p.ends = append(p.ends, len(p.looks))
}

func (p *play) looksFor(shown []bool) []byte {
	if shown == nil {
		return p.looks
	}
	start := 0
	p.someLooks = p.someLooks[:0]
	for i, end := range p.ends {
		if shown[i] {
			p.someLooks = append(p.someLooks, p.looks[start:end]...)
		}
		start = end
	}
	return p.someLooks
}

// eventsFor returns the events that a viewer is told of, oldest first. The snapshot has so many
// bytes to spare.
func (p *play) eventsFor(you int, shown []bool, spare int) []byte {
	viewer := uint8(you) // A spectator's is that of spectators.
	for ticks := uint8(repeatTicks); ; ticks = fewTicks {
		p.someEvents = p.someEvents[:0]
		for i := range p.recent {
			e := &p.recent[i]
			if shown != nil && !shown[e.player] {
				e.hidden[viewer/64] |= 1 << (viewer % 64)
			}
			if e.Age < ticks && (shown == nil || e.hidden[viewer/64]>>(viewer%64)&1 == 0) {
				p.someEvents = e.Append(p.someEvents)
			}
		}
		if len(p.someEvents) <= spare || ticks == fewTicks {
			return p.someEvents
		}
	}
}
