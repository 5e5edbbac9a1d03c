package proto

import (
	"errors"
	"strconv"
)

// Delay tells a spectator that lists [CanRoom] that it is sent everything late. It
// comes before the first roster, and holds until a roster gives the client a seat.
type Delay struct {
	Seconds int
	// Buffering says that the host has nothing that old to show yet, so the roster is
	// empty. Within Seconds another Delay follows, and then the room as it was.
	Buffering bool
}

// Append appends the message's frame to dst.
func (d Delay) Append(dst []byte) []byte {
	dst = strconv.AppendInt(append(dst, `{"t":"_delay","seconds":`...), int64(d.Seconds), 10)
	if d.Buffering {
		dst = append(dst, `,"buffering":true`...)
	}
	return append(dst, '}')
}

func (Delay) text() {}

func decodeDelay(o object) (Text, error) {
	var d Delay
	if !o.get("seconds", &d.Seconds) || d.Seconds < 0 {
		return nil, errors.New(`proto: a _delay has "seconds", a whole number from 0`)
	}
	o.get("buffering", &d.Buffering)
	return d, nil
}
