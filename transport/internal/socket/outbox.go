package socket

import (
	"slices"

	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/transport/internal/ws"
)

// chunkSize is about the most that is handed to the writer at once. Until then a
// snapshot can be replaced, and a ping can go first.
const chunkSize = 8 << 10

// An outbox holds the WebSocket frames that wait for one client.
type outbox struct {
	control  []byte // pings and pongs, which jump the queue
	controls int
	items    []item
	bytes    []byte // the frames of the items that are not shared, back to back
	reliable int    // of those bytes, the ones that nothing can replace
	// grace is how much of a shared payload the client has taken since the box was
	// last empty. That much more may wait, or a game's messages would drop a slow
	// client before its map was through.
	grace int
}

type item struct {
	kind   room.Kind
	size   int       // in bytes
	opcode ws.Opcode // of the next fragment of shared
	shared []byte    // what is left of a shared payload
}

func (o *outbox) empty() bool { return len(o.items) == 0 && o.controls == 0 }

// unsent counts the bytes that could pile up without bound.
func (o *outbox) unsent() int { return max(o.reliable-o.grace, 0) + len(o.control) }

// push queues a frame, and reports whether it replaced another.
func (o *outbox) push(f room.Frame) (replaced bool) {
	opcode := ws.Binary
	if f.Text {
		opcode = ws.Text
	}
	if f.Shared && f.Kind == room.Reliable && len(f.Data) > 0 {
		o.items = append(o.items, item{opcode: opcode, shared: f.Data})
		return false
	}
	replaced = f.Kind != room.Reliable && o.drop(f.Kind)
	if replaced && f.Kind == room.Roster {
		o.drop(room.Snapshot) // which would now come before the roster that it needs
	}
	o.add(f.Kind, opcode, f.Data)
	return replaced
}

func (o *outbox) add(kind room.Kind, opcode ws.Opcode, payload []byte) {
	before := len(o.bytes)
	o.bytes = ws.AppendFrame(o.bytes, opcode, payload)
	size := len(o.bytes) - before
	o.items = append(o.items, item{kind: kind, size: size})
	if kind == room.Reliable {
		o.reliable += size
	}
}

func (o *outbox) drop(kind room.Kind) bool {
	at := 0
	for i, it := range o.items {
		if it.kind == kind {
			o.bytes = slices.Delete(o.bytes, at, at+it.size)
			o.items = slices.Delete(o.items, i, i+1)
			return true
		}
		at += it.size
	}
	return false
}

func (o *outbox) pushControl(opcode ws.Opcode, payload []byte) {
	o.control = ws.AppendFrame(o.control, opcode, payload)
	o.controls++
}

// finish queues the close frame. A large payload would hold it up for longer
// than a closing socket lives, so that goes, with all that depends on it.
func (o *outbox) finish(reason proto.Reason) {
	if slices.ContainsFunc(o.items, func(it item) bool { return len(it.shared) > chunkSize }) {
		*o = outbox{}
	}
	o.add(room.Reliable, ws.Close, reason.Append(nil))
}

// take appends the next frames to dst, and counts them.
func (o *outbox) take(dst []byte) (_ []byte, frames int) {
	dst, frames = append(dst, o.control...), o.controls
	o.control, o.controls = trim(o.control, len(o.control)), 0
	done, at := 0, 0
	for ; done < len(o.items) && len(dst) < chunkSize; frames++ {
		it := &o.items[done]
		switch {
		case len(it.shared) > chunkSize:
			dst = append(ws.Header{Opcode: it.opcode, Length: chunkSize}.Append(dst), it.shared[:chunkSize]...)
			it.opcode, it.shared = ws.Continuation, it.shared[chunkSize:]
			o.grace += chunkSize
			continue
		case it.shared != nil:
			dst = ws.AppendFrame(dst, it.opcode, it.shared)
		case it.kind == room.Reliable:
			o.reliable -= it.size
		}
		dst = append(dst, o.bytes[at:at+it.size]...)
		at += it.size
		done++
	}
	o.items, o.bytes = slices.Delete(o.items, 0, done), trim(o.bytes, at)
	if len(o.items) == 0 {
		o.grace = 0
	}
	return dst, frames
}

// trim removes the first n bytes, and lets go of a buffer that a burst has grown.
func trim(b []byte, n int) []byte {
	if n == len(b) && cap(b) > 2*chunkSize {
		return nil
	}
	return b[:copy(b, b[n:])]
}
