package room

import "github.com/tinyfps/tinyfps/proto"

const (
	// absentTicks is longer than any stall that a playable link has.
	absentTicks = 2 * proto.TickRate
	// firstInputTicks is longer, since a newcomer has the map to fetch and to build.
	firstInputTicks = 10 * proto.TickRate
)

// Absent reports whether nobody is playing p just now, so that a game should keep
// it out of play: its seat is held, or its inputs stopped 2 s ago. The second is
// how a cut link looks for the ten seconds or more before the host gives it up.
// A newcomer has 10 s for its first input.
func (w *World) Absent(p *Player) bool {
	absent := w.has(p) && (p.Held() || w.Ticks() >= p.silentAt)
	if absent {
		p.idleness.skipped = true
	}
	return absent
}

// hear notes that a player's client is there, and whether anyone is playing it.
func (r *rules) hear(p *Player, in proto.Input) {
	p.silentAt = r.tick + absentTicks
	p.noteInput(in)
}
