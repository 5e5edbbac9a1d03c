package share

import (
	"cmp"
	"slices"
)

// A Use says what is being done with a connection or a room. The lower it is, the
// sooner the thing is taken back.
type Use uint8

// The uses.
const (
	Gone     Use = iota // it has ended, and there is nothing to take
	Silent              // it has had time to join, and has not
	Waiting             // it watches, or stands in line
	Idle                // it has a seat, and does not play
	Arriving            // it has only just connected
	Held                // its seat waits for it to come back
	Playing
)

// A Holder has a connection or a room.
type Holder interface {
	// Use must not block.
	Use() Use
}

// A Holding is one connection or room, as a survey counts it.
type Holding[H Holder] struct {
	Holder H
	// Groups are those that it counts for.
	Groups []string
	// Size is its share of the host, from 0 to 1.
	Size float64
	// Order is higher for a newer one.
	Order uint64
}

// A Survey is who held what at one moment. It takes time in step with the holdings
// to make, and then little for each choice, so it is worth keeping for a while. It
// is not safe for concurrent use.
type Survey[H Holder] struct {
	all    group[H]
	groups map[string]*group[H]
	// few is how many holdings that nobody plays on are nothing to remark on.
	few int
	// These are the groups with over a quarter of the host, and those with more than
	// a few arrivals. In each list the one to give way first is first.
	large, crowds []*group[H]
}

type entry[H Holder] struct {
	Holding[H]
	use    Use
	groups []*group[H]
	weight float64 // the mean size of its groups, in which a wide network counts for little
	spent  bool    // it has been chosen, or has changed since the survey
}

type group[H Holder] struct {
	name                      string
	size                      float64
	unused, arriving, playing int
	entries                   []*entry[H] // the first to be taken is first
}

func (g *group[H]) count(e *entry[H], n int) {
	g.size += float64(n) * e.Size
	if e.use <= Arriving {
		g.unused += n
	}
	if e.use == Arriving {
		g.arriving += n
	}
	if e.use == Playing {
		g.playing += n
	}
}

// overHalf allows for the rounding in a sum of sizes that make exactly half.
func (g *group[H]) overHalf() bool { return g.size > 0.5+1e-9 }

// newSurvey surveys the holdings.
func newSurvey[H Holder](holdings []Holding[H]) *Survey[H] {
	s := &Survey[H]{groups: map[string]*group[H]{}, few: max(len(holdings)/100, 1)}
	for _, h := range holdings {
		if use := h.Holder.Use(); use != Gone {
			s.add(&entry[H]{Holding: h, use: use})
		}
	}
	for _, e := range s.all.entries {
		for _, g := range e.groups {
			e.weight += g.size / float64(len(e.groups))
		}
	}
	slices.SortFunc(s.all.entries, takenSooner)
	for _, e := range s.all.entries {
		for _, g := range e.groups {
			g.entries = append(g.entries, e)
		}
	}
	for _, g := range s.groups {
		if g.size > 0.25 {
			s.large = append(s.large, g)
		}
		if g.arriving > s.few {
			s.crowds = append(s.crowds, g)
		}
	}
	// Of an address and the network around it, the address is the one at fault.
	slices.SortFunc(s.large, func(a, b *group[H]) int { return cmp.Compare(a.size, b.size) })
	slices.SortFunc(s.crowds, func(a, b *group[H]) int {
		return cmp.Or(cmp.Compare(b.arriving, a.arriving), cmp.Compare(a.size, b.size))
	})
	return s
}

func (s *Survey[H]) add(e *entry[H]) {
	s.all.entries = append(s.all.entries, e)
	s.all.count(e, 1)
	for _, name := range e.Groups {
		if s.groups[name] == nil {
			s.groups[name] = &group[H]{name: name}
		}
		e.groups = append(e.groups, s.groups[name])
		s.groups[name].count(e, 1)
	}
}

// takenSooner orders by use. Of those that have not joined, the oldest is the least
// likely to. Of the rest, the newest has the least to lose.
func takenSooner[H Holder](a, b *entry[H]) int {
	byAge, byWeight := cmp.Compare(b.Order, a.Order), cmp.Compare(b.weight, a.weight)
	if a.use == Silent || a.use == Arriving {
		byAge = -byAge
	}
	if a.use >= Arriving {
		byWeight = 0
	}
	return cmp.Or(cmp.Compare(a.use, b.use), byWeight, byAge)
}

// Choose returns what to take back for a newcomer of the given groups, and no longer
// counts it. If it reports false, the newcomer is to be refused.
func (s *Survey[H]) Choose(newcomer []string) (H, bool) {
	elsewhere := func(g *group[H]) bool { return !slices.Contains(newcomer, g.name) }
	hog := find(s.large, func(g *group[H]) bool { return g.overHalf() && elsewhere(g) })
	crowd := find(s.crowds, func(g *group[H]) bool { return g.arriving > s.few && elsewhere(g) })

	// A newcomer whose own group has too much takes only from that group. Otherwise
	// one client could push out all who wait, just by connecting again and again.
	reach := &s.all
	for _, name := range slices.Backward(newcomer) {
		if g := s.groups[name]; g != nil && (g.unused > s.few || g.overHalf() && hog == nil) {
			reach = g
		}
	}

	e := s.first(hog, Arriving)
	if e == nil {
		e = s.first(reach, Idle)
	}
	if e == nil && reach == &s.all {
		e = s.first(crowd, Arriving)
	}
	// Others who have only just come are worth as much as this newcomer, but a flood
	// of them that never joins must not cost players their seats.
	if e == nil && hog != nil && s.all.arriving > s.few {
		e = s.first(reach, Arriving)
	}
	if e == nil {
		e = s.firstPlayer(hog)
	}
	return s.take(e)
}

// HoldsOverHalf reports whether any of some groups has over half of the host.
func (s *Survey[H]) HoldsOverHalf(groups []string) bool {
	return slices.ContainsFunc(s.large, func(g *group[H]) bool { return g.overHalf() && slices.Contains(groups, g.name) })
}

// Hog names the group that has over half of the host while others play too, or is
// empty if there is none.
func (s *Survey[H]) Hog() string {
	if hog := find(s.large, func(g *group[H]) bool { return g.overHalf() && g.playing < s.all.playing }); hog != nil {
		return hog.name
	}
	return ""
}

// Surplus returns what to take back from the [Survey.Hog], if there is one.
func (s *Survey[H]) Surplus() (H, bool) { return s.take(s.firstPlayer(s.groups[s.Hog()])) }

// firstPlayer is first for a hog, of any use. If most of the hog is one narrower group,
// that gives way. Otherwise a client could hold just under half of a host, and have
// its neighbours dropped in its place.
func (s *Survey[H]) firstPlayer(hog *group[H]) *entry[H] {
	if hog == nil {
		return nil
	}
	for _, part := range s.large {
		if part.size > hog.size/2 && part.size < hog.size {
			if e := s.first(part, Playing); e != nil && slices.Contains(e.groups, hog) {
				return e
			}
		}
	}
	return s.first(hog, Playing)
}

// first returns a group's first entry if its use is at most the given one. The group
// may be nil.
func (s *Survey[H]) first(g *group[H], most Use) *entry[H] {
	for ; g != nil && len(g.entries) > 0; g.entries = g.entries[1:] {
		switch e := g.entries[0]; {
		case e.spent:
		case e.use > most:
			return nil
		default:
			if now := e.Holder.Use(); now != Gone && now <= e.use {
				return e
			}
			s.take(e) // To leave it out can only make its groups look smaller.
		}
	}
	return nil
}

func (s *Survey[H]) take(e *entry[H]) (holder H, ok bool) {
	if e == nil {
		return holder, false
	}
	e.spent = true
	s.all.count(e, -1)
	for _, g := range e.groups {
		g.count(e, -1)
	}
	return e.Holder, true
}

func find[T any](list []*T, fits func(*T) bool) *T {
	if i := slices.IndexFunc(list, fits); i >= 0 {
		return list[i]
	}
	return nil
}
