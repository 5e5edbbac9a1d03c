package sight

import (
	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/room"
)

const hopeless account = -1 << 30

// Starve leaves the filter nothing for beams, as in a room far too large.
func (f *Filter) Starve() { f.budget.beams = hopeless }

// Squander has a player use up its own share, and the room's budget for views.
func (f *Filter) Squander(p *room.Player) {
	f.subject(p).share.account, f.budget.sweeps = hopeless, hopeless
}

// BeamWork is what a room may spend on beams for a snapshot, and BeamsLeft what the filter has left of that.
const BeamWork = beamWork * 3 / 2

func (f *Filter) BeamsLeft() int { return int(f.budget.beams) }

// Chart fills in a level's chart. The result reports whether a line that leaves a piece by an edge may get to another.
func Chart(l *level.Level) func(piece, edge, to int) bool {
	t := newTerrain(l, 0)
	for w := new(sweep); t.charted < l.Pieces(); {
		w.chartNext(&t)
	}
	return func(piece, edge, to int) bool {
		return *t.chart.at(districtOf(l, to), piece)&(1<<(edge%edgeBits)) != 0
	}
}
