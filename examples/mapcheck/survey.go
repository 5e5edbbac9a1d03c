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
	problems []level.Problem // only warnings, unless refused
	refused  bool
	reached  []bool // by sector, whether a player can get there; nil if refused
}

const (
	// highestLedge is a jump, and then a step at the top of it.
	highestLedge = physics.JumpSpeed*physics.JumpSpeed/(2*physics.Gravity) + physics.MaxStep
	// leastRoom allows for the centimetre by which physics lets a player stoop.
	leastRoom   = physics.Height - 0.01
	maxWarnings = 100
)

// survey looks for what is legal, but probably not meant. It judges routes by
// heights alone: it knows nothing of narrow doors, or of leaps across a gap.
func survey(l *level.Level) plan {
	p := plan{Map: l.Map()}
	open, onward, back := make(graph, len(p.Sectors)), make(graph, len(p.Sectors)), make(graph, len(p.Sectors))
	for _, e := range l.Edges() {
		if e.Back < 0 {
			continue
		}
		open.join(e.Front, e.Back)
		if e.Ceil-e.Floor >= leastRoom && e.Floor-p.Sectors[e.Front].Floor <= highestLedge {
			onward.join(e.Front, e.Back)
			back.join(e.Back, e.Front)
		}
	}
	var starts []int
	for i, s := range p.Spawns {
		starts = append(starts, l.SectorAt(s.X, s.Z))
		p.checkSpawn(l, i)
	}
	p.reached = onward.flood(nil, starts...)
	joined, home := open.flood(nil, starts...), back.flood(nil, starts[0])
	// Flooding after each warning makes one warning do for a whole area.
	for i, s := range p.Sectors {
		x, z := middle(s.Pts)
		if !joined[i] {
			p.warn([]int{i}, x, z, "sector %d is sealed off from every spawn: to open it, give it two corners of a neighbour", i)
			open.flood(joined, i)
		} else if p.reached[i] && !home[i] {
			p.warn([]int{i}, x, z, "a player in sector %d has no way to spawn 0: leave a ledge of at most %.1f m, with headroom", i, highestLedge)
			onward.flood(home, i)
		}
	}
	return p
}

func (p *plan) checkSpawn(l *level.Level, i int) {
	s := p.Spawns[i]
	floor, ceil := l.Heights(l.SectorAt(s.X, s.Z))
	body := physics.Spawn(l, s)
	switch next := physics.Step(l, body, proto.Input{}); {
	case ceil-floor < leastRoom:
		p.warn(nil, s.X, s.Z, "spawn %d has %.2f m of headroom: a player needs %v m", i, ceil-floor, physics.Height)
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

// A graph lists, for each sector, those that it leads to.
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

func middle(pts [][2]float64) (x, z float64) {
	for _, p := range pts {
		x, z = x+p[0], z+p[1]
	}
	return x / float64(len(pts)), z / float64(len(pts))
}
