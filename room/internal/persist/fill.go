package persist

import (
	"bytes"
	"fmt"
	"math"
	"math/bits"
	"reflect"
	"slices"
	"unsafe"
)

// This file fills in one value from its stored form, which may be that of an earlier version of its type.

func (d *Decoder) value(t *stored, p *plan, at unsafe.Pointer) {
	if !d.descend() {
		return
	}
	if t.pointedAt {
		d.homes[home{place{t, d.next}, p}], d.filled[address{at, p}] = at, true
	}
	switch v := reflect.NewAt(p.of, at).Elem(); {
	case isNumber(t.kind) && isNumber(p.kind):
		d.setNumber(t.kind, v)
	case t.kind != p.kind || t.kind >= codeKind:
		d.fail(fmt.Errorf("the saved value cannot be read as a %v", p.of))
	case t.kind == boolKind:
		v.SetBool(d.number() != 0)
	case t.kind == bytesKind:
		d.setBytes(v)
	case t.kind == listKind:
		d.setList(t, p, v)
	case t.kind == mapKind:
		d.setMap(t, p, v)
	case t.kind == structKind:
		d.setFields(t, p, at)
	case t.kind == pointerKind:
		d.readPointer(p, v)
	case t.kind == binaryKind:
		if err := v.Addr().Interface().(marshaler).UnmarshalBinary([]byte(d.text())); err != nil {
			d.fail(err)
		}
	case t.kind == outsideKind:
		d.setOutside(v)
	}
	d.depth--
}

func (d *Decoder) readPointer(p *plan, v reflect.Value) {
	if n := d.below(len(d.objects) + 1); n > 0 {
		o := d.objects[n-1]
		l := link{slot: v, to: home{o.place, p.elem}, inside: o.inside, entry: d.entry}
		if p.goKind == reflect.Pointer && !v.IsNil() {
			l.former = v.UnsafePointer()
			if to, seen := d.formers[l.former]; !seen {
				d.formers[l.former] = l.to
			} else if to != l.to {
				d.formers[l.former] = home{}
			}
		}
		d.links = append(d.links, l)
	}
	v.SetZero()
}

func isNumber(k kind) bool { return k == intKind || k == uintKind || k == floatKind }

// setNumber lets a number change its type between builds, as long as it keeps its value.
func (d *Decoder) setNumber(k kind, v reflect.Value) {
	var saved reflect.Value
	var negative bool
	switch n := d.number(); k {
	case uintKind:
		saved = reflect.ValueOf(n)
	case intKind:
		saved, negative = reflect.ValueOf(int64(n>>1)^-int64(n&1)), n&1 != 0
	default:
		f := math.Float64frombits(bits.ReverseBytes64(n))
		if v.CanFloat() && !v.OverflowFloat(f) {
			v.SetFloat(f)
			return
		}
		saved, negative = reflect.ValueOf(f), f < 0
	}
	v.Set(saved.Convert(v.Type()))
	if !v.Convert(saved.Type()).Equal(saved) || v.CanUint() && negative || v.CanInt() && v.Int() < 0 != negative {
		d.fail(fmt.Errorf("%v does not fit in a %v", saved, v.Type()))
	}
}

func (d *Decoder) setBytes(v reflect.Value) {
	switch n := d.length(); {
	case n < 0:
		v.SetZero()
	case v.Kind() == reflect.String:
		v.SetString(string(d.take(n)))
	default:
		v.SetBytes(bytes.Clone(d.take(n)))
	}
}

func (d *Decoder) setList(t *stored, p *plan, v reflect.Value) {
	n := d.length()
	switch {
	case p.goKind == reflect.Array && n > v.Len():
		d.fail(fmt.Errorf("%d elements do not fit in a %v", n, p.of))
		return
	case p.goKind == reflect.Array:
	case n < 0:
		v.SetZero()
	case !p.bound && !d.owned || v.Len() == 0:
		v.Set(reflect.MakeSlice(p.of, n, n))
	case v.Len() != n || !d.claim(v.UnsafePointer(), p):
		resized := reflect.MakeSlice(p.of, n, n)
		reflect.Copy(resized, v)
		v.Set(resized)
	}
	for i := range n {
		d.value(t.elem, p.elem, v.Index(i).Addr().UnsafePointer())
	}
}

func (d *Decoder) setMap(t *stored, p *plan, v reflect.Value) {
	if offset, ok := d.earlierMap(); ok {
		after := d.next
		d.setEarlierMap(home{place{t, offset}, p}, v)
		if d.err == nil {
			d.next = after
		}
		return
	}
	self := home{place{t, d.next}, p}
	if m, made := d.maps[self]; made {
		v.Set(m)
		d.skip(t)
		return
	}
	n, outer := d.length(), d.entry
	if n < 0 {
		v.SetZero()
		return
	}
	m := reflect.ValueOf(v.Interface())
	inPlace := (p.bound || d.owned) && !m.IsNil() && d.claim(m.UnsafePointer(), p)
	if !inPlace {
		m = reflect.MakeMapWithSize(p.of, n)
	}
	d.maps[self] = m
	v.Set(m)
	for i := 0; i < n && d.err == nil; i++ {
		key, elem := reflect.New(p.key.of), reflect.New(p.elem.of)
		d.entry = &entry{of: m, key: key.Elem(), elem: elem.Elem()}
		d.entries = append(d.entries, d.entry)
		d.value(t.key, p.key, key.UnsafePointer())
		if former := m.MapIndex(key.Elem()); former.IsValid() {
			elem.Elem().Set(former)
		}
		d.value(t.elem, p.elem, elem.UnsafePointer())
	}
	m.Clear() // setPointers inserts the entries.
	d.entry = outer
}

// setEarlierMap decodes the map if its first holder has not been decoded.
func (d *Decoder) setEarlierMap(h home, v reflect.Value) {
	if m, made := d.maps[h]; made {
		v.Set(m)
	} else {
		d.valueAt(h, v.Addr().UnsafePointer())
	}
}

func (d *Decoder) setFields(t *stored, p *plan, at unsafe.Pointer) {
	fields := d.match(t, p)
	if len(fields) == 0 {
		d.number()
	}
	defer func(outer bool) { d.owned = outer }(d.owned)
	for i, f := range fields {
		if f == nil {
			d.skip(t.fields[i].stored)
			continue
		}
		d.owned = f.owned
		if d.value(t.fields[i].stored, f.plan, unsafe.Add(at, f.offset)); d.err != nil {
			d.err = fmt.Errorf("%s: %w", f.name, d.err)
			return
		}
	}
}

// match returns the Go field for each stored one, or nil. A struct that has both lost and gained fields
// may have had them renamed, and to go on would then lose their values in silence.
func (d *Decoder) match(t *stored, p *plan) []*field {
	fields, known := d.matches[match{t, p}]
	if known {
		return fields
	}
	var lost, gained []string
	for _, s := range t.fields {
		var f *field
		if i := slices.IndexFunc(p.fields, func(f field) bool { return f.name == s.name }); i >= 0 {
			f = &p.fields[i]
		} else if !slices.Contains(p.ignored, s.name) {
			lost = append(lost, s.name)
		}
		fields = append(fields, f)
	}
	for i := range p.fields {
		if !slices.Contains(fields, &p.fields[i]) {
			gained = append(gained, p.fields[i].name)
		}
	}
	if len(lost) > 0 && len(gained) > 0 {
		d.fail(fmt.Errorf(`%v has lost the fields %q and gained %q: if a field was renamed, tag it with its old name, as in save:%q`, p.of, lost, gained, lost[0]))
		return nil
	}
	for _, name := range lost {
		d.Dropped = append(d.Dropped, p.of.String()+"."+name)
	}
	d.matches[match{t, p}] = fields
	return fields
}

func (d *Decoder) setOutside(v reflect.Value) {
	name := d.text()
	if v.SetZero(); name == "" {
		return
	}
	switch found, err := d.Find(name); {
	case err != nil:
		d.fail(err)
	case reflect.TypeOf(found) != v.Type():
		d.fail(fmt.Errorf("it was saved as a %T, and is now a %v", found, v.Type()))
	default:
		v.Set(reflect.ValueOf(found))
	}
}
