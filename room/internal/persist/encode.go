package persist

import (
	"encoding/binary"
	"fmt"
	"math/rand/v2"
	"reflect"
	"sync"
	"unsafe"
)

// A Root is a value that can be decoded by its name.
type Root struct {
	Name string
	// Pointer points to the value, and is not nil.
	Pointer any
}

// An encoder writes the roots, and then each object that a pointer leads to and that has not been
// written as a part of something else. A pointer is the number of an object. A table says at which
// offset each object is, so that it may as well lie inside another.
type encoder struct {
	nameOf func(outside any) (string, error)
	types  []*plan
	uses   []use // by the plans' numbers

	*scratch
	inRoot  bool // the value at hand is in a root's own memory
	inMap   bool // or in a copy of a map's entry
	depth   int
	unsaved []span
	err     error
}

// A use is what one encoding makes of a plan.
type use struct {
	index     int // in its types, from 1
	pointedAt bool
	inRoot    bool // a root is of this type, or has it in its own memory
	inline    bool // it is the type of a root, a field or an element
	owned     bool // its objects are declared to belong to the owner
}

type address struct {
	at unsafe.Pointer
	*plan
}

// A scratch is the memory of an encoder. To grow it afresh each time would double the time that a room stands still.
type scratch struct {
	body    []byte
	spots   []spot
	known   map[address]int // an index into spots
	objects []int           // the same, by the objects' numbers from 1
	maps    map[address]int // the offset of each
}

var scratches = sync.Pool{New: func() any { return &scratch{known: map[address]int{}, maps: map[address]int{}} }}

func (s *scratch) release() {
	clear(s.known)
	clear(s.maps)
	clear(s.spots)
	s.body, s.spots, s.objects = s.body[:0], s.spots[:0], s.objects[:0]
	scratches.Put(s)
}

// A spot is a value that a pointer may lead to.
type spot struct {
	address
	number, offset  int // its number is 0 until a pointer does
	written, inside bool
}

// Encode returns some roots as bytes. nameOf names each object of an outside type. Values of
// the owned types, and their parts, are known to belong to the owner.
func (c *Codec) Encode(roots []Root, nameOf func(outside any) (string, error), owned ...reflect.Type) ([]byte, error) {
	e := &encoder{nameOf: nameOf, scratch: scratches.Get().(*scratch)}
	defer e.release()
	addresses := make([]address, len(roots))
	for i, r := range roots {
		v := reflect.ValueOf(r.Pointer)
		addresses[i] = address{v.UnsafePointer(), c.plan(v.Type().Elem())}
		e.listType(addresses[i].plan)
		e.noteInRoot(addresses[i].plan)
		e.uses[addresses[i].number].inline = true
	}
	e.noteOwned()
	for _, t := range owned {
		e.ownParts(c.plan(t))
	}
	if e.checkTypes(); e.err != nil {
		return nil, e.err
	}
	names := binary.AppendUvarint(nil, uint64(len(roots)))
	for i, a := range addresses {
		names = e.appendPlace(appendText(names, roots[i].Name), a.plan, len(e.body))
		e.inRoot = true
		e.body = e.appendValue(e.body, a.plan, a.at)
	}
	e.inRoot = false
	for i := 0; i < len(e.objects) && e.err == nil; i++ {
		if s := e.spots[e.objects[i]]; !s.written {
			e.body = e.appendValue(e.body, s.plan, s.at)
			e.spots[e.objects[i]].inside = false
		}
	}
	for _, i := range e.objects {
		if s := &e.spots[i]; !s.inside {
			e.checkOwned(s.address)
		}
	}
	if e.err != nil {
		return nil, e.err
	}
	return append(e.appendObjects(append(e.appendTypes(nil), names...)), e.body...), nil
}

func (e *encoder) appendValue(dst []byte, p *plan, at unsafe.Pointer) []byte {
	if e.depth >= maxDepth { // The decoder would refuse it, and a slice that contains itself would never end.
		e.fail(fmt.Errorf("a %v is nested more than %d levels deep: link deep structures with pointers", p.of, maxDepth))
	}
	if e.err != nil {
		return dst
	}
	e.depth++
	dst = e.appendByKind(dst, p, at)
	e.depth--
	return dst
}

func (e *encoder) appendByKind(dst []byte, p *plan, at unsafe.Pointer) []byte {
	if e.uses[p.number].pointedAt && !e.inMap {
		// One that was written alone, before its container was met, now has its true place.
		s := &e.spots[e.spotOf(address{at, p})]
		s.offset, s.written, s.inside = len(dst), true, true
	}
	switch p.kind {
	case boolKind:
		return appendBool(dst, *(*bool)(at))
	case intKind:
		spare := 64 - 8*p.size
		return binary.AppendVarint(dst, int64(load(at, p.size)<<spare)>>spare)
	case uintKind:
		return binary.AppendUvarint(dst, load(at, p.size))
	case floatKind:
		if p.goKind == reflect.Float32 {
			return appendFloat(dst, float64(*(*float32)(at)))
		}
		return appendFloat(dst, *(*float64)(at))
	case bytesKind:
		if p.goKind == reflect.String {
			return append(appendLength(dst, len(*(*string)(at)), false), *(*string)(at)...)
		}
		data := *(*[]byte)(at)
		return append(appendLength(dst, len(data), data == nil), data...)
	case listKind:
		return e.appendList(dst, p, at)
	case mapKind:
		return e.appendMap(dst, p, at)
	case structKind:
		return e.appendFields(dst, p, at)
	case pointerKind:
		return binary.AppendUvarint(dst, uint64(e.numberOf(p, at)))
	case binaryKind:
		data, err := reflect.NewAt(p.of, at).Interface().(marshaler).MarshalBinary()
		e.fail(err)
		return appendText(dst, string(data))
	case outsideKind:
		return appendText(dst, e.nameAt(p, at))
	}
	return dst
}

func (e *encoder) fail(err error) {
	if e.err == nil {
		e.err = err
	}
}

// spotOf returns an index into spots.
func (e *encoder) spotOf(a address) int {
	i, known := e.known[a]
	if !known {
		i, e.spots = len(e.spots), append(e.spots, spot{address: a})
		e.known[a] = i
	}
	return i
}

func (e *encoder) appendList(dst []byte, p *plan, at unsafe.Pointer) []byte {
	v, inRoot, inMap := reflect.NewAt(p.of, at).Elem(), e.inRoot, e.inMap
	if p.goKind == reflect.Slice {
		at, e.inRoot, e.inMap = v.UnsafePointer(), false, false
	}
	dst = appendLength(dst, v.Len(), at == nil)
	for i := range uintptr(v.Len()) {
		dst = e.appendValue(dst, p.elem, unsafe.Add(at, i*p.elem.size))
	}
	e.inRoot, e.inMap = inRoot, inMap
	return dst
}

func (e *encoder) appendMap(dst []byte, p *plan, at unsafe.Pointer) []byte {
	m, inRoot, inMap := reflect.NewAt(p.of, at).Elem(), e.inRoot, e.inMap
	if !m.IsNil() {
		self := address{m.UnsafePointer(), p}
		if offset, seen := e.maps[self]; seen {
			return binary.AppendUvarint(dst, seenMap+uint64(offset))
		}
		e.maps[self] = len(dst)
	}
	dst = appendLength(dst, m.Len(), m.IsNil())
	e.inRoot, e.inMap = false, true
	key, elem := reflect.New(p.key.of), reflect.New(p.elem.of)
	for entry := m.MapRange(); entry.Next(); {
		key.Elem().SetIterKey(entry)
		elem.Elem().SetIterValue(entry)
		dst = e.appendValue(e.appendValue(dst, p.key, key.UnsafePointer()), p.elem, elem.UnsafePointer())
	}
	e.inRoot, e.inMap = inRoot, inMap
	return dst
}

func (e *encoder) appendFields(dst []byte, p *plan, at unsafe.Pointer) []byte {
	for i := range p.fields {
		f := &p.fields[i]
		dst = e.appendValue(dst, f.plan, unsafe.Add(at, f.offset))
	}
	if len(p.fields) == 0 {
		dst = append(dst, 0) // Every value takes a byte, which bounds what a length can claim.
	}
	if e.inRoot {
		e.unsaved = appendTagged(e.unsaved, p, at)
	}
	for _, f := range p.unstored {
		// A type that is in a root may be elsewhere too, where no program sets its code up again.
		if !e.inRoot && !reflect.NewAt(f.of, unsafe.Add(at, f.offset)).Elem().IsZero() {
			e.fail(unstorable(p, f))
		}
	}
	return dst
}

// numberOf returns that of the object to which a pointer leads, or 0 for nil.
func (e *encoder) numberOf(p *plan, at unsafe.Pointer) int {
	target := address{plan: p.elem}
	if p.goKind == reflect.Pointer {
		target.at = *(*unsafe.Pointer)(at)
	} else if source := *(*rand.Source)(at); source != nil {
		pcg, ok := source.(*rand.PCG)
		if target.at = unsafe.Pointer(pcg); !ok {
			e.fail(fmt.Errorf("a %T cannot be saved: use rand.NewPCG", source))
		}
	}
	if target.at == nil {
		return 0
	}
	i := e.spotOf(target)
	if e.spots[i].number == 0 {
		e.objects = append(e.objects, i)
		e.spots[i].number = len(e.objects)
	}
	return e.spots[i].number
}

func (e *encoder) nameAt(p *plan, at unsafe.Pointer) string {
	v := reflect.NewAt(p.of, at).Elem()
	if v.IsNil() {
		return ""
	}
	name, err := e.nameOf(v.Interface())
	e.fail(err)
	return name
}

// load reads an integer of some size, without its sign.
func load(at unsafe.Pointer, size uintptr) uint64 {
	switch size {
	case 1:
		return uint64(*(*uint8)(at))
	case 2:
		return uint64(*(*uint16)(at))
	case 4:
		return uint64(*(*uint32)(at))
	}
	return *(*uint64)(at)
}
