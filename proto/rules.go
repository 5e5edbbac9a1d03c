package proto

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"iter"
)

// This file is what a game's rules add to the wire.
//
// Its JavaScript twin is transport/web/client/net/rules/wire.js.

// Rules describes the room's rules to a native client. It follows the first roster.
type Rules struct {
	// Module is the id of the WebAssembly module that was built from these rules. It is empty if the
	// server has no such module.
	Module  string           `json:"module"`
	Buttons map[Keys]Binding `json:"buttons"`
	// Fields lists the fields of a player's [Gear], in order.
	Fields []Field `json:"fields"`
}

// A Binding names one of a game's buttons, and gives its default controls. Players can rebind them.
type Binding struct {
	// Name is the button's name in the settings.
	Name string `json:"name"`
	// Key is a space-separated list of KeyboardEvent.code values and "Mouse0" to "Mouse4", such as "KeyC
	// ControlLeft". Empty selects a free key.
	Key string `json:"key,omitempty"`
	// Pad is a space-separated list of gamepad buttons: A, B, X, Y, LB, RB, LT, RT, Back, Start, LS, RS,
	// Up, Down, Left and Right. Empty selects a free button, and "-" selects none.
	Pad string `json:"pad,omitempty"`
	// Touch labels the button on a touch screen. Empty is Name, and "-" shows no button.
	Touch string `json:"touch,omitempty"`
}

// A Field is one number or bool of a game's gear.
type Field struct {
	// Name is the field's path, such as "Arms.Loaded.0". It is empty for an unexported field.
	Name string `json:"name,omitempty"`
	// Type is "bool", "int", "uint", "float32" or "float64".
	Type   string `json:"type"`
	Public bool   `json:"public,omitempty"`
}

func (Rules) text() {}

// Append appends the message's frame to dst.
func (r Rules) Append(dst []byte) []byte {
	body, _ := json.Marshal(r) // It has nothing that can fail.
	return append(append(dst, `{"t":"_rules",`...), body[1:]...)
}

func decodeRules(o object) (Text, error) {
	var r Rules
	if !o.get("module", &r.Module) {
		return nil, errors.New(`proto: a _rules message needs a string "module"`)
	}
	o.get("buttons", &r.Buttons)
	o.get("fields", &r.Fields)
	return r, nil
}

// Gear is the encoded per-player state of a game's rules. In another player's gear, fields that are not
// public are zero. The Read method of the rules decodes it.
type Gear string

// A Look is a player's shape and public gear. A snapshot has no Look for a player of the standard shape
// whose public fields are all zero.
type Look struct {
	ID    int
	Shape Shape
	Gear  []byte
}

// Append appends the look to dst, in the encoding of [Extras.Looks].
func (l Look) Append(dst []byte) []byte {
	dst = append(dst, byte(l.ID))
	for _, size := range [...]int16{l.Shape.radius, l.Shape.height, l.Shape.eye} {
		dst = binary.AppendVarint(dst, int64(size))
	}
	return append(binary.AppendUvarint(dst, uint64(len(l.Gear))), l.Gear...)
}

// allLooks yields the looks, and stops at a truncated entry. The looks share memory with e.
func (e *Extras) allLooks() iter.Seq[Look] {
	return func(yield func(Look) bool) {
		for r := (byteReader{rest: e.Looks}); len(r.rest) > 0; {
			metres := func(standard int64) float64 { return float64(standard+r.signed()) / 100 }
			l := Look{ID: int(r.byte()), Shape: NewShape(metres(standardRadius), metres(standardHeight), metres(standardEye))}
			if l.Gear = r.take(r.unsigned()); r.short || !yield(l) {
				return
			}
		}
	}
}

// An Event is something that a player's step emitted. Several snapshots in a row repeat it, so that a
// client which misses a snapshot still receives it.
type Event struct {
	ID  int
	Ack uint8 // the low bits of the player's Ack after that step
	// Age is the number of ticks since the first snapshot that had the event. The event is new to a client
	// whose previous snapshot is more than Age ticks old.
	Age        uint8
	Name       string
	Value      int32
	Yaw, Pitch float64
}

// Append appends the event to dst, in the encoding of [Extras.Events].
func (e Event) Append(dst []byte) []byte {
	dst = append(append(dst, byte(e.ID), e.Ack, e.Age, byte(len(e.Name))), e.Name...)
	dst = binary.BigEndian.AppendUint16(binary.AppendVarint(dst, int64(e.Value)), packYaw(e.Yaw))
	return binary.BigEndian.AppendUint16(dst, packPitch(e.Pitch))
}

// NewEvents yields, oldest first, the events that are new to a client whose previous snapshot was the
// given number of ticks before this one.
func (e *Extras) NewEvents(ticks int) iter.Seq[Event] {
	return func(yield func(Event) bool) {
		for r := (byteReader{rest: e.Events}); len(r.rest) > 0; {
			event := Event{ID: int(r.byte()), Ack: r.byte(), Age: r.byte()}
			name := r.take(uint64(r.byte()))
			event.Value, event.Yaw, event.Pitch = int32(r.signed()), unpackYaw(r.uint16()), unpackPitch(r.uint16())
			if r.short || int(event.Age) >= ticks {
				continue
			}
			if event.Name = string(name); !yield(event) {
				return
			}
		}
	}
}
