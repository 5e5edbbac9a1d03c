package room

import (
	"github.com/tinyfps/tinyfps/proto"
)

// A player who does not play gives its seat up to someone who wants it. That never
// happens in a room with a seat to spare, and never without a warning.
const (
	idleTicks    = 60 * proto.TickRate
	warningTicks = 10 * proto.TickRate
)

// idleness times how long a player has gone without a key, a turn or a message.
type idleness struct {
	ticks  int // since it last played, leaving out those for which it could not
	warned int // ticks since it was warned, from 1; 0 without a warning

	yaw, pitch float64 // of its last input
	aimed      int     // what 1 + Player.respawns was when those were last changed
	outOfPlay  bool    // by World.SetOutOfPlay
	skipped    bool    // World.Absent has reported it since its last input
}

// SetOutOfPlay says that the game keeps a player from playing for now, as between
// a death and the next round, so that the time does not count as idle. A player
// whose motion is [level.Motion.Frozen] is out of play without this call.
func (w *World) SetOutOfPlay(p *Player, out bool) {
	if w.has(p) {
		p.idleness.outOfPlay = out
	}
}

// noteInput counts a key or a turn as play. The first turn after a respawn is the
// host's doing, or every death would make an idle player look busy.
func (p *Player) noteInput(in proto.Input) {
	i := &p.idleness
	turned := in.Yaw != i.yaw || in.Pitch != i.pitch
	if in.Keys != 0 || turned && i.aimed == 1+p.respawns {
		i.ticks = 0
	}
	if turned || i.aimed == 0 {
		i.yaw, i.pitch, i.aimed = in.Yaw, in.Pitch, 1+p.respawns
	}
	i.skipped = false
}

// excused reports whether the game is what keeps a player from playing. A game
// that does so because the player is absent gives it no excuse.
func (p *Player) excused() bool {
	m := &p.body.Motion
	return (p.idleness.outOfPlay || *m == m.Frozen()) && !p.idleness.skipped
}

func (p *Player) idle() bool { return p.idleness.ticks >= idleTicks }

// overstayed reports whether a player is idle, and has had its warning.
func (p *Player) overstayed() bool { return p.idle() && p.idleness.warned > warningTicks }

// timeIdlers lets one tick pass for those who are not playing.
func (r *rules) timeIdlers() {
	for _, p := range r.players {
		if p.Bot() {
			continue
		}
		i := &p.idleness
		if !p.excused() {
			i.ticks++
		}
		switch atRisk := i.ticks >= idleTicks-warningTicks && r.fullOfPeople(); {
		case atRisk && i.warned == 0:
			i.warned = 1
			r.warn(p, warningTicks/proto.TickRate)
		case atRisk && !p.excused():
			i.warned++
		case !atRisk && i.warned > 0:
			i.warned = 0
			r.warn(p, 0)
		}
		if p.owner != nil && p.owner.Status().Idle != p.idle() || p.overstayed() && len(r.line) > 0 {
			r.changed = true
		}
	}
}

func (r *rules) fullOfPeople() bool {
	return len(r.players) >= r.cfg.MaxPlayers && r.lastBot() == nil
}

// warn leaves a stock client alone, since it could not show the warning.
func (r *rules) warn(p *Player, seconds int) {
	if p.peer != nil && p.peer.can != 0 {
		r.sendText(p.peer, proto.Idle{Seconds: seconds})
	}
}
