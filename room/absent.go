package room

import "github.com/tinyfps/tinyfps/proto"

// absentTicks is longer than any stall that a playable link has.
const absentTicks = 2 * proto.TickRate

// Absent reports whether nobody is playing p just now, so that a game should keep
// it out of play: its seat is held, or its inputs stopped 2 s ago. The second is
// how a cut link looks for the ten seconds or more before the host gives it up.
// A client that has yet to send its first input is not absent.
func (w *World) Absent(p *Player) bool {
	return w.has(p) && (p.Held() || p.silentAt != 0 && w.Ticks() >= p.silentAt)
}

// hear notes that a player's client is there.
func (r *rules) hear(p *Player) { p.silentAt = r.tick + absentTicks }
