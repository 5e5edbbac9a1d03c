package main

import (
	"math"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/proto"
)

// leastRoom allows for the centimetre by which physics lets a player stoop.
const leastRoom = physics.Height - 0.01

// routes are the ways between a level's floors. They are judged by
// heights, so they know nothing of narrow doors, or of leaps across a gap. Every
// door counts as open, since a game may unlock it.
type routes struct {
	*floors
	open         graph       // between pieces: every opening, whether or not a player can pass
	onward, back graph       // between floors: where a player can go, and come from
	teleporters  [][2]int    // a floor, and one beside it that takes a player elsewhere
	barriers     [][]barrier // by floor, what keeps a player from those beside it
	ledge        float64     // the highest that a player can climb
}

// A barrier is what keeps a player from going from one floor to another.
type barrier struct {
	kind     barrierKind
	from, to int
	x, z     float64
	metres   float64 // a ledge's height, or the headroom that there is
	over     int     // the slab that leaves no more headroom, or -1
}

// The kinds are in the order in which their cures are offered.
type barrierKind int

const (
	tooSteep barrierKind = iota
	tooHigh
	tooLow
	blocked
)

func findRoutes(l *level.Level) *routes {
	f, motion := findFloors(l), l.Motion()
	n := len(f.all)
	r := &routes{floors: f, open: make(graph, l.Pieces()), onward: make(graph, n), back: make(graph, n), barriers: make([][]barrier, n), ledge: motion.Step}
	if motion.Jump > 0 { // A player can take a step at the top of a jump.
		r.ledge += motion.Jump * motion.Jump / (2 * motion.Gravity)
	}
	for _, e := range l.Edges() {
		r.addMeetings(&e)
		if e.Back < 0 {
			continue
		}
		r.open.join(e.Piece, e.Beyond)
		shares := []float64{0.5}
		if e.Shaped { // Beside a slope, only a part of an edge may be passable.
			shares = []float64{0.5, 0.25, 0.75, 0.01, 0.99}
		}
		for _, share := range shares {
			r.addCrossings(&e, e.AX+share*(e.BX-e.AX), e.AZ+share*(e.BZ-e.AZ))
		}
	}
	for i := range r.all {
		on := &r.all[i]
		if on.slab < 0 && l.Sector(l.PieceEdges(on.piece)[0].Front).Pad != nil || on.slab >= 0 && l.Slab(on.slab).Pad != nil {
			r.addFlights(i)
		}
	}
	return r
}

func (r *routes) add(from, to int) {
	r.open.join(r.all[from].piece, r.all[to].piece)
	if !r.all[from].kills {
		r.onward.join(from, to)
		r.back.join(to, from)
	}
}

// addCrossings adds the ways through a portal at one point of it.
func (r *routes) addCrossings(e *level.Edge, x, z float64) {
	beyond := r.footings(e.Beyond, x, z)
	for _, here := range r.footings(e.Piece, x, z) {
		for _, there := range beyond {
			if there.ceil <= here.low || there.low >= here.ceil {
				continue // They are on different storeys.
			}
			if b, stops := r.barrierBetween(e, here, there); stops {
				b.x, b.z = x, z
				r.barriers[here.floor] = append(r.barriers[here.floor], b)
			} else if to, ok := r.level.Destination(e); ok {
				r.add(here.floor, r.ofSpawn(to))
				r.teleporters = append(r.teleporters, [2]int{here.floor, there.floor})
			} else {
				r.add(here.floor, there.floor)
			}
		}
	}
}

// barrierBetween finds what stops a player at a portal, with lifts where it is easiest to pass.
func (r *routes) barrierBetween(e *level.Edge, here, there footing) (b barrier, stops bool) {
	b = barrier{from: here.floor, to: there.floor, over: there.over}
	if here.ceil < there.ceil {
		b.over = here.over
	}
	sill, reach := max(here.low, there.low), r.ledge
	rail := r.level.Rail(e)
	railed := rail != nil && rail[1] > sill && rail[0] < sill+leastRoom
	if railed {
		sill = rail[1]
	}
	from := &r.all[here.floor]
	// A player can only slide down a steep floor, or jump over all of it.
	downhill := from.DX*(e.BZ-e.AZ)-from.DZ*(e.BX-e.AX) < -1e-6
	if isSteep(from.Slope) && !downhill {
		reach -= from.rise
	}
	switch room, climb := min(here.ceil, there.ceil)-sill, max(0, sill-here.high); {
	case e.Block, railed && (room < leastRoom || climb > reach):
		b.kind = blocked
	case room < leastRoom:
		b.kind, b.metres = tooLow, room
	case climb > r.ledge:
		b.kind, b.metres = tooHigh, climb
	case climb > reach:
		b.kind = tooSteep
	default:
		return b, false
	}
	return b, true
}

// addMeetings joins the floors of a piece that cross along an edge, as where a ramp
// that is a slab comes out of the ground.
func (r *routes) addMeetings(e *level.Edge) {
	for i := r.first[e.Piece]; i < r.first[e.Piece+1]; i++ {
		for k := r.first[e.Piece]; k < i; k++ {
			p, q := &r.all[i], &r.all[k]
			a, b := p.At(e.AX, e.AZ)-q.At(e.AX, e.AZ), p.At(e.BX, e.BZ)-q.At(e.BX, e.BZ)
			if a*b > 0 || a == b || r.isWater(p) || r.isWater(q) {
				continue
			}
			x, z := e.AX+a/(a-b)*(e.BX-e.AX), e.AZ+a/(a-b)*(e.BZ-e.AZ)
			for _, on := range r.footings(e.Piece, x, z) {
				if math.Abs(on.low-p.At(x, z)) < 0.01 && on.ceil-on.low >= leastRoom {
					r.add(i, k)
					r.add(k, i)
				}
			}
		}
	}
}

func (r *routes) isWater(f *floor) bool {
	return f.slab >= 0 && r.level.Slab(f.slab).Kind == level.Water
}

// addFlights adds where a pad throws a player who steers each way, or not at all.
func (r *routes) addFlights(pad int) {
	const ways = 16
	r.addFlight(pad, proto.Input{})
	for way := range ways {
		r.addFlight(pad, proto.Input{Keys: proto.Forward, Yaw: 2 * math.Pi * float64(way) / ways})
	}
}

func (r *routes) addFlight(pad int, steering proto.Input) {
	const longest = 10 * proto.TickRate
	l := r.level
	x, z := middle(corners(l, r.all[pad].piece))
	s := physics.State{Body: physics.Spawn(l, level.Spawn{X: x, Y: r.all[pad].At(x, z), Z: z}), Motion: l.Motion()}
	s, _ = physics.Move(l, s, proto.Input{}, nil) // the launch
	for range longest {
		before := s.VY
		s, _ = physics.Move(l, s, steering, nil)
		// A player who lands on another pad is on its way up again.
		if landed := s.Ground || before < 0 && s.VY > 0; landed {
			if under := l.Locate(physics.Feet(s.Body)); under.Piece >= 0 && math.Abs(s.Y-under.Floor) < 0.01 {
				r.add(pad, r.under(physics.Feet(s.Body)))
				return
			}
		}
	}
}

// easiest returns which of the starts the most others lead to, and all that leads
// there. A spawn on a perch that players only leave is no fault, so it is passed over.
func (r *routes) easiest(starts []int) (best int, from []bool) {
	const tried = 64
	most := 0
	for i, start := range starts[:min(len(starts), tried)] {
		leads, n := r.back.flood(nil, start), 0
		for _, other := range starts {
			if leads[other] {
				n++
			}
		}
		if n > most {
			best, from, most = i, leads, n
		}
	}
	return best, from
}

// A graph lists, for each piece or floor, those that it leads to.
type graph [][]int

func (g graph) join(from, to int) { g[from] = append(g[from], to) }

// flood marks in seen, which may be nil, all that the starts lead to.
func (g graph) flood(seen []bool, starts ...int) []bool {
	if seen == nil {
		seen = make([]bool, len(g))
	}
	for todo := append([]int(nil), starts...); len(todo) > 0; todo = todo[1:] {
		if i := todo[0]; !seen[i] {
			seen[i], todo = true, append(todo, g[i]...)
		}
	}
	return seen
}
