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

// An outbox holds the WebSocket frames that wait for one client. Messages go out in order, and
// nothing passes one. A snapshot passes any state. A message does so only when states are
// backed up, since it would otherwise hold up the snapshots behind it.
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

	messages  uint64 // queued so far
	states    topicQueue
	begun     item // the rest of a state that goes out in pieces
	allowance allowance
	backedUp  bool // states waited all the time between the last two snapshots
	// Since the last snapshot was queued:
	caughtUp bool // there has been a moment with no state waiting
	clogged  bool // the writer has never taken all that it could
}

// An item is one message, or a snapshot. Only a Reliable one is never replaced.
type item struct {
	kind   room.Kind
	number uint64    // how many messages were queued before it
	size   int       // in bytes
	opcode ws.Opcode // of the next fragment of shared
	shared []byte    // what is left of a shared payload
}

// isMap reports whether the item is a map, with more than one piece still to go.
func (it item) isMap() bool { return len(it.shared) > chunkSize }

func (it item) isSnapshot() bool { return it.kind == room.Snapshot }

// takeShared appends the next piece of a shared payload, which is nil after the last.
func (it *item) takeShared(dst []byte) []byte {
	if len(it.shared) <= chunkSize {
		dst, it.shared = ws.AppendFrame(dst, it.opcode, it.shared), nil
		return dst
	}
	dst = append(ws.Header{Opcode: it.opcode, Length: chunkSize}.Append(dst), it.shared[:chunkSize]...)
	it.opcode, it.shared = ws.Continuation, it.shared[chunkSize:]
	return dst
}

func (o *outbox) empty() bool {
	return len(o.items) == 0 && o.controls == 0 && o.states.first == nil && o.begun.shared == nil
}

// unsent counts the bytes that could pile up without bound.
func (o *outbox) unsent() int { return max(o.reliable-o.grace, 0) + len(o.control) }

// push queues a frame, and reports whether it replaced another.
func (o *outbox) push(f room.Frame) (replaced bool) {
	if f.Topic != "" {
		return o.states.put(f, o.messages, !o.backedUp)
	}
	it := item{kind: f.Kind, number: o.messages, opcode: opcodeOf(f)}
	if f.Shared && f.Kind == room.Reliable && len(f.Data) > 0 {
		it.shared = f.Data
	}
	at := len(o.items)
	switch f.Kind {
	case room.Snapshot:
		o.allowance.renew(o.clogged)
		o.backedUp = !o.caughtUp && o.states.first != nil && o.allowance.usage > 0
		o.caughtUp, o.clogged = false, true
		if old := slices.IndexFunc(o.items, item.isSnapshot); old >= 0 {
			o.remove(old)
			at, replaced = at-1, true
		}
	case room.Roster:
		if at, replaced = o.replaceRoster(); at < len(o.items) {
			it.number = o.items[at].number // It is as far ahead of the states as of the messages.
		}
		o.messages++
	default:
		o.messages++
	}
	o.insert(at, it, f.Data)
	return replaced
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
		return it.kind == room.Reliable && (o.unsent() < chunkSize || it.shared != nil)
	}) {
		o.items[old].kind = room.Reliable
		o.reliable += o.items[old].size
		return len(o.items), false
	}
	o.remove(old)
	if i := slices.IndexFunc(o.items[old:], item.isSnapshot); i >= 0 {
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
	o.allowance, o.backedUp = allowance{}, false // The last states go first.
	o.insert(len(o.items), item{opcode: ws.Close, number: o.messages}, reason.Append(nil))
}

// take appends the next frames to dst, and counts them. It stops at a piece of a map
// that mayTakeMap refuses.
func (o *outbox) take(dst []byte, mayTakeMap func() bool) (_ []byte, frames int) {
	dst, frames = append(dst, o.control...), o.controls
	o.control, o.controls = trim(o.control, len(o.control)), 0
	done, at := 0, 0
	for ; len(dst) < chunkSize; frames++ {
		if o.begun.shared != nil || o.beginState(o.items[done:]) {
			before := len(dst)
			dst = o.begun.takeShared(dst)
			o.allowance.spend(len(dst) - before)
			continue
		}
		if done == len(o.items) {
			break
		}
		it := &o.items[done]
		if it.isMap() {
			if !mayTakeMap() {
				break
			}
			dst, o.grace = it.takeShared(dst), o.grace+chunkSize
			continue
		}
		if it.shared != nil {
			dst = it.takeShared(dst)
		} else if it.kind == room.Reliable {
			o.reliable -= it.size
		}
		dst = append(dst, o.bytes[at:at+it.size]...)
		at += it.size
		done++
	}
	o.caughtUp = o.caughtUp || o.states.first == nil
	o.clogged = o.clogged && (done < len(o.items) || o.begun.shared != nil || o.states.first != nil && o.allowance.open())
	o.items, o.bytes = slices.Delete(o.items, 0, done), trim(o.bytes, at)
	if len(o.items) == 0 {
		o.grace = 0
	}
	return dst, frames
}

// beginState takes up the first state, if that goes before the items that wait.
func (o *outbox) beginState(items []item) bool {
	s := o.states.first
	if s == nil || !o.allowance.open() {
		return false
	}
	if len(items) > 0 {
		next := &items[0]
		if next.isSnapshot() || next.opcode == ws.Continuation || next.number < s.after || o.backedUp {
			return false
		}
	}
	o.begun = item{opcode: s.opcode, shared: s.data}
	o.states.remove(s)
	return true
}

// trim removes the first n bytes, and lets go of a buffer that a burst has grown.
func trim(b []byte, n int) []byte {
	if n == len(b) && cap(b) > 2*chunkSize {
		return nil
	}
	return b[:copy(b, b[n:])]
}
