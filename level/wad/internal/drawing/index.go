package drawing

import (
	"errors"
	"slices"
)

// An Index finds the parts of a drawing that belong together.
type Index struct {
	*Drawing
	// Borders are each sector's lines.
	Borders [][]*Line
	tagged  map[int][]int
	named   map[int][]*Line
	// work is how many more sectors and lines may be looked up. Many lines can each
	// name many sectors, which would take time out of all proportion to the file.
	work int
}

const maxWork = 1 << 21

// NewIndex indexes a drawing, which must get no more lines.
func NewIndex(d *Drawing) *Index {
	x := &Index{d, make([][]*Line, len(d.Sectors)), map[int][]int{}, map[int][]*Line{}, maxWork}
	for i, s := range d.Sectors {
		for _, tag := range distinct(s.Tags) {
			x.tagged[tag] = append(x.tagged[tag], i)
		}
	}
	for i := range d.Lines {
		l := &d.Lines[i]
		for _, id := range distinct(l.IDs) {
			x.named[id] = append(x.named[id], l)
		}
		front, back := d.SectorOn(l, 0), d.SectorOn(l, 1)
		if front != None {
			x.Borders[front] = append(x.Borders[front], l)
		}
		if back != None && back != front {
			x.Borders[back] = append(x.Borders[back], l)
		}
	}
	return x
}

func distinct(numbers []int) []int {
	if len(numbers) < 2 {
		return numbers
	}
	return slices.Compact(slices.Sorted(slices.Values(numbers)))
}

// spend returns a list, or nothing once there has been too much work.
func spend[T any](x *Index, list []T) []T {
	if x.work -= len(list); x.work < 0 {
		return nil
	}
	return list
}

// Tagged returns the sectors that have a tag, in order.
func (x *Index) Tagged(tag int) []int { return spend(x, x.tagged[tag]) }

// Named returns the lines that have an id, in order.
func (x *Index) Named(id int) []*Line { return spend(x, x.named[id]) }

// Err reports whether answers have been left empty, for being too many.
func (x *Index) Err() error {
	if x.work < 0 {
		return errors.New("the map's specials act on sectors and lines more than 2 million times, which is the limit: remove some")
	}
	return nil
}

// Neighbours returns the sector beyond each of a sector's lines that has another.
func (x *Index) Neighbours(sector int) (neighbours []int) {
	for _, l := range spend(x, x.Borders[sector]) {
		for which := range 2 {
			if n := x.SectorOn(l, which); n != None && n != sector {
				neighbours = append(neighbours, n)
			}
		}
	}
	return neighbours
}

// TagsOf returns a sector's tags.
func (x *Index) TagsOf(sector int) []int { return spend(x, x.Sectors[sector].Tags) }

// StaticTags returns the tags by which specials and things find sectors as the map loads, to give
// them a 3D floor, a slope, a light or the like.
func (x *Index) StaticTags() map[int]bool {
	tags := map[int]bool{}
	for i := range x.Lines {
		switch l := &x.Lines[i]; {
		case l.Controls():
			tags[l.Args[0]] = true
		case l.Number == planeCopy:
			for _, tag := range l.Args[:4] {
				tags[tag] = true
			}
		}
	}
	for _, t := range x.Things {
		if t.Kind&^1 == copyPlaneThing && !x.flatThings {
			tags[t.Args[0]] = true
		}
	}
	return tags
}
