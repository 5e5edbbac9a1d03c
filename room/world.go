package room

import (
	"fmt"
	"iter"
	"strings"

	"github.com/tinyfps/tinyfps/proto"
)

// This file is how a game finds its players, and what it can say of their seats.

// Room returns the room, which may be kept and used from anywhere.
func (w *World) Room() *Room { return w.room }

// SetLabel gives the room a few words for the room list, such as its map or its
// score. It is cleaned as a name is, and cut to 40 code points.
func (w *World) SetLabel(label string) { w.enter().census.setLabel(proto.CleanName(label, maxLabel)) }

// Ticks returns the number of ticks so far, which is the game's clock. Snapshots
// carry its low 16 bits.
func (w *World) Ticks() uint64 { return w.enter().sim.Tick }

// Players yields the players, held ones too, in the order of snapshots.
func (w *World) Players() iter.Seq[*Player] {
	return func(yield func(*Player) bool) {
		for _, p := range w.enter().players {
			if !p.seat.Left && !yield(p) {
				return
			}
		}
	}
}

// Player returns the player with an id, or nil.
func (w *World) Player(id int) *Player {
	return w.enter().findPlayer(func(p *Player) bool { return p.ID() == id && !p.seat.Left })
}

func (w *World) has(p *Player) bool {
	w.enter()
	return p != nil && p.world == w && !p.seat.Left
}

// Absent reports whether nobody is playing p just now: its seat is held, or its inputs
// stopped 2 s ago. The second is how a cut link looks for the ten seconds or more before
// the host gives it up. A newcomer has 10 s for its first input. A client can be absent
// on purpose, so it must gain nothing by that; package match sees to it.
func (w *World) Absent(p *Player) bool {
	absent := w.has(p) && (p.Held() || p.seat.Silent(w.sim.Tick))
	if absent {
		p.seat.Skipped = true
	}
	return absent
}

// SetOutOfPlay says that the game keeps a player from playing for now, as between
// a death and the next round, so that the time does not count as idle. A player
// whose motion is [level.Motion.Frozen] is out of play without this call.
func (w *World) SetOutOfPlay(p *Player, out bool) {
	if w.has(p) {
		p.seat.OutOfPlay = out
	}
}

// OutOfPlay reports what [World.SetOutOfPlay] was last told of the player.
func (p *Player) OutOfPlay() bool { return p.seat.OutOfPlay }

// SetWorth says how much a bot matters to the game. In a full room, the bot with the least
// worth gives its seat to a person. Among equals it is the one that joined last.
func (w *World) SetWorth(p *Player, worth int) {
	if w.has(p) {
		p.seat.Worth = worth
	}
}

// SetColor gives a player a colour, as "#rrggbb", or with "" its own again. Any
// other text is an error. Clients get it in a roster once the hook has returned.
func (w *World) SetColor(p *Player, color string) error {
	has := w.has(p)
	if color != "" && (len(color) != len("#rrggbb") || strings.TrimRight(color, "0123456789abcdefABCDEF") != "#") {
		return fmt.Errorf(`room: the colour %q is not of the form "#rrggbb"`, color)
	}
	if color = strings.ToLower(color); has && p.seat.Color != color {
		p.seat.Color, w.recolored, w.changed = color, true, true
	}
	return nil
}

// Kick removes a player from the world. Once the hook returns, its connection
// closes for the given reason and Leave runs. Use [proto.Kicked], or a code from
// [proto.GameCode] up.
func (w *World) Kick(p *Player, reason proto.Reason) {
	if w.has(p) {
		p.seat.Left = true
		w.kicks = append(w.kicks, kick{p, reason})
	}
}
