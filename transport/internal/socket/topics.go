package socket

import (
	"bytes"

	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/transport/internal/ws"
)

// A topicQueue holds the newest unsent frame of each topic, in the order of their turns. Each
// operation takes constant time.
type topicQueue struct {
	topics      map[string]*topic
	first, last *topic
}

// A topic is one topic's place in the queue. It is kept for the topic's next frame.
type topic struct {
	data   []byte
	opcode ws.Opcode
	// after is how many messages had been queued before it. It passes none of those.
	after      uint64
	waits      bool
	prev, next *topic
}

// put queues a frame behind so many messages, and reports whether it replaced another. It then
// takes that one's turn, unless inOrder is set and a message has come between the two.
func (q *topicQueue) put(f room.Frame, after uint64, inOrder bool) (replaced bool) {
	s := q.topics[f.Topic]
	if s == nil {
		if s = new(topic); q.topics == nil {
			q.topics = map[string]*topic{}
		}
		q.topics[f.Topic] = s
	}
	if replaced = s.waits; replaced && inOrder && s.after != after {
		q.remove(s)
	}
	if s.data, s.opcode, s.after = f.Data, opcodeOf(f), after; !f.Shared {
		s.data = bytes.Clone(f.Data)
	}
	if !s.waits {
		if s.waits, s.prev = true, q.last; q.last == nil {
			q.first = s
		} else {
			q.last.next = s
		}
		q.last = s
	}
	return replaced
}

func (q *topicQueue) remove(s *topic) {
	if s.prev == nil {
		q.first = s.next
	} else {
		s.prev.next = s.next
	}
	if s.next == nil {
		q.last = s.prev
	} else {
		s.next.prev = s.prev
	}
	*s = topic{}
}

func opcodeOf(f room.Frame) ws.Opcode {
	if f.Text {
		return ws.Text
	}
	return ws.Binary
}
