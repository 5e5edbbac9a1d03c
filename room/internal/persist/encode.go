package persist

import (
	"encoding/binary"
	"fmt"
	"math"
	"math/bits"
	"math/rand/v2"
	"reflect"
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

	body    []byte
	spots   map[address]spot
	objects []address // by number, from 1
	inRoot  bool      // the value at hand is in a root's own memory
	inMap   bool      // or in a copy of a map's entry
	err     error
}

// A use is what one encoding makes of a plan.
type use struct {
	index     int // in its types, from 1
	pointedAt bool
}

type address struct {
	at unsafe.Pointer
	*plan
}

type spot struct {
	number, offset  int
	written, inside bool
}

// Encode returns some roots as bytes. nameOf names each object of an outside type.
func (c *Codec) Encode(roots []Root, nameOf func(outside any) (string, error)) ([]byte, error) {
	e := &encoder{nameOf: nameOf, spots: map[address]spot{}, body: make([]byte, 0, 4<<10)}
	addresses := make([]address, len(roots))
	for i, r := range roots {
		v := reflect.ValueOf(r.Pointer)
		addresses[i] = address{v.UnsafePointer(), c.plan(v.Type().Elem())}
		e.listType(addresses[i].plan)
	}
	names := binary.AppendUvarint(nil, uint64(len(roots)))
	for i, a := range addresses {
		names = e.appendPlace(appendText(names, roots[i].Name), a.plan, len(e.body))
		e.inRoot = true
		e.value(a.plan, a.at)
	}
	e.inRoot = false
	for i := 0; i < len(e.objects) && e.err == nil; i++ {
		if a := e.objects[i]; !e.spots[a].written {
			e.value(a.plan, a.at)
			s := e.spots[a]
			s.inside = false
			e.spots[a] = s
		}
	}
	if e.err != nil {
		return nil, e.err
	}
	return append(e.appendObjects(append(e.appendTypes(nil), names...)), e.body...), nil
}

func (e *encoder) listType(p *plan) {
	if p.number >= len(e.uses) {
		e.uses = append(e.uses, make([]use, p.number+1-len(e.uses))...)
	}
	if e.uses[p.number].index > 0 {
		return
	}
	e.types = append(e.types, p)
	e.uses[p.number].index = len(e.types)
	for _, part := range [...]*plan{p.key, p.elem} {
		if part != nil {
			e.listType(part)
		}
	}
	for _, f := range p.fields {
		e.listType(f.plan)
	}
	if p.kind == pointerKind {
		e.uses[p.elem.number].pointedAt = true
	}
}

func (e *encoder) appendType(dst []byte, p *plan) []byte {
	return binary.AppendUvarint(dst, uint64(e.uses[p.number].index-1))
}

func (e *encoder) appendPlace(dst []byte, p *plan, offset int) []byte {
	return binary.AppendUvarint(e.appendType(dst, p), uint64(offset))
}

func (e *encoder) appendTypes(dst []byte) []byte {
	dst = binary.AppendUvarint(dst, uint64(len(e.types)))
	for _, p := range e.types {
		dst = append(dst, byte(p.kind))
		for _, part := range [...]*plan{p.key, p.elem} {
			if part != nil {
				dst = e.appendType(dst, part)
			}
		}
		if p.kind == structKind {
			dst = binary.AppendUvarint(dst, uint64(len(p.fields)))
			for _, f := range p.fields {
				dst = e.appendType(appendText(dst, f.name), f.plan)
			}
		}
	}
	return dst
}

func (e *encoder) appendObjects(dst []byte) []byte {
	dst = binary.AppendUvarint(dst, uint64(len(e.objects)))
	for _, a := range e.objects {
		s := e.spots[a]
		dst = appendBool(e.appendPlace(dst, a.plan, s.offset), s.inside)
	}
	return dst
}

func (e *encoder) value(p *plan, at unsafe.Pointer) {
	if e.uses[p.number].pointedAt && !e.inMap {
		// One that was written alone, before its container was met, now has its true place.
		a := address{at, p}
		e.spots[a] = spot{number: e.spots[a].number, offset: len(e.body), written: true, inside: true}
	}
	switch p.kind {
	case boolKind:
		e.body = appendBool(e.body, *(*bool)(at))
	case intKind:
		spare := 64 - 8*p.size
		e.body = binary.AppendVarint(e.body, int64(load(at, p.size)<<spare)>>spare)
	case uintKind:
		e.count(load(at, p.size))
	case floatKind:
		e.float(p, at)
	case bytesKind:
		e.bytes(p, at)
	case listKind:
		e.list(p, at)
	case mapKind:
		e.entries(p, at)
	case structKind:
		e.fields(p, at)
	case pointerKind:
		e.pointer(p, at)
	case binaryKind:
		data, err := reflect.NewAt(p.of, at).Interface().(marshaler).MarshalBinary()
		e.fail(err)
		e.body = appendText(e.body, string(data))
	case outsideKind:
		e.outside(p, at)
	default:
		e.fail(fmt.Errorf(`a %v cannot be saved: tag the field that leads to it with save:"-"`, p.of))
	}
}

func (e *encoder) fail(err error) {
	if e.err == nil {
		e.err = err
	}
}

func (e *encoder) count(n uint64) { e.body = binary.AppendUvarint(e.body, n) }

// length is 0 for nil, which a program can tell from empty.
func (e *encoder) length(n int, isNil bool) {
	if isNil {
		n = -1
	}
	e.count(uint64(n + 1))
}

// float puts the high byte first, so that a round number is short.
func (e *encoder) float(p *plan, at unsafe.Pointer) {
	var f float64
	if p.goKind == reflect.Float32 {
		f = float64(*(*float32)(at))
	} else {
		f = *(*float64)(at)
	}
	e.count(bits.ReverseBytes64(math.Float64bits(f)))
}

func (e *encoder) bytes(p *plan, at unsafe.Pointer) {
	if p.goKind == reflect.String {
		e.length(len(*(*string)(at)), false)
		e.body = append(e.body, *(*string)(at)...)
		return
	}
	data := *(*[]byte)(at)
	e.length(len(data), data == nil)
	e.body = append(e.body, data...)
}

func (e *encoder) list(p *plan, at unsafe.Pointer) {
	v, inRoot, inMap := reflect.NewAt(p.of, at).Elem(), e.inRoot, e.inMap
	if p.goKind == reflect.Slice {
		at, e.inRoot, e.inMap = v.UnsafePointer(), false, false
	}
	e.length(v.Len(), at == nil)
	for i := range uintptr(v.Len()) {
		e.value(p.elem, unsafe.Add(at, i*p.elem.size))
	}
	e.inRoot, e.inMap = inRoot, inMap
}

func (e *encoder) entries(p *plan, at unsafe.Pointer) {
	m, inRoot, inMap := reflect.NewAt(p.of, at).Elem(), e.inRoot, e.inMap
	e.length(m.Len(), m.IsNil())
	e.inRoot, e.inMap = false, true
	key, elem := reflect.New(p.key.of), reflect.New(p.elem.of)
	for entry := m.MapRange(); entry.Next(); {
		key.Elem().SetIterKey(entry)
		elem.Elem().SetIterValue(entry)
		e.value(p.key, key.UnsafePointer())
		e.value(p.elem, elem.UnsafePointer())
	}
	e.inRoot, e.inMap = inRoot, inMap
}

func (e *encoder) fields(p *plan, at unsafe.Pointer) {
	for i := range p.fields {
		f := &p.fields[i]
		e.value(f.plan, unsafe.Add(at, f.offset))
	}
	if len(p.fields) == 0 {
		e.body = append(e.body, 0) // Every value takes a byte, which bounds what a length can claim.
	}
	for _, f := range p.unstored {
		if setUpAgain := f.kind == codeKind && e.inRoot; !setUpAgain && !reflect.NewAt(f.of, unsafe.Add(at, f.offset)).Elem().IsZero() {
			e.fail(fmt.Errorf(`the field %s of %v holds a %v, which cannot be saved: tag it, or the field that leads to it, with save:"-"`, f.name, p.of, f.of))
		}
	}
}

func (e *encoder) pointer(p *plan, at unsafe.Pointer) {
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
		e.count(0)
		return
	}
	s := e.spots[target]
	if s.number == 0 {
		e.objects = append(e.objects, target)
		s.number = len(e.objects)
		e.spots[target] = s
	}
	e.count(uint64(s.number))
}

func (e *encoder) outside(p *plan, at unsafe.Pointer) {
	name := ""
	if v := reflect.NewAt(p.of, at).Elem(); !v.IsNil() {
		var err error
		name, err = e.nameOf(v.Interface())
		e.fail(err)
	}
	e.body = appendText(e.body, name)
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

func appendText(dst []byte, s string) []byte {
	return append(binary.AppendUvarint(dst, uint64(len(s))), s...)
}

func appendBool(dst []byte, b bool) []byte {
	if b {
		return append(dst, 1)
	}
	return append(dst, 0)
}
