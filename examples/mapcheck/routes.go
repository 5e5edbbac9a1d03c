package main

import (
	"math"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/proto"
)

// leastRoom allows for the centimetre by which physics lets a player stoop.
const leastRoom = physics.Height - 0.01

// routes are the ways between a level's convex pieces. They are judged by
// heights, so they know nothing of narrow doors, or of leaps across a gap. Every
// door counts as open, since a game may unlock it.
type routes struct {
	level        *level.Level
	open         graph // every opening, whether or not a player can pass
	onward, back graph // where a player can go, and come from
	teleporters  []level.Edge
	ledge        float64 // the highest that a player can climb
}

func findRoutes(l *level.Level) *routes {
	n, motion := l.Pieces(), l.Motion()
	r := &routes{level: l, open: make(graph, n), onward: make(graph, n), back: make(graph, n), ledge: motion.Step}
	if motion.Jump > 0 { // A player can take a step at the top of a jump.
		r.ledge += motion.Jump * motion.Jump / (2 * motion.Gravity)
	}
	for _, e := range l.Edges() {
		if e.Back < 0 {
			continue
		}
		r.open.join(e.Piece, e.Beyond)
		if !r.passable(&e) {
			continue
		}
		if to, ok := l.Destination(&e); ok {
			r.add(e.Piece, l.PieceAt(to.X, to.Z))
			r.teleporters = append(r.teleporters, e)
		} else {
			r.add(e.Piece, e.Beyond)
		}
	}
	for piece := range n {
		if l.Sector(l.PieceEdges(piece)[0].Front).Pad != nil {
			r.addFlights(piece)
		}
	}
	return r
}

func (r *routes) add(from, to int) {
	r.open.join(from, to)
	r.onward.join(from, to)
	r.back.join(to, from)
}

// passable reports whether a player can cross a portal, with lifts where that is easiest.
func (r *routes) passable(e *level.Edge) bool {
	lowHere, highHere, ceilHere := r.level.Stops(e.Front, halfway(e))
	lowThere, _, ceilThere := r.level.Stops(e.Back, halfway(e))
	return !e.Block && min(ceilHere, ceilThere)-max(lowHere, lowThere) >= leastRoom && lowThere-highHere <= r.ledge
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
	x, z := middle(corners(l, pad))
	s := physics.State{Body: physics.Spawn(l, level.Spawn{X: x, Z: z}), Motion: l.Motion()}
	s, _ = physics.Move(l, s, proto.Input{}, nil) // the launch
	for range longest {
		before := s.VY
		s, _ = physics.Move(l, s, steering, nil)
		// A player who lands on another pad is on its way up again.
		if landed := s.Ground || before < 0 && s.VY > 0; landed {
			if under := l.Locate(physics.Feet(s.Body)); under.Piece >= 0 && math.Abs(s.Y-under.Floor) < 0.01 {
				r.add(pad, under.Piece)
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

// A graph lists, for each piece, those that it leads to.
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

func corners(l *level.Level, piece int) (pts [][2]float64) {
	for _, e := range l.PieceEdges(piece) {
		pts = append(pts, [2]float64{e.AX, e.AZ})
	}
	return pts
}

func middle(pts [][2]float64) (x, z float64) {
	for _, p := range pts {
		x, z = x+p[0], z+p[1]
	}
	return x / float64(len(pts)), z / float64(len(pts))
}

func halfway(e *level.Edge) level.Vec { return level.Vec{X: (e.AX + e.BX) / 2, Z: (e.AZ + e.BZ) / 2} }
