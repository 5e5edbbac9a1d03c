// Package plain encodes a struct of plain data, so that a game writes no codec. The struct is
// taken as a list of its numbers. Each that is not zero is written as a varint that counts the
// fields skipped before it, and then its value: a varint, or a float's bits, high byte first.
//
// Its JavaScript twin, which only reads, is transport/web/client/net/rules/wire.js.
package plain

import (
	"encoding/binary"
	"errors"
	"fmt"
	"reflect"
	"strconv"
	"unsafe"

	"github.com/tinyfps/tinyfps/proto"
)

// MaxSize is the most bytes that a struct may take, since it must fit in each snapshot.
const MaxSize = 256

var errDamaged = errors.New("physics: the gear is damaged, or belongs to different rules")

// A Layout says where the numbers of one type are.
type Layout struct {
	Fields []proto.Field
	of     reflect.Type
	slots  []slot // for each field
}

type slot struct {
	offset, size uintptr
	kind         reflect.Kind // Bool, Int, Uint or Float64, at any size
	public       bool
}

// Of returns the layout of a type, or says what in it is not plain data.
func Of(t reflect.Type) (*Layout, error) {
	l := &Layout{of: t}
	switch {
	case t.Kind() != reflect.Struct:
		return nil, fmt.Errorf("%s is not a struct", t.String())
	case t.Size() > MaxSize:
		return nil, fmt.Errorf("%s takes %d bytes, and the limit is %d: use smaller types, such as uint8", t.String(), t.Size(), MaxSize)
	}
	return l, l.add(t, place{})
}

// A place is where a part of the struct is.
type place struct {
	path            string
	offset          uintptr
	public, private bool // it is inside a field with that tag, of which "private" wins
	unexported      bool
}

func (p place) in(name string, offset uintptr) place {
	if p.path != "" && name != "" {
		p.path += "."
	}
	p.path, p.offset = p.path+name, p.offset+offset
	return p
}

func (l *Layout) add(t reflect.Type, at place) error {
	switch k := t.Kind(); {
	case k == reflect.Struct:
		return l.addStruct(t, at)
	case k == reflect.Array:
		for i := 0; i < t.Len() && t.Size() > 0; i++ {
			if err := l.add(t.Elem(), at.in(strconv.Itoa(i), uintptr(i)*t.Elem().Size())); err != nil {
				return err
			}
		}
	case k == reflect.Bool:
		l.addNumber(t, at, reflect.Bool, "bool")
	case k >= reflect.Int && k <= reflect.Int64:
		l.addNumber(t, at, reflect.Int, "int")
	case k >= reflect.Uint && k <= reflect.Uint64:
		l.addNumber(t, at, reflect.Uint, "uint")
	case k == reflect.Float32 || k == reflect.Float64:
		l.addNumber(t, at, reflect.Float64, k.String())
	default:
		return fmt.Errorf("the field %s is a %s: only bools, numbers, arrays and structs are plain data", at.path, t.String())
	}
	return nil
}

func (l *Layout) addStruct(t reflect.Type, at place) error {
	for i := range t.NumField() {
		f := t.Field(i)
		inner := at.in(f.Name, f.Offset)
		if f.Anonymous && f.Type.Kind() == reflect.Struct { // Its fields are promoted, as in Go.
			inner.path = at.path
		} else if !f.IsExported() {
			inner.unexported = true
		}
		switch tag := f.Tag.Get("gear"); tag {
		case "public":
			inner.public = true
		case "private":
			inner.private = true
		case "":
		default:
			return fmt.Errorf(`the field %s has the tag gear:%q, want "public" or "private"`, inner.path, tag)
		}
		if err := l.add(f.Type, inner); err != nil {
			return err
		}
	}
	return nil
}

func (l *Layout) addNumber(t reflect.Type, at place, kind reflect.Kind, name string) {
	if at.unexported {
		at.path = ""
	}
	public := at.public && !at.private
	l.Fields = append(l.Fields, proto.Field{Name: at.path, Type: name, Public: public})
	l.slots = append(l.slots, slot{at.offset, t.Size(), kind, public})
}

// base returns the address of the struct that v points to, which must be of the layout's type.
func (l *Layout) base(v any) unsafe.Pointer {
	p := reflect.ValueOf(v)
	if p.Type().Elem() != l.of {
		panic("plain: the value is not of the layout's type")
	}
	return p.UnsafePointer()
}

// Append appends the struct that v points to, or only its public fields.
func (l *Layout) Append(dst []byte, v any, onlyPublic bool) []byte {
	base, next := l.base(v), 0
	for i, s := range l.slots {
		bits := s.load(base)
		if bits == 0 || onlyPublic && !s.public {
			continue
		}
		dst, next = binary.AppendUvarint(dst, uint64(i-next)), i+1
		switch unused := 64 - 8*s.size; {
		case s.kind == reflect.Int:
			dst = binary.AppendVarint(dst, int64(bits<<unused)>>unused)
		case s.kind != reflect.Float64:
			dst = binary.AppendUvarint(dst, bits)
		case s.size == 4:
			dst = binary.BigEndian.AppendUint32(dst, uint32(bits))
		default:
			dst = binary.BigEndian.AppendUint64(dst, bits)
		}
	}
	return dst
}

// Read replaces the struct that v points to. After an error it has the fields up to there.
func (l *Layout) Read(v any, data []byte) error {
	base := l.base(v)
	clear(unsafe.Slice((*byte)(base), l.of.Size()))
	for slots := l.slots; len(data) > 0; slots = slots[1:] {
		skip, n := binary.Uvarint(data)
		if n <= 0 || skip >= uint64(len(slots)) {
			return errDamaged
		}
		slots, data = slots[skip:], data[n:]
		bits, n := slots[0].decode(data)
		if n <= 0 {
			return errDamaged
		}
		slots[0].store(base, bits)
		data = data[n:]
	}
	return nil
}

// decode returns a value's bits and the bytes that they took, which is 0 or less for damage.
func (s slot) decode(data []byte) (bits uint64, n int) {
	switch s.kind {
	case reflect.Int:
		v, n := binary.Varint(data)
		return uint64(v), n
	case reflect.Float64:
		if len(data) < int(s.size) {
			return 0, 0
		}
		for _, b := range data[:s.size] {
			bits = bits<<8 | uint64(b)
		}
		return bits, int(s.size)
	case reflect.Bool:
		bits, n = binary.Uvarint(data)
		return min(bits, 1), n
	}
	return binary.Uvarint(data)
}

func (s slot) load(base unsafe.Pointer) uint64 {
	switch p := unsafe.Add(base, s.offset); s.size {
	case 1:
		return uint64(*(*uint8)(p))
	case 2:
		return uint64(*(*uint16)(p))
	case 4:
		return uint64(*(*uint32)(p))
	default:
		return *(*uint64)(p)
	}
}

func (s slot) store(base unsafe.Pointer, bits uint64) {
	switch p := unsafe.Add(base, s.offset); s.size {
	case 1:
		*(*uint8)(p) = uint8(bits)
	case 2:
		*(*uint16)(p) = uint16(bits)
	case 4:
		*(*uint32)(p) = uint32(bits)
	default:
		*(*uint64)(p) = bits
	}
}
