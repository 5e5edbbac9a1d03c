package feed

import (
	"strconv"

	"github.com/tinyfps/tinyfps/proto"
)

// allSlotsTopic is that of the entity message which empties every slot.
var allSlotsTopic = entityTopic(proto.AllSlots)

func entityTopic(slot int) string { return "_entity " + strconv.Itoa(slot) }

// Entities is a room's slots for entities. It tells each viewer of the difference between what
// that viewer knows and what it may know. The zero value has none.
type Entities struct {
	started bool
	slots   []entitySlot
	changes uint64 // so far
}

type entitySlot struct {
	proto.Entity
	owner  int
	topic  string
	change uint64 // the number of its latest

	// Each form is encoded once, when it is first needed.
	whole, own     []byte
	entering, gone []byte
	formsTick      uint64 // of those two
}

// knownEntities is what one viewer has been told.
type knownEntities struct {
	started bool
	// unsure says that it was told of others before it started afresh, which may still be on their way.
	unsure  bool
	slots   []knownSlot
	changes uint64 // as of which it knows all; 0 if anything is hidden from it
}

type knownSlot struct {
	id     int // 0 while it is empty
	change uint64
}

// Started reports whether the slots have an owner.
func (es *Entities) Started() bool { return es.started }

// Start gives the slots an owner.
func (es *Entities) Start() { es.started = true }

// Set fills or empties a slot. owner is the player who is told that the entity is its own, or
// [proto.NoSeat].
func (es *Entities) Set(e proto.Entity, owner int) {
	for slot := len(es.slots); slot <= e.Slot; slot++ {
		es.slots = append(es.slots, entitySlot{Entity: proto.Entity{Slot: slot}, topic: entityTopic(slot)})
	}
	es.changes++
	es.slots[e.Slot] = entitySlot{Entity: e, owner: owner, topic: es.slots[e.Slot].topic, change: es.changes}
}

// Slot returns what a slot holds, and its owner.
func (es *Entities) Slot(slot int) (e *proto.Entity, owner int) {
	return &es.slots[slot].Entity, es.slots[slot].owner
}

// tell brings the viewer with some id up to date at a tick. shown says, by slot, what it may
// know. Nil is everything.
func (es *Entities) tell(k *knownEntities, you int, tick uint64, shown []bool, send func(topic string, frame []byte)) {
	if !es.started {
		return
	}
	if !k.started { // A client that comes from another server, or a replay that seeks, starts clean.
		k.started = true
		send(allSlotsTopic, proto.Entity{Slot: proto.AllSlots}.Append(nil))
	}
	if shown == nil && k.changes == es.changes {
		return
	}
	k.slots = append(k.slots, make([]knownSlot, len(es.slots)-len(k.slots))...)
	for i := range es.slots {
		s, known := &es.slots[i], &k.slots[i]
		if s.Kind == "" || shown != nil && !shown[i] {
			if known.id != 0 || k.unsure {
				*known = knownSlot{}
				send(s.topic, s.goneFrame(tick))
			}
			continue
		}
		switch {
		case known.change == s.change:
			continue
		case s.owner == you && you != proto.NoSeat:
			send(s.topic, s.ownFrame())
		case known.id != s.ID && shown != nil:
			send(s.topic, s.enteringFrame(tick))
		default:
			send(s.topic, s.wholeFrame())
		}
		*known = knownSlot{s.ID, s.change}
	}
	if k.unsure, k.changes = false, es.changes; shown != nil {
		k.changes = 0
	}
}

func (s *entitySlot) wholeFrame() []byte {
	if s.whole == nil {
		s.whole = encodeEntity(s.Entity, false)
	}
	return s.whole
}

func (s *entitySlot) ownFrame() []byte {
	if s.own == nil {
		s.own = encodeEntity(s.Entity, true)
	}
	return s.own
}

// enteringFrame is for a viewer into whose sight it comes. Its course starts here and now, since
// where and when it really began would give away a hidden player.
func (s *entitySlot) enteringFrame(tick uint64) []byte {
	if s.formsAt(tick); s.entering == nil {
		s.entering = encodeEntity(s.From(uint16(tick)), false)
	}
	return s.entering
}

// goneFrame empties the slot: as it really was emptied, or else now.
func (s *entitySlot) goneFrame(tick uint64) []byte {
	if s.Kind == "" && uint16(tick)-s.Tick < proto.TickRate {
		return s.wholeFrame()
	}
	if s.formsAt(tick); s.gone == nil {
		s.gone = proto.Entity{Slot: s.Slot, Tick: uint16(tick)}.Append(nil)
	}
	return s.gone
}

func (s *entitySlot) formsAt(tick uint64) {
	if s.formsTick != tick {
		s.formsTick, s.entering, s.gone = tick, nil, nil
	}
}

func encodeEntity(e proto.Entity, own bool) []byte {
	const usual = 128 // bytes, without the state
	e.Own = own
	return e.Append(make([]byte, 0, usual+len(e.State)))
}
