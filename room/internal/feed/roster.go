package feed

import (
	"bytes"

	"github.com/tinyfps/tinyfps/proto"
)

// encodeMembers returns the end of a roster, which is the same for all. It is encoded
// once, or a join to a large room would cost the square of its size.
func encodeMembers(members []proto.Member) []byte {
	_, list, _ := bytes.Cut(proto.Roster{Players: members}.Append(nil), []byte("["))
	return list
}

// sendMembers sends a roster that ends in the result of encodeMembers.
func (w *writer) sendMembers(v *Viewer, members []byte) {
	w.buf = append(bytes.TrimSuffix(proto.Roster{You: v.id}.Append(w.buf[:0]), []byte("]}")), members...)
	v.Sink.Send(Frame{Data: w.buf, Text: true, Kind: Roster})
}
