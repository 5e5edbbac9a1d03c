// Package delay holds items back for a number of ticks, in bounded memory. It knows
// nothing of what they are, or of who gets them.
package delay

import "iter"

// overhead is about what an item costs besides its own bytes.
const overhead = 128

// Limits describes a [Buffer].
type Limits struct {
	// Ticks is the least time that an item is held.
	Ticks int
	// Bytes is the most that the buffer holds.
	Bytes int
	// StateRate is how many bytes of states enter in a tick, after a first
	// StateBurst. A state that has to wait for that is replaced by the next of its
	// topic, so states can change as often as they like and not fill the buffer.
	StateRate, StateBurst int
}

// A Buffer is a queue whose items come out in order, and never early. Each has a
// number, counted from 0. It is not safe for concurrent use.
type Buffer[T any] struct {
	limits Limits
	now    int64

	queue      []entry[T]
	head       uint64 // the number of queue[0]
	fresh      int    // entries at the end that have no due time yet
	marked     bool   // the last of those is a mark
	bytes      int
	overflowed bool

	credit  int                 // bytes of states that may enter
	waiting []string            // the topics of the states that may not, oldest first
	newest  map[string]entry[T] // and those states
}

type entry[T any] struct {
	item T
	size int
	due  int64
}

// New returns an empty buffer.
func New[T any](limits Limits) *Buffer[T] {
	return &Buffer[T]{limits: limits, credit: limits.StateBurst, newest: map[string]entry[T]{}}
}

// Push adds an item that holds so many bytes.
func (b *Buffer[T]) Push(item T, size int) {
	if e := (entry[T]{item: item, size: size + overhead}); b.charge(e.size) {
		b.enqueue(e)
	}
}

// PushState adds an item that the next of the same topic makes pointless. It may be
// skipped for that one, and may come out after items that were pushed later.
func (b *Buffer[T]) PushState(topic string, item T, size int) {
	e := entry[T]{item: item, size: size + overhead}
	old, waits := b.newest[topic]
	if !b.charge(e.size - old.size) {
		return
	}
	if b.newest[topic] = e; !waits {
		b.waiting = append(b.waiting, topic)
	}
	b.admitStates()
}

// Mark returns the number of a zero item that comes out as one pushed now would.
// Marks with nothing between them are the same item, so asking costs no memory.
func (b *Buffer[T]) Mark() uint64 {
	if !b.marked {
		var zero T
		b.Push(zero, 0)
		b.marked = true
	}
	return b.head + uint64(len(b.queue)) - 1
}

// Advance says that some ticks have passed, and yields the items that are now due.
// What was pushed during those ticks counts as pushed at their end.
func (b *Buffer[T]) Advance(ticks int) iter.Seq2[uint64, T] {
	b.now += int64(ticks)
	b.credit = min(b.credit+ticks*b.limits.StateRate, b.limits.StateBurst)
	b.admitStates()
	for ; b.fresh > 0; b.fresh-- {
		b.queue[len(b.queue)-b.fresh].due = b.now + int64(b.limits.Ticks)
	}
	b.marked = false
	return func(yield func(uint64, T) bool) {
		for len(b.queue) > b.fresh && b.queue[0].due <= b.now {
			e := b.queue[0]
			b.queue[0] = entry[T]{}
			b.queue, b.head, b.bytes = b.queue[1:], b.head+1, b.bytes-e.size
			if !yield(b.head-1, e.item) {
				return
			}
		}
	}
}

// Empty reports whether nothing is held.
func (b *Buffer[T]) Empty() bool { return b.bytes == 0 }

// Overflowed reports whether an item did not fit. The buffer takes none after that,
// so what comes out has no gap, but it ends there.
func (b *Buffer[T]) Overflowed() bool { return b.overflowed }

func (b *Buffer[T]) charge(size int) bool {
	if b.overflowed = b.overflowed || b.bytes+size > b.limits.Bytes; !b.overflowed {
		b.bytes += size
	}
	return !b.overflowed
}

func (b *Buffer[T]) enqueue(e entry[T]) {
	b.queue = append(b.queue, e)
	b.fresh, b.marked = b.fresh+1, false
}

// admitStates lets the credit go below zero, or a large state would never enter.
func (b *Buffer[T]) admitStates() {
	for len(b.waiting) > 0 && b.credit > 0 {
		topic := b.waiting[0]
		e := b.newest[topic]
		delete(b.newest, topic)
		b.waiting, b.credit = b.waiting[1:], b.credit-e.size
		b.enqueue(e)
	}
}
