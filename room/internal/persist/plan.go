// Package persist encodes Go values so that another process, and another build, can restore them.
//
// It does what a room's state needs and encoding/gob does not: it reads unexported fields, keeps
// the identity of pointers, even of those into the middle of a value, and refers by name to
// objects that each process has of its own. Fields are matched by name, so a struct may gain or lose
// some between two builds. docs/guides/saving.md gives the format.
package persist

import (
	"cmp"
	"encoding"
	"math/rand/v2"
	"reflect"
	"slices"
	"sync"
)

// A kind is a sort of value in the format. The numbers are stored, so they never change.
type kind uint8

const (
	boolKind    kind = 1
	intKind     kind = 2
	uintKind    kind = 3
	floatKind   kind = 4
	bytesKind   kind = 5 // a string or a []byte
	listKind    kind = 6 // a slice or an array
	mapKind     kind = 7
	structKind  kind = 8
	pointerKind kind = 9
	binaryKind  kind = 10 // what the type's own MarshalBinary returns
	outsideKind kind = 11 // the name of one of the process's own objects

	// These two are never stored. Code is allowed in the memory of a root, where its program sets it up again.
	codeKind   kind = 100
	opaqueKind kind = 101
)

// seenMap is added to the offset of a map that has been written already, to stand in place of its length.
const seenMap uint64 = 1 << 32

// A Codec encodes and decodes. It is safe for concurrent use.
type Codec struct {
	// Outside lists the pointer types whose objects are named, and not encoded.
	Outside []reflect.Type

	mu    sync.Mutex
	plans map[reflect.Type]*plan
}

// A plan is how one Go type is stored.
type plan struct {
	of        reflect.Type
	goKind    reflect.Kind
	size      uintptr
	number    int // among the codec's plans
	kind      kind
	key, elem *plan
	fields    []field
	unstored  []field               // those of code or of opaque types
	tagged    []reflect.StructField // those with the tag "-"
	ignored   []string              // the names of all that are not stored
}

type field struct {
	name   string
	offset uintptr
	*plan
}

func (c *Codec) plan(t reflect.Type) *plan {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.plans == nil {
		c.plans = map[reflect.Type]*plan{}
	}
	return c.planLocked(t)
}

func (c *Codec) planLocked(t reflect.Type) *plan {
	if p := c.plans[t]; p != nil {
		return p
	}
	p := &plan{of: t, goKind: t.Kind(), size: t.Size(), number: len(c.plans), kind: c.kindOf(t)}
	c.plans[t] = p
	switch {
	case t == sourceType:
		p.elem = c.planLocked(reflect.TypeFor[rand.PCG]())
	case p.kind == listKind, p.kind == pointerKind:
		p.elem = c.planLocked(t.Elem())
	case p.kind == mapKind:
		p.key, p.elem = c.planLocked(t.Key()), c.planLocked(t.Elem())
	case p.kind == structKind && !synchronizes(t):
		c.planFields(p)
	}
	return p
}

func (c *Codec) planFields(p *plan) {
	for f := range p.of.Fields() {
		tag := f.Tag.Get("save")
		if tag == "-" {
			p.tagged = append(p.tagged, f)
		}
		if tag == "-" || f.Name == "_" || synchronizes(f.Type) {
			p.ignored = append(p.ignored, f.Name)
			continue
		}
		planned := field{cmp.Or(tag, f.Name), f.Offset, c.planLocked(f.Type)}
		if planned.kind >= codeKind {
			p.unstored, p.ignored = append(p.unstored, planned), append(p.ignored, f.Name)
		} else {
			p.fields = append(p.fields, planned)
		}
	}
}

var syncMapType = reflect.TypeFor[sync.Map]()

// synchronizes is true of locks and the like, whose state means nothing to another process.
func synchronizes(t reflect.Type) bool {
	return t.PkgPath() == "sync" && t.Kind() == reflect.Struct && t != syncMapType
}

// sourceType is the one interface that is stored, so that a *rand.Rand is. It must hold a *rand.PCG.
var sourceType = reflect.TypeFor[rand.Source]()

func (c *Codec) kindOf(t reflect.Type) kind {
	switch k := t.Kind(); {
	case slices.Contains(c.Outside, t):
		return outsideKind
	case marshalsItself(t):
		return binaryKind
	case k == reflect.Bool:
		return boolKind
	case k >= reflect.Int && k <= reflect.Int64:
		return intKind
	case k >= reflect.Uint && k <= reflect.Uint64:
		return uintKind
	case k == reflect.Float32, k == reflect.Float64:
		return floatKind
	case k == reflect.String, k == reflect.Slice && t.Elem() == reflect.TypeFor[byte]():
		return bytesKind
	case k == reflect.Slice, k == reflect.Array:
		return listKind
	case k == reflect.Map:
		return mapKind
	case k == reflect.Struct && t != syncMapType:
		return structKind
	case k == reflect.Pointer, t == sourceType:
		return pointerKind
	case k == reflect.Func, k == reflect.Chan:
		return codeKind
	}
	return opaqueKind
}

type marshaler interface {
	encoding.BinaryMarshaler
	encoding.BinaryUnmarshaler
}

// marshalsItself is false of a struct that may only have the methods of an embedded field, which
// would leave out its other fields.
func marshalsItself(t reflect.Type) bool {
	has := func(t reflect.Type) bool {
		want := reflect.TypeFor[marshaler]()
		return t.Implements(want) || reflect.PointerTo(t).Implements(want)
	}
	if t.Kind() == reflect.Pointer || t.Kind() == reflect.Interface || !has(t) {
		return false
	}
	if t.Kind() == reflect.Struct {
		for f := range t.Fields() {
			if f.Anonymous && has(f.Type) {
				return false
			}
		}
	}
	return true
}
