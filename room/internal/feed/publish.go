package feed

import (
	"bytes"
	"slices"
	"strconv"

	"github.com/tinyfps/tinyfps/proto"
)

// allSlotsTopic is that of the entity message which empties every slot.
var allSlotsTopic = EntityTopic(proto.AllSlots)

// EntityTopic is the topic of one slot of a room's entities.
func EntityTopic(slot int) string { return "_entity " + strconv.Itoa(slot) }

// A publication is a frame for the viewers of some dialects.
type publication struct {
	Frame
	audience dialect
}

func (p *publication) sendTo(v *Viewer) {
	switch {
	case v.dialect&p.audience == 0:
	case p.Topic == allSlotsTopic && !v.Observer:
		// As a state, it could be overtaken by an entity that replaces an unsent one, and wipe that.
		v.Sink.Send(Frame{Data: p.Data, Text: true})
	default:
		v.Sink.Send(p.Frame)
	}
}

// publications is the newest state of each topic, in the order that the topics began.
type publications []publication

// set reports whether the state differs from the last of its topic.
func (all *publications) set(state publication) bool {
	switch i := slices.IndexFunc(*all, func(p publication) bool { return p.Topic == state.Topic }); {
	case i < 0:
		*all = append(*all, state)
	case bytes.Equal((*all)[i].Data, state.Data):
		return false
	default:
		(*all)[i] = state
	}
	return true
}

func (all *publications) sendTo(v *Viewer) {
	for _, state := range *all {
		state.sendTo(v)
	}
}

// Private is the states that have been published to one player. The zero value has none.
type Private struct {
	states publications
	sent   *Viewer // the last that was sent them all
}
