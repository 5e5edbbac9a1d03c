package sight

import (
	"math/bits"
	"slices"

	"github.com/tinyfps/tinyfps/level"
)

// viewMetres is how much wider than a region the place is from which a view is made for it.
// A wider one serves for longer, and hides less.
const viewMetres = 2.5

// A view is all that may be seen from a place. It takes far longer to make than a beam, and then
// answers at once for any number of targets, and for any viewer whose region the place holds.
type view struct {
	circle         // of the place
	storey band    // of the place
	pieces []piece // of the place

	doors []door // the portals that can move, of those that its lines met
	on    uint64 // the terrain's serial
	used  uint64 // the last tick at which a player had it

	boundless bool
	seen      []word // a bit for each piece of the level
	glimpses  []glimpse
}

// A door is a portal as it was when a view was made.
type door struct {
	*level.Edge
	open bool
}

// A word says which of 64 pieces have a glimpse, and where the first of those is.
type word struct {
	bits  uint64
	first int
}

// A glimpse holds what may be seen of one piece of the level.
type glimpse struct {
	box
	heights band
}

// shows reports whether the view may hold anything that is in some pieces, a box and a band. With no pieces, that is unknown.
func (v *view) shows(pieces []piece, b *box, heights band) bool {
	if v.boundless || len(pieces) == 0 {
		return true
	}
	for i := range pieces {
		number := uint(pieces[i].number)
		if w, bit := v.seen[number/64], uint64(1)<<(number%64); w.bits&bit != 0 {
			if g := &v.glimpses[w.first+bits.OnesCount64(w.bits&(bit-1))]; g.meets(*b) && g.heights.meets(heights) {
				return true
			}
		}
	}
	return false
}

// hides reports whether none of a region is in the view. A nil view hides nothing.
func (v *view) hides(r *region) bool {
	if v == nil {
		return false
	}
	b := r.box()
	return !v.shows(r.pieces, &b, band{r.low, r.high})
}

// A fit is how well a view serves a region.
type fit int

const (
	unfit fit = iota // It may lack something that can be seen from there.
	loose            // It holds all that can, but a new one would hide more.
	snug
)

func (v *view) fit(t *terrain, r *region) fit {
	if !v.holds(r.circle) || v.storey.join(r.storey) != v.storey ||
		v.storey != everyHeight && v.on != t.serial || // The slabs may have moved.
		slices.ContainsFunc(r.pieces, func(p piece) bool { return find(v.pieces, p.number) == nil }) {
		return unfit
	}
	best := snug
	if v.radius > r.radius+2*viewMetres || v.storey != r.storey {
		best = loose
	}
	if v.on == t.serial {
		return best
	}
	for _, d := range v.doors {
		if open := t.isOpen(d.Edge); open && !d.open {
			return unfit
		} else if open != d.open {
			best = loose
		}
	}
	return best
}

// A gallery keeps a room's views, so that players share them, and one who comes back needs no new one.
type gallery []*view

// best returns the view that fits a region best, or nil. It tries a likely one first.
func (g gallery) best(t *terrain, r *region, likely *view) (best *view, most fit) {
	if likely != nil && likely.fit(t, r) == snug {
		return likely, snug
	}
	for _, v := range g {
		if !v.holds(r.circle) {
			continue
		}
		if f := v.fit(t, r); f == snug {
			return v, f
		} else if f > most {
			best, most = v, f
		}
	}
	return best, most
}

// blank returns a view to make anew. Once there are enough, it is the one that has been out of use for longest.
func (g *gallery) blank(enough int, tick uint64) *view {
	var oldest *view
	for _, v := range *g {
		if v.used < tick && (oldest == nil || v.used < oldest.used) {
			oldest = v
		}
	}
	if oldest == nil || len(*g) < enough {
		oldest = new(view)
		*g = append(*g, oldest)
	}
	return oldest
}
