package room

import (
	"fmt"
	"iter"
	"strings"

	"github.com/tinyfps/tinyfps/proto"
)

// A World is a room as its hooks see it. It is valid only during the hook that
// received it, and its methods take no lock. A call from outside any hook
// panics; keep [World.Room] and use [Room.Post] instead. Methods that act on a
// player do nothing if it is nil or has left.
type World struct {
	room  *Room
	rules *rules
}

func (w *World) enter() *rules {
	if !w.rules.game.inHook {
		panic("room: a World was used outside its hook; use Room.Post")
	}
	return w.rules
}

// Room returns the room, which may be kept and used from anywhere.
func (w *World) Room() *Room { return w.room }

// MaxPlayers returns the number of seats.
func (w *World) MaxPlayers() int { return w.enter().cfg.MaxPlayers }

// SetLabel gives the room a few words for the room list, such as its map or its
// score. It is cleaned as a name is, and cut to 40 code points.
func (w *World) SetLabel(label string) { w.enter().census.setLabel(proto.CleanName(label, maxLabel)) }

// Ticks returns the number of ticks so far, which is the game's clock. Snapshots
// carry its low 16 bits.
func (w *World) Ticks() uint64 { return w.enter().tick }

// Players yields the players, held ones too, in the order of snapshots.
func (w *World) Players() iter.Seq[*Player] {
	return func(yield func(*Player) bool) {
		for _, p := range w.enter().players {
			if !p.left && !yield(p) {
				return
			}
		}
	}
}

// Player returns the player with an id, or nil.
func (w *World) Player(id int) *Player {
	if p := w.enter().player(id); p != nil && !p.left {
		return p
	}
	return nil
}

func (w *World) has(p *Player) bool { return p != nil && w.Player(p.ID()) == p }

// Send sends one player a game message of type t, with the fields of v: see
// [proto.NewMessage]. A message that cannot be made is logged as an error and
// not sent. A held player misses it.
func (w *World) Send(p *Player, t string, v any) {
	r := w.enter()
	if m, ok := r.newMessage(t, v); ok {
		r.deliver(m, func(q *Peer) bool { return p != nil && q.player == p })
	}
}

// Broadcast is [World.Send] to all players and spectators.
func (w *World) Broadcast(t string, v any) {
	r := w.enter()
	if m, ok := r.newMessage(t, v); ok {
		r.broadcast(m, 0, nil)
	}
}

func (r *rules) newMessage(t string, v any) (proto.Message, bool) {
	m, err := proto.NewMessage(t, v)
	if err != nil {
		r.cfg.Logger.Error("a game message was not sent", "err", err)
	}
	return m, err == nil
}

// deliver sends a message to the chosen ones among the live peers.
func (r *rules) deliver(m proto.Text, to func(*Peer) bool) {
	r.afterRoster(func() {
		for _, p := range r.peers {
			if p.live() && to(p) {
				r.sendText(p, m)
			}
		}
	})
}

// broadcast sends a message to all who list some features, but for one player if that
// is not nil.
func (r *rules) broadcast(m proto.Text, needs features, except *Player) {
	r.deliver(m, func(p *Peer) bool { return p.can&needs == needs && (except == nil || p.player != except) })
	if r.recording() {
		r.afterRoster(func() {
			r.record(event{publication: publication{Frame: Frame{Data: m.Append(nil), Text: true}, needs: needs}})
		})
	}
}

// SetColor gives a player a colour, as "#rrggbb", or with "" its own again. Any
// other text is an error. Clients get it in a roster once the hook has returned.
func (w *World) SetColor(p *Player, color string) error {
	r := w.enter()
	if color != "" && (len(color) != len("#rrggbb") || strings.TrimRight(color, "0123456789abcdefABCDEF") != "#") {
		return fmt.Errorf(`room: the colour %q is not of the form "#rrggbb"`, color)
	}
	if color = strings.ToLower(color); w.has(p) && p.color != color {
		p.color, r.recolored, r.changed = color, true, true
	}
	return nil
}

// Kick removes a player from the world. Once the hook returns, its connection
// closes for the given reason and Leave runs. Use [proto.Kicked], or a code from
// [proto.GameCode] up.
func (w *World) Kick(p *Player, reason proto.Reason) {
	if r := w.enter(); w.has(p) {
		p.left = true
		r.game.kicks = append(r.game.kicks, kick{p, reason})
	}
}
