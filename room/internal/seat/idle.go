package seat

import "github.com/tinyfps/tinyfps/proto"

const (
	// absentTicks is longer than any stall that a playable link has.
	absentTicks = 2 * proto.TickRate
	// firstInputTicks is longer, since a newcomer has the map to fetch and to build.
	firstInputTicks = 10 * proto.TickRate

	// A player who does not play gives its seat up to someone who wants it. That never
	// happens in a room with a seat to spare, and never without a warning.
	idleTicks    = 60 * proto.TickRate
	warningTicks = 10 * proto.TickRate
)

// Idleness times how long a player has gone without an input, and without a key, a
// turn or a message.
type Idleness struct {
	// OutOfPlay says that the game keeps it from playing, so that time does not count as
	// idle. It counts all the same if the game has Skipped it as absent since its last input.
	OutOfPlay, Skipped bool

	silentAt uint64 // the tick from which it is absent
	ticks    int    // since it last played, leaving out those for which it could not
	warned   int    // ticks since it was warned, from 1; 0 without a warning

	yaw, pitch float64 // of its last input
	aimed      int     // 1 + its actor's respawns when those were last changed
}

// HearInput notes that the client is there, and counts a key or a turn as play. The
// first turn after a respawn is the server's doing, or every death would make an idle
// player look busy.
func (i *Idleness) HearInput(in proto.Input, tick uint64, respawns int) {
	turned := in.Yaw != i.yaw || in.Pitch != i.pitch
	if in.Keys != 0 || turned && i.aimed == 1+respawns {
		i.ticks = 0
	}
	if turned || i.aimed == 0 {
		i.yaw, i.pitch, i.aimed = in.Yaw, in.Pitch, 1+respawns
	}
	i.silentAt, i.Skipped = tick+absentTicks, false
}

// HearMessage counts a game message as play.
func (i *Idleness) HearMessage() { i.ticks = 0 }

// Silent reports whether the player's inputs have stopped.
func (i *Idleness) Silent(tick uint64) bool { return tick >= i.silentAt }

// Idle reports whether the player has not played for a minute.
func (i *Idleness) Idle() bool { return i.ticks >= idleTicks }

// overstayed reports whether the player is idle, and has had its warning.
func (i *Idleness) overstayed() bool { return i.Idle() && i.warned > warningTicks }

// NearlyIdle reports whether the player is to be warned if its room is full.
func (i *Idleness) NearlyIdle() bool { return i.ticks >= idleTicks-warningTicks }

// Age lets one tick pass for a player whose motion may be frozen.
func (i *Idleness) Age(frozen bool) {
	if (i.OutOfPlay || frozen) && !i.Skipped {
		return
	}
	if i.ticks++; i.warned > 0 {
		i.warned++
	}
}

// Warn gives or withdraws the warning, and reports whether that is a change.
func (i *Idleness) Warn(atRisk bool) bool {
	if atRisk == (i.warned > 0) {
		return false
	}
	if i.warned = 0; atRisk {
		i.warned = 1
	}
	return true
}

// Warning returns the seconds that are left of the warning, or 0 without one.
func (i *Idleness) Warning() int {
	if i.warned == 0 {
		return 0
	}
	return max((warningTicks+1-i.warned)/proto.TickRate, 1)
}
