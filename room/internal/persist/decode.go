package persist

import (
	"reflect"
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
