package room

import (
	"bytes"
	"slices"
	"strconv"

	"github.com/tinyfps/tinyfps/proto"
)

// Publish sets the game's state of type t, which clients get as a game message:
// see [World.Send]. It goes to all players and spectators now, and to each who
// joins, resumes or comes to watch later. A slow client skips to the newest, so a
// state may be large and change often, where messages would pile up and drop that
// client. Nothing is sent if the state is as it was.
func (w *World) Publish(t string, v any) {
	r := w.enter()
	if m, ok := r.newMessage(t, v); ok {
		r.publish(t, m.JSON, 0)
	}
}

// PublishEntity is [World.Publish] for one slot of the room's entities. Games use
// package entity, which calls it. Whoever fills the slots starts with
// [proto.AllSlots]. A second start panics, since two would overwrite each other.
func (w *World) PublishEntity(e proto.Entity) {
	r := w.enter()
	if e.Slot == proto.AllSlots {
		if r.hasEntities {
			panic("room: a second entity.Set is in use; keep one for the room's whole life, and Clear it for a new round")
		}
		r.hasEntities = true
	}
	r.publish("_entity "+strconv.Itoa(e.Slot), e.Append(nil), proto.CanEntity)
}

// A publication is the newest state of one topic.
type publication struct {
	Frame
	needs proto.Features
}

func (s *publication) sendTo(p *Peer) {
	if p.joined() && p.can&s.needs == s.needs {
		p.conn.Send(s.Frame)
	}
}

func (r *rules) publish(topic string, text []byte, needs proto.Features) {
	state := publication{Frame{Data: text, Text: true, Shared: true, Topic: topic}, needs}
	r.afterRoster(func() {
		switch i := slices.IndexFunc(r.published, func(s publication) bool { return s.Topic == topic }); {
		case i < 0:
			r.published = append(r.published, state)
		case bytes.Equal(r.published[i].Data, text):
			return
		default:
			r.published[i] = state
		}
		for _, p := range r.peers {
			state.sendTo(p)
		}
	})
}
