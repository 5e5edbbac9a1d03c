package match

import (
	"fmt"
	"time"

	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
)

// A player may say a few lines at once, and then one each chatTime.
const (
	chatTime   = 2 * time.Second
	chatBurst  = 3
	chatLength = 120
)

// Announce adds a line to every client's feed. A part that is a player or a [Team] is shown as its name, in its
// colour. Any other part is formatted with [fmt.Sprint].
func (m *Match[P]) Announce(w *room.World, parts ...any) {
	line := feedMessage{make([]part, len(parts))}
	for i, v := range parts {
		if p, ok := v.(interface{ member() *Member }); ok {
			v = p.member().Player
		}
		switch v := v.(type) {
		case *room.Player:
			line.Parts[i] = part{Text: v.Name(), Color: v.Color()}
			if id := v.ID(); w.Player(id) == v {
				line.Parts[i].ID = &id
			}
		case Team:
			line.Parts[i] = part{Text: v.Name, Color: v.Color}
		default:
			line.Parts[i] = part{Text: fmt.Sprint(v)}
		}
	}
	w.Broadcast("match.feed", line)
}

func (m *Match[P]) say(w *room.World, p *room.Player, said sayMessage) {
	member := m.Of(p).member()
	switch text, owed := proto.CleanName(said.Text, chatLength), member.chatAt.Left(w); {
	case text == "":
	case owed > (chatBurst-1)*chatTime:
		w.Send(p, "match.hush", nil)
	default:
		member.chatAt = After(w, owed+chatTime)
		w.Broadcast("match.chat", chatMessage{p.ID(), p.Name(), p.Color(), text})
	}
}
