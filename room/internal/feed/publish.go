package feed

import (
	"bytes"
	"maps"
	"slices"
)

// RulesTopic is that of the notice of a room's rules.
const RulesTopic = "_rules"

// kindsTopic is that of the kinds of actor.
const kindsTopic = "_actors"

// privatePrefix begins the topics of one player's states.
const privatePrefix = "_own "

// A publication is a frame for the viewers of some dialects.
type publication struct {
	Frame
	audience dialect
}

func (p *publication) sendTo(v *Viewer) {
	switch {
	case v.dialect&p.audience == 0:
	case (p.Topic == allSlotsTopic || p.Topic == RulesTopic || p.Topic == kindsTopic) && !v.Observer:
		// A state can be overtaken. The first would then wipe entities, and the others explain snapshots.
		v.Sink.Send(Frame{Data: p.Data, Text: true})
	default:
		v.Sink.Send(p.Frame)
	}
}

// publications is the newest state of each topic, in the order that the topics began.
type publications struct {
	states []publication
	places map[string]int // in states, by topic
}

func (all *publications) clone() publications {
	return publications{slices.Clone(all.states), maps.Clone(all.places)}
}

// set reports whether the state differs from the last of its topic.
func (all *publications) set(state publication) bool {
	switch i, known := all.places[state.Topic]; {
	case !known:
		if all.places == nil {
			all.places = map[string]int{}
		}
		all.places[state.Topic], all.states = len(all.states), append(all.states, state)
	case bytes.Equal(all.states[i].Data, state.Data):
		return false
	default:
		all.states[i] = state
	}
	return true
}

func (all *publications) sendTo(v *Viewer) {
	for i := range all.states {
		all.states[i].sendTo(v)
	}
}

// Private is the states that have been published to one player. The zero value has none.
type Private struct {
	states publications
	sent   *Viewer // the last that was sent them all
}
