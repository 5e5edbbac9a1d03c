package persist

import (
	"encoding/binary"
	"fmt"
	"reflect"
)

// This file lists and checks the types of an encoding, and writes the tables that precede its values.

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
			e.uses[part.number].inline = e.uses[part.number].inline || p.kind != pointerKind
		}
	}
	for _, f := range p.fields {
		e.listType(f.plan)
		e.uses[f.number].inline = true
	}
	if p.kind == pointerKind {
		e.uses[p.elem.number].pointedAt = true
	}
}

func (e *encoder) noteInRoot(p *plan) {
	if e.uses[p.number].inRoot {
		return
	}
	if e.uses[p.number].inRoot = true; p.kind == listKind && p.goKind == reflect.Array {
		e.noteInRoot(p.elem)
	}
	for _, f := range p.fields {
		e.noteInRoot(f.plan)
	}
}

// checkTypes refuses what cannot be saved even while it is nil or empty, so that a game learns of it
// from its first save and not from an unlucky one.
func (e *encoder) checkTypes() {
	for _, p := range e.types {
		if p.kind >= codeKind {
			e.fail(fmt.Errorf(`a %v cannot be saved: tag the field that leads to it with save:"-"`, p.of))
		}
		for _, f := range p.unstored {
			if f.kind == opaqueKind || !e.uses[p.number].inRoot {
				e.fail(unstorable(p, f))
			}
		}
		if p.kind == pointerKind && !e.owns(p.elem) && !e.uses[p.elem.number].inline {
			e.fail(e.unowned(p.elem))
		}
		if p.twice != "" {
			e.fail(fmt.Errorf("two fields of %v would be saved under the name %q: change a save tag", p.of, p.twice))
		}
	}
}

func unstorable(p *plan, f field) error {
	return fmt.Errorf(`the field %s of %v is a %v, which cannot be saved: tag it, or the field that leads to it, with save:"-"`, f.name, p.of, f.of)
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
	for _, i := range e.objects {
		s := &e.spots[i]
		dst = appendBool(e.appendPlace(dst, s.plan, s.offset), s.inside)
	}
	return dst
}
