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

// A Decoder gives the roots of one encoding. Those that it gives share their objects, as the
// originals did.
type Decoder struct {
	// Find returns the object of an outside type that has a name.
	Find func(name string) (any, error)
	// Made, if set, is given a pointer to each new object, before that is filled in.
	Made func(pointer any)
	// Dropped lists the stored fields that the program has had no place for.
	Dropped []string

	codec *Codec
	contents
	reader
	matches map[match][]*field
	maps    map[home]reflect.Value

	// Pointers are set last, when every object has its address, and maps are filled after that.
	homes   map[home]unsafe.Pointer
	links   []link
	entries []*entry // that have yet to go into their maps
	entry   *entry   // the one at hand, if any

	// What the program has set up is filled in place where possible, since a hook may be bound to it.
	filled  map[address]bool
	formers map[unsafe.Pointer]home // the zero home if links with different targets have that former
	owned   bool                    // the field at hand has the tag save:",owned"
}

// A home is a stored value as one Go type.
type home struct {
	place
	as *plan
}

// A link is a pointer that has been read.
type link struct {
	slot   reflect.Value
	to     home
	inside bool
	entry  *entry         // that holds it, if any
	former unsafe.Pointer // what the program had set it to, if any
	target unsafe.Pointer // what it has been set to
}

type entry struct {
	of, key, elem reflect.Value
	inserted      bool
}

type match struct {
	from *stored
	to   *plan
}

// Decoder returns one for what [Codec.Encode] made. It keeps the bytes.
func (c *Codec) Decoder(data []byte) (*Decoder, error) {
	all, err := readContents(data)
	return &Decoder{
		codec: c, contents: all,
		matches: map[match][]*field{}, maps: map[home]reflect.Value{}, homes: map[home]unsafe.Pointer{},
		filled: map[address]bool{}, formers: map[unsafe.Pointer]home{},
	}, err
}

// Has reports whether there is a root with a name.
func (d *Decoder) Has(name string) bool { return d.roots[name].stored != nil }

// Decode fills in what a pointer points to from a root, which must exist. Fields that were not
// stored keep their values. The objects, maps and slices that the value already leads to are
// filled in place if they belong to the owner, and are replaced otherwise.
func (d *Decoder) Decode(name string, pointer any) error {
	v, first := reflect.ValueOf(pointer), len(d.links)
	d.reader = reader{data: d.body}
	d.valueAt(home{d.roots[name], d.codec.plan(v.Type().Elem())}, v.UnsafePointer())
	d.makeObjects(first)
	if d.err != nil {
		d.links, d.entries = d.links[:first], nil
		clear(d.homes)
		clear(d.maps)
		clear(d.filled)
		return d.err
	}
	d.setPointers()
	return nil
}

func (d *Decoder) valueAt(h home, at unsafe.Pointer) {
	if h.offset >= len(d.body) {
		d.fail(ErrDamaged)
	} else if d.err == nil {
		d.next = h.offset
		d.value(h.stored, h.as, at)
	}
}

// makeObjects decodes what the links from some number on lead to. An object that lay inside another
// value is made alone only if that value never turns up. A link whose former is disputed also waits for the second
// pass, since another link may have a better claim.
func (d *Decoder) makeObjects(first int) {
	for outer, inner := first, first; inner < len(d.links) && d.err == nil; {
		l := d.links[inner]
		if outer < len(d.links) {
			if l, outer = d.links[outer], outer+1; l.inside || l.former != nil && d.formers[l.former] != l.to {
				continue
			}
		} else {
			inner++
		}
		if d.homes[l.to] == nil {
			d.valueAt(l.to, d.memoryFor(l))
		}
	}
}

// memoryFor returns the memory to decode a link's target into.
func (d *Decoder) memoryFor(l link) unsafe.Pointer {
	if l.former != nil && !l.inside && !isStatic(l.former) && d.claim(l.former, l.to.as) {
		return l.former
	}
	made := reflect.New(l.to.as.of)
	if l.former != nil { // It has the settings, and the defaults of new fields.
		made.Elem().Set(reflect.NewAt(l.to.as.of, l.former).Elem())
	}
	if d.Made != nil {
		d.Made(made.Interface())
	}
	return made.UnsafePointer()
}

// claim reports whether no saved value has been decoded into some memory yet, and reserves that memory.
func (d *Decoder) claim(at unsafe.Pointer, p *plan) bool {
	free := !d.filled[address{at, p}]
	d.filled[address{at, p}] = true
	return free
}

// setPointers also mends those of earlier roots, whose objects may have turned out to lie in this one.
func (d *Decoder) setPointers() {
	for i := range d.links {
		l := &d.links[i]
		target := d.homes[l.to]
		if target == l.target || target == nil {
			continue
		}
		if e := l.entry; e != nil && e.inserted {
			e.of.SetMapIndex(e.key, reflect.Value{})
			e.inserted, d.entries = false, append(d.entries, e)
		}
		l.target = target
		l.slot.Set(reflect.NewAt(l.to.as.of, target))
	}
	for _, e := range d.entries {
		e.of.SetMapIndex(e.key, e.elem)
		e.inserted = true
	}
	d.entries = nil
}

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
