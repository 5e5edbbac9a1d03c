package nav

import (
	"slices"

	"github.com/tinyfps/tinyfps/level"
)

// Effort is a count that stands for time, at about 15,000 to the millisecond. It follows from the
// map alone, so it is the same on any machine.
const (
	// TickEffort is what a room's searches may spend in a tick, on average.
	TickEffort = 15000
	// mostEffort is that after which one trial or one flight is given up.
	mostEffort = 30000
	// lookEffort is that of a look at a link that is known.
	lookEffort = 2
)

// A Pace keeps a room from stalling. Its searches pay for each cell, link and flight when they first
// come to it, and wait while they are in debt. They pay the same if another room has worked it out
// already, so that no room depends on another. It is plain data.
type Pace struct {
	Spent int    // the effort that is not yet paid off
	Tick  uint64 // up to which it has been
	Known []Known
}

// Known is what the searches for one class have paid for: a set of bits for each piece.
type Known struct {
	Class Class
	// Own is for what lies near the game's changes, and is forgotten with them.
	Shared, Own [][]uint64
}

func (p *Pace) tick(now uint64) {
	if now > p.Tick {
		p.Spent, p.Tick = max(p.Spent-int(min(now-p.Tick, 1000))*TickEffort, 0), now
	}
}

func (p *Pace) known(class Class, pieces int) *Known {
	i := slices.IndexFunc(p.Known, func(k Known) bool { return k.Class == class })
	if i < 0 {
		p.Known = slices.Delete(p.Known, 0, max(len(p.Known)+1-mostClasses, 0))
		i, p.Known = len(p.Known), append(p.Known, Known{Class: class, Shared: make([][]uint64, pieces)})
	}
	return &p.Known[i]
}

// A fact names something that is paid for once: a bit of a piece's set.
type fact struct {
	piece, bit int
	own        bool
}

// A cell's set has a bit for each draft, then those for its links, and then for each post's flights
// a bit each and some for the links from where it lands.
const landingBits = 63

func (c *cell) linkFact(from int) fact { return fact{c.piece, mostDrafts + from*len(c.posts), c.own} }

func (c *cell) flightFact(post, n int, own bool) fact {
	return fact{c.piece, mostDrafts + len(c.links) + (post*mostFlights+n)*(1+landingBits), own}
}

// pay charges a paced search for something, unless the room has paid for it.
func (g *Graph) pay(f fact, effort int) {
	if g.known == nil {
		return
	}
	set := &g.known.Shared[f.piece]
	if f.own {
		if g.known.Own == nil {
			g.known.Own = make([][]uint64, g.Pieces())
		}
		set = &g.known.Own[f.piece]
	}
	word, bit := f.bit/64, uint64(1)<<(f.bit%64)
	if word >= len(*set) {
		*set = append(*set, make([]uint64, word+1-len(*set))...)
	}
	if (*set)[word]&bit == 0 {
		(*set)[word] |= bit
		g.learned += effort
	}
}

// Busy reports whether the room's searches must wait for a later tick.
func (g *Graph) Busy() bool { return g.pace.Spent >= TickEffort/2 }

// StepEffort returns that of a step of the physics at a point. Among slopes and slabs it
// grows with the portals that the body touches, and can be a hundred times the usual.
func (p *probe) StepEffort(at Point) int {
	near := p.Near(at.X, at.Z)
	effort := 6 + len(near)/2
	if p.HasShapes() {
		effort += 4 + len(near)/2
		for _, i := range near {
			e := &p.Edges()[i]
			if off := at.Nearest(e).Sub(at); e.Back >= 0 && off.Dot(off) < (p.Shape.Radius()+0.1)*(p.Shape.Radius()+0.1) {
				effort += 4 * (2 + len(p.PieceSlabs(e.Piece)) + len(p.PieceSlabs(e.Beyond)))
			}
		}
	}
	return effort
}

// countStep notes a step of the physics from a point.
func (p *probe) countStep(from level.Vec) { p.effort += p.StepEffort(Flat(from)) }

// Effort is a running count of what the room's own questions have taken, apart from what is shared.
func (g *Graph) Effort() int { return g.effort }
