package proto

import "errors"

// This file is the native dialect's notices, whose types start with "_".
//
// Its JavaScript twin is transport/web/client/net/proto/text.js.

func (Room) text()      {}
func (Wait) text()      {}
func (Load) text()      {}
func (Delay) text()     {}
func (Idle) text()      {}
func (Recording) text() {}

// Room gives the name of the room that a client is in, which quick play or the
// host's admission may have chosen. It is the first answer to a native [Join].
// A resume, and a link for friends, should ask for this room.
type Room struct {
	Name string
	// Public says that the room is one of quick play's. A client that comes back names
	// it in the query's "_room", so that it is public again after a restart.
	Public bool
	// MessageBytes, unless zero, is the largest message that the host takes.
	MessageBytes int
}

// Append appends the message's frame to dst.
func (r Room) Append(dst []byte) []byte {
	dst = appendString(append(dst, `{"t":"_room","name":`...), r.Name)
	if r.Public {
		dst = append(dst, `,"public":true`...)
	}
	if r.MessageBytes != 0 {
		dst = appendInt(append(dst, `,"messageBytes":`...), r.MessageBytes)
	}
	return append(dst, '}')
}

// Wait follows each [Full] for a native client, unless it said [Join.NoWait]. The client
// is in line for as long as it stays connected, and is seated without asking again.
type Wait struct {
	Place int // from 1
}

// Append appends the message's frame to dst.
func (w Wait) Append(dst []byte) []byte {
	return append(appendInt(append(dst, `{"t":"_wait","place":`...), w.Place), '}')
}

func decodeRoom(o object) (Text, error) {
	if r := (Room{}); o.get("name", &r.Name) {
		o.get("public", &r.Public)
		o.get("messageBytes", &r.MessageBytes)
		return r, nil
	}
	return nil, errors.New(`proto: a _room has a string "name"`)
}

func decodeWait(o object) (Text, error) {
	if w := (Wait{}); o.get("place", &w.Place) {
		return w, nil
	}
	return nil, errors.New(`proto: a _wait has a number "place"`)
}

// Load warns a native client of a change of level: a [Map] of so
// many bytes follows, and then a roster. Once it has the roster, the client
// answers with a Load of its own. Until then the host ignores its inputs, which
// were meant for the old level.
type Load struct {
	Bytes int
}

// Append appends the message's frame to dst.
func (l Load) Append(dst []byte) []byte {
	dst = append(dst, `{"t":"_load"`...)
	if l.Bytes != 0 {
		dst = appendInt(append(dst, `,"bytes":`...), l.Bytes)
	}
	return append(dst, '}')
}

func decodeLoad(o object) (l Load) {
	o.get("bytes", &l.Bytes)
	return l
}

// Delay tells a native spectator that it is sent everything late. It
// comes before the first roster, and holds until a roster gives the client a seat.
type Delay struct {
	Seconds int
	// Buffering says that the host has nothing that old to show yet, so the roster is
	// empty. Within Seconds another Delay follows, and then the room as it was.
	Buffering bool
}

// Append appends the message's frame to dst.
func (d Delay) Append(dst []byte) []byte {
	dst = appendInt(append(dst, `{"t":"_delay","seconds":`...), d.Seconds)
	if d.Buffering {
		dst = append(dst, `,"buffering":true`...)
	}
	return append(dst, '}')
}

func decodeDelay(o object) (Text, error) {
	var d Delay
	if !o.get("seconds", &d.Seconds) || d.Seconds < 0 {
		return nil, errors.New(`proto: a _delay has "seconds", a whole number from 0`)
	}
	o.get("buffering", &d.Buffering)
	return d, nil
}

// Idle warns a player of a full room that it has not played for a while. If it
// stays idle for so many more seconds, it gives its seat up to anyone who asks.
// Zero withdraws the warning.
type Idle struct {
	Seconds int
}

// Append appends the message's frame to dst.
func (i Idle) Append(dst []byte) []byte {
	return append(appendInt(append(dst, `{"t":"_idle","seconds":`...), i.Seconds), '}')
}

// Recording gives the name under which the host serves the room's replay, once
// that has ended. For a private room the name is a secret.
type Recording struct {
	Name string
}

// Append appends the message's frame to dst.
func (r Recording) Append(dst []byte) []byte {
	return append(appendString(append(dst, `{"t":"_recording","name":`...), r.Name), '}')
}

func decodeIdle(o object) (Text, error) {
	if i := (Idle{}); o.get("seconds", &i.Seconds) {
		return i, nil
	}
	return nil, errors.New(`proto: an _idle has a number "seconds"`)
}

func decodeRecording(o object) (Text, error) {
	if r := (Recording{}); o.get("name", &r.Name) {
		return r, nil
	}
	return nil, errors.New(`proto: a _recording has a string "name"`)
}
