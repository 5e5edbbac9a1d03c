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
	// grace is how much of a map the client has taken since the box was last
	// empty. That much more may wait, or a game's messages would drop a slow
	// client before its map was through.
	grace int
}

// An item is one message. Only a Reliable one with no topic is never replaced.
type item struct {
	kind   room.Kind
	topic  string
	size   int       // in bytes
	opcode ws.Opcode // of the next fragment of shared
	shared []byte    // what is left of a shared payload
}

func (it item) begun() bool { return it.opcode == ws.Continuation }

// isMap reports whether the item is a map, with more than one piece still to go.
func (it item) isMap() bool { return it.topic == "" && len(it.shared) > chunkSize }

// floats reports whether the item may change places with others that float.
func (it item) floats() bool { return it.kind == room.Snapshot || it.topic != "" && !it.begun() }

func (o *outbox) empty() bool { return len(o.items) == 0 && o.controls == 0 }

// unsent counts the bytes that could pile up without bound.
func (o *outbox) unsent() int { return max(o.reliable-o.grace, 0) + len(o.control) }

// push queues a frame, and reports whether it replaced another.
func (o *outbox) push(f room.Frame) (replaced bool) {
	it := item{kind: f.Kind, topic: f.Topic, opcode: ws.Binary}
	if f.Text {
		it.opcode = ws.Text
	}
	if f.Shared && f.Kind == room.Reliable && len(f.Data) > 0 {
		it.shared = f.Data
	}
	at := len(o.items)
	if it.floats() {
		at, replaced = o.replaceFloating(it)
	} else if it.kind == room.Roster {
		at, replaced = o.replaceRoster()
	}
	o.insert(at, it, f.Data)
	return replaced
}

// replaceFloating removes the snapshot or state that it makes pointless, and
// returns the place for it: behind every message, but otherwise the old one's.
// If both always went to the back, either could keep the other out for ever.
func (o *outbox) replaceFloating(it item) (at int, replaced bool) {
	old := slices.IndexFunc(o.items, func(other item) bool {
		return other.floats() && other.kind == it.kind && other.topic == it.topic
	})
	if old < 0 {
		return len(o.items), false
	}
	o.remove(old)
	for at = len(o.items); at > old && o.items[at-1].floats(); {
		at--
	}
	return at, true
}

// replaceRoster returns the place for a new roster. Messages may name the players
// of the one before them, so that stays, unless the client is far behind. Then
// the new one takes its place, and names all of them who are still there.
func (o *outbox) replaceRoster() (at int, replaced bool) {
	old := slices.IndexFunc(o.items, func(it item) bool { return it.kind == room.Roster })
	if old < 0 {
		return len(o.items), false
	}
	// A map takes effect with the roster after it, so none may overtake one.
	if slices.ContainsFunc(o.items[old:], func(it item) bool {
		return it.kind == room.Reliable && (o.unsent() < chunkSize || it.shared != nil && it.topic == "")
	}) {
		o.items[old].kind = room.Reliable
		o.reliable += o.items[old].size
		return len(o.items), false
	}
	o.remove(old)
	if i := slices.IndexFunc(o.items[old:], func(it item) bool { return it.kind == room.Snapshot }); i >= 0 {
		o.remove(old + i) // Its ids may be other players' by now.
	}
	return old, true
}

// offset is where in o.bytes an item starts.
func (o *outbox) offset(index int) (n int) {
	if index == len(o.items) {
		return len(o.bytes)
	}
	for _, it := range o.items[:index] {
		n += it.size
	}
	return n
}

func (o *outbox) insert(index int, it item, payload []byte) {
	if it.shared == nil {
		var head [ws.MaxHeader]byte
		header := ws.Header{Final: true, Opcode: it.opcode, Length: uint64(len(payload))}.Append(head[:0])
		at := o.offset(index)
		o.bytes = slices.Insert(slices.Insert(o.bytes, at, header...), at+len(header), payload...)
		it.size = len(header) + len(payload)
	}
	if it.kind == room.Reliable {
		o.reliable += it.size
	}
	o.items = slices.Insert(o.items, index, it)
}

func (o *outbox) remove(index int) {
	it, at := o.items[index], o.offset(index)
	if it.kind == room.Reliable {
		o.reliable -= it.size
	}
	o.bytes = slices.Delete(o.bytes, at, at+it.size)
	o.items = slices.Delete(o.items, index, index+1)
}

func (o *outbox) pushControl(opcode ws.Opcode, payload []byte) {
	o.control = ws.AppendFrame(o.control, opcode, payload)
	o.controls++
}

// finish queues the close frame. A map would hold it up for longer than a closing
// socket lives, so that goes, with all that depends on it.
func (o *outbox) finish(reason proto.Reason) {
	if slices.ContainsFunc(o.items, item.isMap) {
		*o = outbox{}
	}
	o.insert(len(o.items), item{opcode: ws.Close}, reason.Append(nil))
}

// take appends the next frames to dst, and counts them. It stops at a piece of a map
// that mayTakeMap refuses.
func (o *outbox) take(dst []byte, mayTakeMap func() bool) (_ []byte, frames int) {
	dst, frames = append(dst, o.control...), o.controls
	o.control, o.controls = trim(o.control, len(o.control)), 0
	done, at := 0, 0
	for ; done < len(o.items) && len(dst) < chunkSize; frames++ {
		it := &o.items[done]
		if it.isMap() && !mayTakeMap() {
			break
		}
		switch {
		case len(it.shared) > chunkSize:
			dst = append(ws.Header{Opcode: it.opcode, Length: chunkSize}.Append(dst), it.shared[:chunkSize]...)
			it.opcode, it.shared = ws.Continuation, it.shared[chunkSize:]
			if it.topic == "" {
				o.grace += chunkSize
			}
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
