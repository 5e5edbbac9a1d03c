package proto

import (
	"errors"
	"strconv"
)

// Idle warns a player of a full room that it has not played for a while. If it
// stays idle for so many more seconds, it gives its seat up to anyone who asks.
// Zero withdraws the warning.
type Idle struct {
	Seconds int
}

// Append appends the message's frame to dst.
func (i Idle) Append(dst []byte) []byte {
	return append(strconv.AppendInt(append(dst, `{"t":"_idle","seconds":`...), int64(i.Seconds), 10), '}')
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

func (Idle) text()      {}
func (Recording) text() {}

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
