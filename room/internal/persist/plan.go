// Package persist encodes Go values so that another process, and another build, can restore them.
//
// It does what a room's state needs and encoding/gob does not: it reads unexported fields, keeps
// the identity of pointers, even of those into the middle of a value, and refers by name to
// objects that each process has of its own. Fields are matched by name, so a struct may gain or lose
// some between two builds.
//
// # Format
//
// Numbers are varints, and text is a length and its bytes. An encoding has four parts:
//
//   - Types: a count, and for each type its kind and the numbers of its key and element types. A
//     struct has a count, and the name and type of each field.
//   - Roots: a count, and for each root its name, its type and its offset in the body.
//   - Objects: a count, and for each target of a pointer its type, its offset, and whether it lies
//     inside another value.
//   - The body, which holds the values. A pointer is the number of an object, counted from 1. A
//     length is stored plus one, so that 0 is nil. A map that was already written is 2³² plus its
//     offset. A float is its 64 bits with the bytes reversed. A struct with no fields is one zero.
package persist

import (
	"cmp"
	"encoding"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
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
	// Owner is the outside type that stands for the owner of the saved state. A value that can
	// lead to it cannot be shared with other owners.
	Owner reflect.Type
	// Trusts reports whether a struct's pointers all count as tagged save:",owned".
	Trusts func(reflect.Type) bool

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
	bound     bool // every value of the type belongs to one owner
	trusted   bool // see Codec.Trusts
	key, elem *plan
	fields    []field
	unstored  []field               // those of code or of opaque types
	tagged    []reflect.StructField // those with the tag "-"
	ignored   []string              // the names of all that are not stored
	twice     string                // a name that two fields have, if any
}

type field struct {
	name   string
	offset uintptr
	owned  bool // it has the tag save:",owned"
	*plan
}

func (c *Codec) plan(t reflect.Type) *plan {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.plans == nil {
		c.plans = map[reflect.Type]*plan{}
	}
	known := len(c.plans)
	p := c.planLocked(t)
	for changed := len(c.plans) > known; changed; { // Types may form cycles, so one pass is not enough.
		changed = false
		for _, q := range c.plans {
			if !q.bound && q.hasBoundPart() {
				q.bound, changed = true, true
			}
		}
	}
	return p
}

func (p *plan) hasBoundPart() bool {
	return p.key != nil && p.key.bound || p.elem != nil && p.elem.bound ||
		slices.ContainsFunc(p.fields, func(f field) bool { return f.bound })
}

func (c *Codec) planLocked(t reflect.Type) *plan {
	if p := c.plans[t]; p != nil {
		return p
	}
	p := &plan{of: t, goKind: t.Kind(), size: t.Size(), number: len(c.plans), kind: c.kindOf(t)}
	p.bound = t == c.Owner || t == pcgType // A PCG is not safe to share.
	c.plans[t] = p
	switch {
	case t == sourceType:
		p.elem = c.planLocked(pcgType)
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
	p.trusted = c.Trusts(p.of)
	for f := range p.of.Fields() {
		tag, owned := strings.CutSuffix(f.Tag.Get("save"), ",owned")
		if tag == "-" {
			p.tagged = append(p.tagged, f)
		}
		if tag == "-" || f.Name == "_" || synchronizes(f.Type) {
			p.ignored = append(p.ignored, f.Name)
			continue
		}
		planned := field{cmp.Or(tag, f.Name), f.Offset, owned, c.planLocked(f.Type)}
		if planned.kind >= codeKind {
			p.unstored, p.ignored = append(p.unstored, planned), append(p.ignored, f.Name)
			continue
		}
		if slices.ContainsFunc(p.fields, func(other field) bool { return other.name == planned.name }) {
			p.twice = planned.name
		}
		p.fields = append(p.fields, planned)
	}
}

var syncMapType = reflect.TypeFor[sync.Map]()

// synchronizes is true of locks and the like, whose state means nothing to another process.
func synchronizes(t reflect.Type) bool {
	return t.PkgPath() == "sync" && t.Kind() == reflect.Struct && t != syncMapType
}

// sourceType is the one interface that is stored, so that a *rand.Rand is. It must hold a *rand.PCG.
var sourceType, pcgType = reflect.TypeFor[rand.Source](), reflect.TypeFor[rand.PCG]()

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
