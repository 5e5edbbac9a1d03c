package feed

import (
	"strings"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/proto"
)

// Saved is what a feed would tell a newcomer of the game, in no dialect. The rest is about connections,
// or is the server's own to say again.
type Saved struct {
	published   []proto.Message
	hasEntities bool
	entities    []savedEntity
	stage       int
	stageSince  uint64
}

type savedEntity struct {
	proto.Entity
	owner int
}

// Save returns the feed's state, which shares memory with it.
func (f *Feed) Save() Saved {
	s := Saved{published: f.published.messages(""), hasEntities: f.Entities.started, stage: f.stage.number, stageSince: f.stageSince}
	for i := range f.Entities.slots {
		slot := &f.Entities.slots[i]
		s.entities = append(s.entities, savedEntity{slot.Entity, slot.owner})
	}
	return s
}

// Restore gives a feed that has had no viewer a saved state, on a level.
func (f *Feed) Restore(s Saved, l *level.Level) {
	f.stage, f.stageSince, f.Entities.started = stage{l, s.stage}, s.stageSince, s.hasEntities
	for _, m := range s.published {
		f.Publish(m.Type, m)
	}
	for slot, e := range s.entities {
		e.Slot = slot
		f.Entities.Set(e.Entity, e.owner)
	}
}

// Messages returns a player's states, for [Feed.PublishTo] to take again.
func (p *Private) Messages() []proto.Message { return p.states.messages(privatePrefix) }

// messages returns the states that are the game's, whose topics are a prefix and their types.
func (all *publications) messages(prefix string) (messages []proto.Message) {
	for _, state := range all.states {
		if t := strings.TrimPrefix(state.Topic, prefix); !strings.HasPrefix(t, "_") {
			messages = append(messages, proto.Message{Type: t, JSON: state.Data})
		}
	}
	return messages
}
