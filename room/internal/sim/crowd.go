package sim

import (
	"errors"
	"fmt"
	"slices"

	"github.com/tinyfps/tinyfps/proto"
)

// A Crowd is the NPCs of a simulation.
type Crowd struct {
	NPCs  []*NPC // by slot; nil where that is empty
	Count int
	// Kinds only grows. Each has the shape of its first NPC.
	Kinds []proto.Kind

	vacancies []vacancy // oldest first
}

// A vacancy is an empty slot.
type vacancy struct {
	lastID int
	since  uint64 // tick
}

var errNoSlot = errors.New("no actor slot is free, because too many actors were removed in the last second")

// add gives an NPC an id and a kind at a tick. An error changes nothing.
func (c *Crowd) add(n *NPC, kind string, tick uint64) error {
	k := slices.IndexFunc(c.Kinds, func(k proto.Kind) bool { return k.Name == kind })
	switch {
	case k < 0 && len(c.Kinds) == proto.MaxKinds:
		return fmt.Errorf("the room already has %d kinds of actor, which is the limit", proto.MaxKinds)
	case len(c.vacancies) > 0 && tick > c.vacancies[0].since+proto.SlotRest:
		n.ID, c.vacancies = c.vacancies[0].lastID+proto.ActorSlots, c.vacancies[1:]
	case len(c.NPCs) == proto.ActorSlots:
		return errNoSlot
	default:
		n.ID = max(len(c.NPCs), 1) // Slot 0 stays empty, so that no id is 0.
		c.NPCs = append(c.NPCs, make([]*NPC, n.ID+1-len(c.NPCs))...)
	}
	if k < 0 {
		k, c.Kinds = len(c.Kinds), append(c.Kinds, proto.Kind{Name: kind, Shape: n.Shape})
	}
	n.Kind, c.NPCs[n.Slot()] = uint8(k), n
	c.Count++
	return nil
}

func (c *Crowd) remove(n *NPC, tick uint64) {
	c.NPCs[n.Slot()], c.vacancies = nil, append(c.vacancies, vacancy{n.ID, tick})
	c.Count--
}
