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

// Room is the first answer to a native [Join]. It gives the room's real name, which quick play or the
// server's admission may have chosen. Use this name to reconnect, and in invitation links.
type Room struct {
	Name string
	// Public marks a quick play room. A reconnecting client puts the name in the query parameter "_room",
	// so that the room is public again after a server restart.
	Public bool
	// MessageBytes, unless zero, is the size of the largest message that the server accepts.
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

// Wait follows each [Full] that a native client receives, unless the client set [Join.NoWait]. The client
// stays in the queue for as long as it is connected, and gets a seat without asking again.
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
	return nil, errors.New(`proto: a _room message needs a string "name"`)
}

func decodeWait(o object) (Text, error) {
	if w := (Wait{}); o.get("place", &w.Place) {
		return w, nil
	}
	return nil, errors.New(`proto: a _wait message needs a number "place"`)
}

// Load announces a level change to a native client. A [Map] frame of Bytes bytes follows, and then a
// roster. After that roster, the client answers with its own Load. Until then the server ignores the
// client's inputs, which were meant for the old level.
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

// Delay tells a native spectator that everything it receives is delayed. It comes before the first roster,
// and applies until a roster gives the client a seat.
type Delay struct {
	Seconds int
	// Buffering means that the server has nothing old enough to show yet, so an empty roster follows.
	// Within Seconds, the client receives another Delay, any level change, and the real roster.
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
		return nil, errors.New(`proto: a _delay message needs "seconds", a whole number from 0`)
	}
	o.get("buffering", &d.Buffering)
	return d, nil
}

// Idle warns a player in a full room that it is idle. If the player stays idle for Seconds more, it can be
// evicted for a newcomer. Zero withdraws the warning.
type Idle struct {
	Seconds int
}

// Append appends the message's frame to dst.
func (i Idle) Append(dst []byte) []byte {
	return append(appendInt(append(dst, `{"t":"_idle","seconds":`...), i.Seconds), '}')
}

// Recording gives the name under which the server will serve the room's replay, after the room has closed.
// For a private room, the name is a secret.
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
	return nil, errors.New(`proto: an _idle message needs a number "seconds"`)
}

func decodeRecording(o object) (Text, error) {
	if r := (Recording{}); o.get("name", &r.Name) {
		return r, nil
	}
	return nil, errors.New(`proto: a _recording message needs a string "name"`)
}
