package level

import "math"

// MaxMovers limits a map's doors, lifts and tagged sectors. Neighbours that are
// alike in those keys and in their heights move as one, and count as one.
const MaxMovers = 1024

// A mover is the sectors that move as one. It never changes: a live level keeps
// where it is.
type mover struct {
	*Sector         // the first of them
	first   int     // and its number
	portals []int32 // the edges that lead out
	zone    box     // nobody outside it is near
}

// The planes of a mover.
const (
	floorPlane = iota
	ceilPlane
)

func (s *Sector) moves() bool { return s.Tag != "" || s.Door != nil || s.Lift != nil }

func (s *Sector) movesWith(t *Sector) bool {
	return s.Tag == t.Tag && s.Floor == t.Floor && s.Ceil == t.Ceil && same(s.Door, t.Door) && same(s.Lift, t.Lift)
}

// ends returns where a plane rests and where else the map sends it, at what
// speed, and how many ticks it waits.
func (m *mover) ends(plane int) (rest, far, speed, wait float64) {
	switch {
	case plane == ceilPlane && m.Door != nil:
		return m.Floor, m.Ceil, m.Door.Speed, math.Ceil(m.Door.Wait * tickRate)
	case plane == ceilPlane:
		return m.Ceil, m.Ceil, 0, 0
	case m.Lift != nil:
		return m.Floor, m.Lift.To, m.Lift.Speed, math.Ceil(m.Lift.Wait * tickRate)
	}
	return m.Floor, m.Floor, 0, 0
}

// findMovers numbers the movers in the order of their first sectors.
func (d *draft) findMovers(l *Level) {
	for i := range l.plan.Sectors {
		if s := l.Sector(i); !s.moves() || l.sectors[i].mover != 0 {
			continue
		}
		if len(l.movers) == MaxMovers {
			d.report(in(i), tooMany, MaxMovers, "doors, lifts and tagged sectors")
			return
		}
		l.addMover(i)
	}
	l.zones = newGrid(l.movers)
}

func (l *Level) addMover(first int) {
	m, number := mover{Sector: l.Sector(first), first: first}, int32(len(l.movers)+1)
	m.zone = box{math.Inf(1), math.Inf(1), math.Inf(-1), math.Inf(-1)}
	l.sectors[first].mover = number
	for queue := []int{first}; len(queue) > 0; queue = queue[1:] {
		r := l.sectors[queue[0]]
		for i := r.first; i < r.end; i++ {
			e := &l.edges[i]
			m.zone = m.zone.with(box{e.AX - farthestCall, e.AZ - farthestCall, e.AX + farthestCall, e.AZ + farthestCall})
			if e.Back < 0 {
				continue
			}
			e.Moves, l.edges[e.twin].Moves = true, true
			if !m.movesWith(l.Sector(e.Back)) {
				m.portals = append(m.portals, i)
			} else if l.sectors[e.Back].mover == 0 {
				l.sectors[e.Back].mover = number
				queue = append(queue, e.Back)
			}
		}
	}
	l.movers = append(l.movers, m)
}

func (b box) with(c box) box {
	return box{min(b.x0, c.x0), min(b.z0, c.z0), max(b.x1, c.x1), max(b.z1, c.z1)}
}

// A grid lists, for each of its squares, the doors and lifts whose zones meet it.
type grid struct {
	box
	perMetre float64
	squares  [][]uint16 // row by row; nil if there are none
}

const gridSide = 32

func newGrid(movers []mover) (g grid) {
	if len(movers) == 0 {
		return g
	}
	g.box = movers[0].zone
	for _, m := range movers {
		g.box = g.with(m.zone)
	}
	g.perMetre = gridSide / (max(g.x1-g.x0, g.z1-g.z0) + 1)
	g.squares = make([][]uint16, gridSide*gridSide)
	for i, m := range movers {
		if m.Door == nil && m.Lift == nil || m.zone.x0 > m.zone.x1 {
			continue
		}
		left, top := g.square(m.zone.x0, m.zone.z0)
		right, bottom := g.square(m.zone.x1, m.zone.z1)
		for row := top; row <= bottom; row++ {
			for at := row*gridSide + left; at <= row*gridSide+right; at++ {
				g.squares[at] = append(g.squares[at], uint16(i))
			}
		}
	}
	return g
}

func (g *grid) square(x, z float64) (column, row int) {
	return int((x - g.x0) * g.perMetre), int((z - g.z0) * g.perMetre)
}

func (g *grid) at(x, z float64) []uint16 {
	if g.squares == nil || !g.holds(x, z) {
		return nil
	}
	column, row := g.square(x, z)
	return g.squares[row*gridSide+column]
}
