package proto

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
)

// This file's JavaScript twin is transport/web/client/net/proto/message.js.

// A Message is a text frame that a game defines. Stock clients and servers ignore it.
type Message struct {
	Type string // the frame's "t"
	JSON []byte // the whole frame
}

// NewMessage returns a message of type t with the fields of v. v must be nil, or marshal to a JSON object
// with no key "t" or "T". The protocol reserves the types join, watch, roster, full, map, seat and
// respawn, and all types that start with "_".
func NewMessage(t string, v any) (Message, error) {
	if err := checkGameType(t); err != nil {
		return Message{}, err
	}
	body, err := marshal(v)
	if err != nil {
		return Message{}, fmt.Errorf("proto: message %q: %w", t, err)
	}
	frame := appendString([]byte(`{"t":`), t)
	switch {
	case string(body) == "null" || string(body) == "{}":
		return Message{t, append(frame, '}')}, nil
	case body[0] != '{':
		return Message{}, fmt.Errorf("proto: message %q: %T is not a JSON object; put it in a struct or a map", t, v)
	case hasTypeKey(body):
		return Message{}, fmt.Errorf(`proto: message %q: %T has a key "t" or "T", which is reserved for the message type`, t, v)
	}
	// A json.RawMessage inside v may hold bytes that no text frame can carry.
	body = bytes.ToValidUTF8(body, []byte("\uFFFD"))
	return Message{t, append(append(frame, ','), body[1:]...)}, nil
}

// hasTypeKey reports whether a compact JSON object has the key "t", or the "T" that
// Decode would take for it. Parsing costs more than marshalling did, and games
// publish every tick, so it parses only where such a key could be spelt.
func hasTypeKey(body []byte) bool {
	spelt := func(s string) bool { return bytes.Contains(body, []byte(s)) }
	if !spelt(`"t":`) && !spelt(`"T":`) && !spelt(`\u00`) {
		return false
	}
	var o object
	return json.Unmarshal(body, &o) == nil && (o["t"] != nil || o["T"] != nil)
}

// reservedTypes are the types that the protocol keeps. A test of the browser
// client holds its own list to this one.
var reservedTypes = []string{"join", "watch", "roster", "full", "map", "seat", "respawn"}

func checkGameType(t string) error {
	if t == "" || slices.Contains(reservedTypes, t) || strings.HasPrefix(t, "_") {
		return fmt.Errorf("proto: the message type %q is reserved by the protocol", t)
	}
	return nil
}

// marshal leaves <, > and & as they are. A frame never goes into a page as markup,
// and escaping them would let a player's text grow sixfold on its way to the others.
func marshal(v any) ([]byte, error) {
	var b bytes.Buffer
	encoder := json.NewEncoder(&b)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(v)
	return bytes.TrimSuffix(b.Bytes(), []byte("\n")), err
}

// Append appends the message's frame to dst.
func (m Message) Append(dst []byte) []byte { return append(dst, m.JSON...) }

// Decode unmarshals the message into v.
func (m Message) Decode(v any) error { return json.Unmarshal(m.JSON, v) }
