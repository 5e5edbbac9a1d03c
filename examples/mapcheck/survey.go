package main

import (
	"fmt"
	"math"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/proto"
)

// A plan is a map and what there is to say about it.
type plan struct {
	level.Map
	level    *level.Level    // nil if the map is refused
	problems []level.Problem // only warnings, unless refused
	reached  []bool          // by sector, whether a player can get there; nil if refused
}

const maxWarnings = 100

// survey looks for what is legal, but probably not meant.
func survey(l *level.Level) plan {
	p, r := plan{Map: l.Map(), level: l}, findRoutes(l)
	var starts []int
	for i, s := range p.Spawns {
		starts = append(starts, l.PieceAt(s.X, s.Z))
		p.checkSpawn(l, i)
	}
	reached, joined := r.onward.flood(nil, starts...), r.open.flood(nil, starts...)
	hub, home := r.easiest(starts)
	p.reached = make([]bool, len(p.Sectors))
	// Flooding after each warning makes one warning do for a whole area.
	for piece := range l.Pieces() {
		i := l.PieceEdges(piece)[0].Front
		x, z := middle(corners(l, piece))
		if floor, ceil := l.HeightsAt(i, level.Vec{X: x, Z: z}); !joined[piece] && ceil-floor > solid {
			p.warn([]int{i}, x, z, "sector %d is sealed off from every spawn: to open it, let it share an edge with a neighbour", i)
			r.open.flood(joined, piece)
		} else if reached[piece] && !home[piece] {
			p.warn([]int{i}, x, z, "a player in sector %d has no way to spawn %d: leave a ledge of at most %.1f m, with headroom", i, hub, r.ledge)
			r.onward.flood(home, piece)
		}
		p.reached[i] = p.reached[i] || reached[piece]
	}
	for _, e := range r.teleporters {
		p.reached[e.Back] = p.reached[e.Back] || reached[e.Piece]
	}
	return p
}

// solid is the most height that a sector has when it is meant to be filled.
const solid = 0.002

func (p *plan) checkSpawn(l *level.Level, i int) {
	s := p.Spawns[i]
	body := physics.Spawn(l, s)
	space := l.Locate(physics.Feet(body))
	switch next, _ := physics.Move(l, physics.State{Body: body, Motion: l.Motion()}, proto.Input{}, nil); {
	case space.Ceil-space.Floor < leastRoom:
		p.warn(nil, s.X, s.Z, "spawn %d has %.2f m of headroom: a player needs %v m", i, space.Ceil-space.Floor, physics.Height)
	case math.Hypot(next.X-body.X, next.Z-body.Z) > 0.01:
		p.warn(nil, s.X, s.Z, "spawn %d is partly in a wall: keep it %v m clear", i, physics.Radius)
	case math.Abs(s.Yaw) > 4*math.Pi:
		p.warn(nil, s.X, s.Z, "spawn %d's yaw of %v looks like degrees: in radians that is %.4f", i, s.Yaw, s.Yaw*math.Pi/180)
	case l.Cast(physics.Eye(body), physics.Facing(s.Yaw, 0), 1) < 1:
		p.warn(nil, s.X, s.Z, "spawn %d faces a wall: turn it", i)
	}
}

func (p *plan) warn(sectors []int, x, z float64, format string, args ...any) {
	if len(p.problems) < maxWarnings {
		p.problems = append(p.problems, level.Problem{Text: fmt.Sprintf(format, args...), Sectors: sectors, At: [][2]float64{{x, z}}})
	}
}
