package physics

import (
	"math"
	"slices"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/proto"
)

// This file keeps a walker out of walls and other players.
//
// This file's JavaScript twin is transport/web/client/net/physics/slide.js.

const (
	// farthest limits one slide to less than a radius: any more could cross a
	// wall and end clear of it.
	farthest float64 = 0.399
	// ease is how far one slide brings a body out of a wall that it was put in.
	ease float64 = 0.14
	// parting is how far a player moves out of another in one step.
	parting float64 = 0.05
	// leaning is how far two players may overlap and not part. It is more than
	// the grain, or whoever is run into would be nudged by rounding.
	leaning float64 = 0.02
	// grain is that of other players' places in a snapshot. The server rounds
	// them alike, so that both ends meet the same obstacle.
	grain float64 = 256

	maxContacts = 8
)

// An obstacle is the index of an edge, or the complement of another player's.
type obstacle int32

// A contact is a body's depth in an obstacle, and the unit vector that leads out.
type contact struct{ x, z, depth float64 }

// slide returns where a short move ends, and whether that is still in a wall.
func (w *walker) slide(dx, dz float64) (x, z float64, buried bool) {
	x, z = w.x+dx, w.z+dz
	first, c, found := w.deepest(x, z, nil)
	if !found {
		return x, z, false
	}
	// With one obstacle, the nearest free place is straight out of it.
	x, z = x+float64(c.x*c.depth), z+float64(c.z*c.depth)
	if _, _, found = w.deepest(x, z, nil); !found && w.isShort(x-w.x, z-w.z) {
		w.absorb(c)
		return x, z, false
	}
	if x, z, buried, ok := w.wedge(dx, dz, first, ease*w.scale); ok {
		return x, z, buried
	}
	// Where there is no room to come out, it goes no further in.
	if x, z, _, ok := w.wedge(dx, dz, first, 0); ok {
		return x, z, false
	}
	return w.x, w.z, false
}

func (w *walker) isShort(dx, dz float64) bool {
	most := farthest * w.scale
	return dot(dx, dz, dx, dz) <= most*most
}

// wedge finds the move nearest to (dx, dz) that clears several obstacles, or
// comes out of each by limit. It takes each as a straight wall that faces where
// the body is now. No such move goes backward, so a body pressed into a corner
// comes to rest.
func (w *walker) wedge(dx, dz float64, next obstacle, limit float64) (x, z float64, buried, ok bool) {
	var met [maxContacts]obstacle
	var walls [maxContacts]contact
	var mx, mz float64
	for n := range maxContacts {
		c := w.contact(next, w.x, w.z)
		if c.depth > limit {
			c.depth, buried = limit, true
		}
		met[n], walls[n] = next, c
		if mx, mz, ok = along(c, walls[:n], dx, dz); !ok {
			break
		}
		if next, _, ok = w.deepest(w.x+mx, w.z+mz, met[:n+1]); ok {
			continue
		}
		if !w.isShort(mx, mz) {
			break
		}
		for _, c := range walls[:n+1] {
			w.absorb(c)
		}
		return w.x + mx, w.z + mz, buried, true
	}
	return 0, 0, false, false
}

// along returns the move nearest to (dx, dz) that just clears c, and clears the others.
func along(c contact, others []contact, dx, dz float64) (mx, mz float64, ok bool) {
	const parallel = 1e-9
	least, most := math.Inf(-1), math.Inf(1) // of the way along c
	for _, o := range others {
		rate, need := dot(o.x, o.z, -c.z, c.x), o.depth-float64(c.depth*dot(o.x, o.z, c.x, c.z))
		switch {
		case rate > parallel:
			least = max(least, need/rate)
		case rate < -parallel:
			most = min(most, need/rate)
		case need > parallel:
			return 0, 0, false
		}
	}
	way := max(least, min(dot(dx, dz, -c.z, c.x), most))
	return dot(c.x, -c.z, c.depth, way), dot(c.z, c.x, c.depth, way), least <= most
}

// absorb takes away the part of a push that leads into an obstacle.
func (w *walker) absorb(c contact) {
	if into := dot(w.vx, w.vz, c.x, c.z); into < 0 {
		w.vx, w.vz = w.vx-float64(into*c.x), w.vz-float64(into*c.z)
	}
}

// deepest returns the obstacle, other than those known, that a body at (x, z)
// would be deepest in.
func (w *walker) deepest(x, z float64, known []obstacle) (deepest obstacle, at contact, found bool) {
	at.depth = Radius - touch
	weigh := func(o obstacle) {
		if c := w.contact(o, x, z); c.depth > at.depth && !slices.Contains(known, o) {
			deepest, at, found = o, c, true
		}
	}
	edges := w.level.Edges()
	for _, i := range w.near(x, z) {
		if e := &edges[i]; isWithin(e, x, z, w.radius-1e-6) && w.isShut(w.level, e, x, z) && side(e, w.x, w.z) >= 0 && (!e.Moves || e.Block || !w.escapes(e, x, z)) {
			weigh(obstacle(i))
		}
	}
	for i := range w.others {
		o := &w.others[i]
		// This only saves work. Rounding moves the other by less than the grain.
		if reach := w.radius + o.Shape.Radius() + 1/grain; dot(o.X-x, o.Z-z, o.X-x, o.Z-z) >= reach*reach || slices.Contains(known, ^obstacle(i)) {
			continue
		}
		if above := coarse(o.Y) - w.y; above < w.height && -above < o.Shape.Height() {
			weigh(^obstacle(i))
		}
	}
	return deepest, at, found
}

// contact measures a body at (x, z) against an obstacle. Its depth is negative
// where they are apart.
func (w *walker) contact(o obstacle, x, z float64) contact {
	if o < 0 {
		return w.bodyContact(&w.others[^o], x, z)
	}
	e := &w.level.Edges()[o]
	ox, oz, squared := offset(e, x, z)
	distance := math.Sqrt(squared)
	if distance > 0 {
		return contact{ox / distance, oz / distance, w.radius - distance}
	}
	// Right on the edge, it goes to the side whose sector holds the place.
	ex, ez := e.BX-e.AX, e.BZ-e.AZ
	length := math.Sqrt(dot(ex, ez, ex, ez))
	if e.Back >= 0 && w.level.Locate(w.at(x, z)).Sector == e.Back {
		length = -length
	}
	return contact{-ez / length, ex / length, w.radius}
}

// bodyContact lets two bodies that overlap, as after a spawn or a fall, part slowly.
func (w *walker) bodyContact(other *proto.Body, x, z float64) contact {
	otherX, otherZ, radii := coarse(other.X), coarse(other.Z), w.radius+other.Shape.Radius()
	sx, sz, ox, oz := w.startX-otherX, w.startZ-otherZ, x-otherX, z-otherZ
	apart, distance := min(math.Sqrt(dot(sx, sz, sx, sz)), radii), math.Sqrt(dot(ox, oz, ox, oz))
	if radii-apart > leaning {
		apart = min(apart+parting, radii)
	}
	if distance == 0 {
		return contact{1, 0, apart}
	}
	return contact{ox / distance, oz / distance, apart - distance}
}

func coarse(v float64) float64 { return math.Floor(float64(v*grain)+0.5) / grain }

// escapes reports whether a mover's portal is a way out of a sector that has shut on the
// body, as when a game has put it there.
func (w *walker) escapes(e *level.Edge, x, z float64) bool {
	t := w.thresholdAt(w.level, w.level, e, x, z)
	return w.isCramped(t.front.floor, t.front.ceil) && t.back.floor <= w.y+w.step+skin && t.back.ceil >= max(w.y, t.back.floor)+w.height-skin
}
