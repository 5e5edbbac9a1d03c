package proto

import "strconv"

// Load warns a client that lists [CanMove] of a change of level: a [Map] of so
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
		dst = strconv.AppendInt(append(dst, `,"bytes":`...), int64(l.Bytes), 10)
	}
	return append(dst, '}')
}

func (Load) text() {}

func decodeLoad(o object) (l Load) {
	o.get("bytes", &l.Bytes)
	return l
}
