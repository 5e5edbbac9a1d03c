package proto

import (
	"errors"
	"strconv"
)

// Room gives the name of the room that a client is in, which quick play or the
// host's admission may have chosen. It is the first answer to a [Join] that lists
// [CanRoom]. A resume, and a link for friends, should ask for this room.
type Room struct {
	Name string
	// MessageBytes, unless zero, is the largest message that the host takes.
	MessageBytes int
}

// Append appends the message's frame to dst.
func (r Room) Append(dst []byte) []byte {
	dst = appendString(append(dst, `{"t":"_room","name":`...), r.Name)
	if r.MessageBytes != 0 {
		dst = strconv.AppendInt(append(dst, `,"messageBytes":`...), int64(r.MessageBytes), 10)
	}
	return append(dst, '}')
}

// Wait follows each [Full] for a client that lists [CanWait]. That client is in
// line for as long as it stays connected, and is seated without asking again.
type Wait struct {
	Place int // from 1
}

// Append appends the message's frame to dst.
func (w Wait) Append(dst []byte) []byte {
	return append(strconv.AppendInt(append(dst, `{"t":"_wait","place":`...), int64(w.Place), 10), '}')
}

func (Room) text() {}
func (Wait) text() {}

func decodeRoom(o object) (Text, error) {
	if r := (Room{}); o.get("name", &r.Name) {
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
