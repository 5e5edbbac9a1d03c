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
	r.publish(entityTopic(e.Slot), e.Append(nil), canEntity)
}

// allSlotsTopic is that of the entity message which empties every slot.
var allSlotsTopic = entityTopic(proto.AllSlots)

func entityTopic(slot int) string { return "_entity " + strconv.Itoa(slot) }

// A publication is a frame for the clients that list some features.
type publication struct {
	Frame
	needs features
}

func (s *publication) sendTo(p *Peer) {
	switch {
	case p.can&s.needs != s.needs:
	case s.Topic == allSlotsTopic && !p.info.Observer:
		// As a state, it could be overtaken by an entity that replaces an unsent one, and wipe that.
		p.conn.Send(Frame{Data: s.Data, Text: true})
	default:
		p.conn.Send(s.Frame)
	}
}

// publications is the newest state of each topic, in the order that the topics began.
type publications []publication

// set reports whether the state differs from the last of its topic.
func (all *publications) set(state publication) bool {
	switch i := slices.IndexFunc(*all, func(s publication) bool { return s.Topic == state.Topic }); {
	case i < 0:
		*all = append(*all, state)
	case bytes.Equal((*all)[i].Data, state.Data):
		return false
	default:
		(*all)[i] = state
	}
	return true
}

func (all *publications) sendTo(p *Peer) {
	for _, state := range *all {
		state.sendTo(p)
	}
}

func (r *rules) publish(topic string, text []byte, needs features) {
	state := publication{Frame{Data: text, Text: true, Shared: true, Topic: topic}, needs}
	r.afterRoster(func() {
		if !r.published.set(state) {
			return
		}
		for _, p := range r.peers {
			if p.live() {
				state.sendTo(p)
			}
		}
		r.record(event{publication: state})
	})
}
