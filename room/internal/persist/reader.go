package persist

import (
	"encoding/binary"
	"errors"
)

// ErrDamaged says that some bytes are not what [Codec.Encode] made.
var ErrDamaged = errors.New("the data is damaged")

// maxDepth is the deepest that values nest, not counting pointers.
const maxDepth = 200

// A stored is a type as the data describes it.
type stored struct {
	kind      kind
	key, elem *stored
	fields    []storedField
	pointedAt bool
}

type storedField struct {
	name string
	*stored
}

// A place is where a value is in the body.
type place struct {
	*stored
	offset int
}

type object struct {
	place
	inside bool // another value
}

// contents is an encoding's tables, and its body.
type contents struct {
	roots   map[string]place
	objects []object
	body    []byte
}

// A reader takes numbers and text from bytes. After its first error it returns zeros.
type reader struct {
	data  []byte
	next  int
	depth int
	err   error
}

func (r *reader) fail(err error) {
	if r.next = len(r.data); r.err == nil {
		r.err = err
	}
}

func (r *reader) number() uint64 {
	n, size := binary.Uvarint(r.data[r.next:])
	if size <= 0 {
		r.fail(ErrDamaged)
		return 0
	}
	r.next += size
	return n
}

// below reads a number that must be less than a limit.
func (r *reader) below(limit int) int {
	n := r.number()
	if n >= uint64(limit) {
		r.fail(ErrDamaged)
		return 0
	}
	return int(n)
}

// count reads a number of things that each take a byte or more.
func (r *reader) count() int { return r.below(len(r.data) - r.next) }

// length is count for a list or a map. It is -1 for nil.
func (r *reader) length() int { return r.below(len(r.data)-r.next+1) - 1 }

// earlierMap reads the offset of a map that was written before, if that is what comes next.
func (r *reader) earlierMap() (offset int, ok bool) {
	n, size := binary.Uvarint(r.data[r.next:])
	if size <= 0 || n < seenMap || n-seenMap >= uint64(r.next) {
		return 0, false
	}
	r.next += size
	return int(n - seenMap), true
}

func (r *reader) take(n int) []byte {
	if n > len(r.data)-r.next {
		r.fail(ErrDamaged)
		return nil
	}
	r.next += n
	return r.data[r.next-n : r.next]
}

func (r *reader) text() string { return string(r.take(r.count())) }

// descend reports whether one more value may be entered. The caller then lowers depth again.
func (r *reader) descend() bool {
	if r.depth >= maxDepth {
		r.fail(ErrDamaged)
	}
	if r.err == nil {
		r.depth++
	}
	return r.err == nil
}

// skip passes a value that the program has no place for.
func (r *reader) skip(t *stored) {
	if t.kind == mapKind {
		if _, ok := r.earlierMap(); ok {
			return
		}
	}
	if !r.descend() {
		return
	}
	switch {
	case t.kind == bytesKind:
		r.take(max(r.length(), 0))
	case t.kind == binaryKind, t.kind == outsideKind:
		r.take(r.count())
	case t.kind == listKind, t.kind == mapKind:
		for range r.length() {
			if t.key != nil {
				r.skip(t.key)
			}
			r.skip(t.elem)
		}
	case len(t.fields) > 0:
		for _, f := range t.fields {
			r.skip(f.stored)
		}
	default:
		r.number()
	}
	r.depth--
}

func readContents(data []byte) (contents, error) {
	r := &reader{data: data}
	types := make([]stored, r.count())
	someType := func() *stored {
		if i := r.below(len(types)); r.err == nil {
			return &types[i]
		}
		return new(stored)
	}
	for i := range types {
		t := &types[i]
		switch t.kind = kind(r.below(256)); t.kind {
		case mapKind:
			t.key, t.elem = someType(), someType()
		case listKind, pointerKind:
			t.elem = someType()
		case structKind:
			for range r.count() {
				t.fields = append(t.fields, storedField{r.text(), someType()})
			}
		}
	}
	somePlace := func() place { return place{someType(), r.below(len(data))} }
	c := contents{roots: map[string]place{}}
	for range r.count() {
		name := r.text()
		c.roots[name] = somePlace()
	}
	c.objects = make([]object, r.count())
	for i := range c.objects {
		o := object{somePlace(), r.number() != 0}
		c.objects[i], o.pointedAt = o, true
	}
	c.body = data[r.next:]
	return c, r.err
}
