package persist

import (
	"fmt"
	"reflect"
	"runtime"
	"slices"
	"unsafe"
)

// This file decides whether the target of a pointer belongs to the saved state. A pointer to anything else,
// such as a row of a table that all rooms share, would be restored as a pointer to a copy. The heap cannot
// tell the two cases apart, so an object is saved only if its type or a tag says that it is owned.

func (e *encoder) owns(p *plan) bool { return p.bound || p.size == 0 || e.uses[p.number].owned }

func (e *encoder) unowned(target *plan) error {
	var holders []string
	for _, p := range e.types {
		for _, f := range p.fields {
			if slices.Contains(f.targets(), target) {
				holders = append(holders, p.of.Name()+"."+f.name)
			}
		}
	}
	return fmt.Errorf(`a *%v in %v may point to a value that rooms share, which would be restored as a copy: `+
		`if the value belongs to this room, tag the field with save:",owned"; `+
		`otherwise save an index or a name instead, or tag the field with save:"-"`, target.of, holders)
}

// targets returns what the pointers in a field of this type point to, also inside slices and maps.
func (p *plan) targets() (targets []*plan) {
	for depth := 0; p.elem != nil && depth < maxDepth; p, depth = p.elem, depth+1 { // A type may contain itself.
		if p.key != nil && p.key.kind == pointerKind {
			targets = append(targets, p.key.elem)
		}
		if p.kind == pointerKind {
			targets = append(targets, p.elem)
		}
	}
	return targets
}

// noteOwned applies the tags of all listed types.
func (e *encoder) noteOwned() {
	for _, p := range e.types {
		for _, f := range p.fields {
			if !f.owned && !p.trusted {
				continue
			}
			for _, target := range f.targets() {
				e.uses[target.number].owned = true
			}
		}
	}
}

// ownParts declares as owned a type of plain data, and all types in it.
func (e *encoder) ownParts(p *plan) {
	if p.number < len(e.uses) {
		e.uses[p.number].owned = true
	}
	if p.elem != nil {
		e.ownParts(p.elem)
	}
	for _, f := range p.fields {
		e.ownParts(f.plan)
	}
}

// A span is the memory of a field that is not saved.
type span struct {
	start, size uintptr
	field       string
}

// appendTagged adds the spans of a struct's fields that have the tag "-", and of the slices in them.
func appendTagged(spans []span, p *plan, at unsafe.Pointer) []span {
	for i := range p.tagged {
		f := &p.tagged[i]
		spans = appendSpans(spans, reflect.NewAt(f.Type, unsafe.Add(at, f.Offset)).Elem(), f.Name)
	}
	return spans
}

func appendSpans(spans []span, v reflect.Value, field string) []span {
	switch v.Kind() {
	case reflect.Struct:
		for i := range v.NumField() {
			if f := v.Field(i); f.Kind() == reflect.Struct || f.Kind() == reflect.Slice {
				spans = appendSpans(spans, f, field)
			}
		}
	case reflect.Slice:
		return append(spans, span{v.Pointer(), uintptr(v.Len()) * v.Type().Elem().Size(), field})
	}
	return append(spans, span{v.UnsafeAddr(), v.Type().Size(), field})
}

// checkOwned fails unless an object, which is no part of any saved value, belongs to the owner.
func (e *encoder) checkOwned(object address) {
	const advice = "so it would be restored as a copy: save an index or a name instead"
	if object.size == 0 {
		return
	}
	if isStatic(object.at) {
		e.fail(fmt.Errorf("a *%v points into a package-level variable, %s", object.of, advice))
	}
	for _, s := range e.unsaved {
		if uintptr(object.at)-s.start < s.size {
			e.fail(fmt.Errorf(`a *%v points into the field %s, which has the tag save:"-", %s`, object.of, s.field, advice))
		}
	}
	if !e.owns(object.plan) {
		e.fail(e.unowned(object.plan))
	}
}

// isStatic reports whether the linker laid some memory out, as it does package-level variables and the slices
// and structs in their initializers. The runtime tells only by declining to attach a cleanup. That is
// slow, so it is asked only about addresses near a variable of ours.
func isStatic(at unsafe.Pointer) bool {
	const near = 1 << 28
	if uintptr(at)-uintptr(unsafe.Pointer(&sourceType))+near > 2*near {
		return false
	}
	cleanup := runtime.AddCleanup((*byte)(at), func(int) {}, 0)
	cleanup.Stop()
	return cleanup == runtime.Cleanup{}
}
