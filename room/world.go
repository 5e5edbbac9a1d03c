package room

import (
	"fmt"
	"iter"
	"strings"

	"github.com/tinyfps/tinyfps/proto"
)

// This file is how a game finds its players, and what it can say of their seats.

// Room returns the room, which may be kept and used from any goroutine.
func (w *World) Room() *Room { return w.room }

// SetLabel sets the text that the room list shows for the room, such as its map or score. The text is
// cleaned like a player's name, and cut to 40 code points.
func (w *World) SetLabel(label string) { w.enter().census.setLabel(proto.CleanName(label, maxLabel)) }

// Ticks returns the number of ticks so far, which is the game's clock. Snapshots
// carry its low 16 bits.
func (w *World) Ticks() uint64 { return w.enter().sim.Tick }

// Players yields the players in snapshot order, including those whose seats are held.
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

// Absent reports whether nobody is controlling p: its seat is held, or it has sent no input for 2 s. A
// broken connection looks like the second case for ten seconds or more, until the server times it out. A
// new player has 10 s to send its first input. A client can be absent on purpose, so a game must not
// reward absence. Package match takes care of that.
func (w *World) Absent(p *Player) bool {
	absent := w.has(p) && (p.Held() || p.seat.Silent(w.sim.Tick))
	if absent {
		p.seat.Skipped = true
	}
	return absent
}

// SetOutOfPlay records that the game is keeping a player from playing, for example between a death and the
// next round. That time does not count as idle. A player whose motion is [level.Motion.Frozen] is out of
// play without this call.
func (w *World) SetOutOfPlay(p *Player, out bool) {
	if w.has(p) {
		p.seat.OutOfPlay = out
	}
}

// OutOfPlay returns the value last set by [World.SetOutOfPlay].
func (p *Player) OutOfPlay() bool { return p.seat.OutOfPlay }

// SetWorth sets how much a bot matters to the game. When a person joins a full room, the bot with the
// lowest worth is evicted. Among bots of equal worth, the newest is evicted.
func (w *World) SetWorth(p *Player, worth int) {
	if w.has(p) {
		p.seat.Worth = worth
	}
}

// SetColor sets a player's colour, as "#rrggbb". An empty string restores the default colour, and any
// other text is an error. Clients receive a new roster after the hook returns.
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

// Kick removes a player from the world. After the hook returns, the player's connection closes with the
// given reason, and Leave runs. Use [proto.Kicked], or a code from [proto.GameCode] to 4999.
func (w *World) Kick(p *Player, reason proto.Reason) {
	if w.has(p) {
		p.seat.Left = true
		w.kicks = append(w.kicks, kick{p, reason})
	}
}
