package nav

import (
	"math"
	"slices"
)

// A visit is the cheapest known way to a post or, in a field, from it.
type visit struct {
	cell *cell
	cost float32
	post int32
	next int32 // the visit on the side where the search began, or none
	link link  // between the two
	hop  int8  // which of the earlier post's hops lies between them, or none
	done bool
}

const none = -1

type lead struct {
	guess float32
	visit int32
}

// A frontier is the memory of a best-first search over posts.
type frontier struct {
	first  []int32 // by piece: one more than the index of its first visit, or 0
	visits []visit
	leads  []lead // a binary heap, since container/heap would allocate for each
}

func (f *frontier) reset(pieces int) {
	for i := range f.visits {
		if c := f.visits[i].cell; c != nil {
			f.first[c.piece] = 0
		}
	}
	clear(f.visits)
	f.first = slices.Grow(f.first[:0], pieces)[:pieces]
	f.visits, f.leads = f.visits[:0], f.leads[:0]
}

// enter returns the index of the visit of a cell's first post. The others follow it.
func (f *frontier) enter(c *cell) int32 {
	if f.first[c.piece] == 0 && len(c.posts) > 0 {
		f.first[c.piece] = int32(len(f.visits)) + 1
		for i := range c.posts {
			f.visits = append(f.visits, visit{cell: c, post: int32(i), cost: math.MaxFloat32})
		}
	}
	return f.first[c.piece] - 1
}

// improves reports whether a cost is the best yet for a visit.
func (f *frontier) improves(i int32, cost float64) bool {
	return !f.visits[i].done && float32(cost) < f.visits[i].cost
}

// offer notes a way for a visit if it is the best yet. rest guesses what is left from there.
func (f *frontier) offer(i int32, cost, rest float64, next int32, l link, hop int) {
	if l&passable != 0 && f.improves(i, cost) {
		v := &f.visits[i]
		v.cost, v.next, v.link, v.hop = float32(cost), next, l, int8(hop)
		f.push(lead{float32(cost + rest), i})
	}
}

func (f *frontier) push(l lead) {
	i := len(f.leads)
	f.leads = append(f.leads, l)
	for ; i > 0 && l.guess < f.leads[(i-1)/2].guess; i = (i - 1) / 2 {
		f.leads[i] = f.leads[(i-1)/2]
	}
	f.leads[i] = l
}

// pop takes out the most promising lead.
func (f *frontier) pop() int32 {
	n := len(f.leads) - 1
	best, last, i := f.leads[0], f.leads[n], 0
	for child := 1; child < n; child = 2*i + 1 {
		if child+1 < n && f.leads[child+1].guess < f.leads[child].guess {
			child++
		}
		if last.guess <= f.leads[child].guess {
			break
		}
		f.leads[i], i = f.leads[child], child
	}
	f.leads[i] = last
	f.leads = f.leads[:n]
	return best.visit
}
