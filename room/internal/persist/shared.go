package persist

import (
	"fmt"
	"reflect"
	"runtime"
	"unsafe"
)

// This file finds pointers to memory that the next process sets up for itself, such as a row of a table
// of kinds. Such a pointer would come back leading to a copy, which is equal to no row of that table.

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

// checkOwned returns an error if an object, which is no part of any saved value, is seen to belong to the program.
func checkOwned(object *plan, at unsafe.Pointer, unsaved []span) error {
	const advice = "so it would be restored as a copy: keep an index or a name in its place"
	if object.size == 0 {
		return nil
	}
	if isStatic(at) {
		return fmt.Errorf("a *%v points into a package-level variable, %s", object.of, advice)
	}
	for _, s := range unsaved {
		if uintptr(at)-s.start < s.size {
			return fmt.Errorf(`a *%v points into the field %s, which has the tag save:"-", %s`, object.of, s.field, advice)
		}
	}
	return nil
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
