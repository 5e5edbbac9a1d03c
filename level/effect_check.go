package level

import (
	"cmp"
	"math"
	"unicode/utf8"
)

// This file checks what a map does to players, and hands it to the edges.

const (
	// headroom is the least height that a player fits in.
	headroom = 1.79
	// maxMoverSpeed keeps a tick's travel below a stair's height.
	maxMoverSpeed = 20
	maxTag        = 64 // bytes
)

// checkEffects checks what sector i does to players, and fills in its defaults.
func (d *draft) checkEffects(i int) {
	s := &d.Sectors[i]
	if len(s.Tag) > maxTag {
		d.report(in(i), `sector %d's "tag" is %d bytes long: keep it within %d`, i, len(s.Tag), maxTag)
	}
	if !utf8.ValidString(s.Tag) {
		d.report(in(i), `sector %d's "tag" is not UTF-8: give it as text`, i)
	}
	if s.Door != nil && s.Lift != nil {
		d.report(in(i), "sector %d is both a door and a lift: make two sectors of it", i)
	}
	if s.Door != nil {
		d.checkPace(i, "door", &s.Door.Speed, &s.Door.Wait, 6)
	}
	if lift := s.Lift; lift != nil {
		d.checkPace(i, "lift", &lift.Speed, &lift.Wait, 3)
		if !inRange(lift.To) || lift.To == s.Floor || lift.To > s.Ceil {
			d.report(in(i), `sector %d's lift goes to %v: give a height other than its "floor" (%v), and not above its "ceil" (%v)`,
				i, lift.To, s.Floor, s.Ceil)
		}
	}
	if v := s.Pad; v != nil && (!within(v.X, -MaxSpeed, MaxSpeed) || !within(v.Y, 0, MaxSpeed) || !within(v.Z, -MaxSpeed, MaxSpeed)) {
		d.report(in(i), `sector %d's "pad" is [%v, %v, %v]: keep each speed within %d m/s, and the second from being negative`,
			i, v.X, v.Y, v.Z, MaxSpeed)
	}
}

func (d *draft) checkPace(i int, what string, speed, wait *float64, usual float64) {
	*speed, *wait = cmp.Or(*speed, usual), cmp.Or(*wait, 1)
	if !within(*speed, 0.1, maxMoverSpeed) {
		d.report(in(i), `sector %d's %s has the "speed" %v: use 0.1 to %d m/s`, i, what, *speed, maxMoverSpeed)
	}
	if !within(*wait, 0.5, 600) {
		d.report(in(i), `sector %d's %s has the "wait" %v: use 0.5 to 600 s`, i, what, *wait)
	}
}

func (d *draft) checkMotion() {
	if d.Motion == nil {
		return
	}
	if err := d.Motion.Check(); err != nil {
		d.report(Problem{Line: d.motionLine}, "%v", err)
	} else if *d.Motion == stockMotion {
		d.Motion = nil
	}
}

// markEdges hands the sectors' marks and teleporters to their edges.
func (d *draft) markEdges(l *Level) {
	for i := range l.plan.Sectors {
		s := &l.plan.Sectors[i]
		l.effects = l.effects || s.moves() || s.Pad != nil || s.Teleport != nil
		if s.Teleport != nil {
			l.teleports = append(l.teleports, *s.Teleport)
			for _, e := range l.SectorEdges(i) {
				if e.Back >= 0 && !same(s.Teleport, l.plan.Sectors[e.Back].Teleport) {
					l.edges[e.twin].teleport = int32(len(l.teleports))
				}
			}
		}
	}
	budget := maxMarkWork
	for i := range l.plan.Sectors {
		for _, m := range l.plan.Sectors[i].Marks {
			edges := l.SectorEdges(i)
			// An editor's map has a mark for each edge, and needs no search.
			if k, ok := d.edgeBetween[[2][2]float64{m.From, m.To}]; ok && l.edges[k].Front == i {
				edges = l.edges[k : k+1]
			}
			if budget -= len(edges); budget < 0 {
				d.report(in(i), `sector %d has too many corners for so many "edges": split it`, i)
				return
			}
			if !l.mark(edges, m) && len(edges) > 0 {
				d.report(in(i, m.From, m.To), "sector %d has no edge from %s to %s: name two corners of one of its sides",
					i, place(m.From), place(m.To))
			}
		}
	}
}

// maxMarkWork bounds how many pairs of a mark and an edge are compared.
const maxMarkWork = 20_000_000

// mark reports whether any of the edges lies on m.
func (l *Level) mark(edges []Edge, m Mark) (found bool) {
	if m.Teleport != nil {
		l.teleports = append(l.teleports, *m.Teleport)
	}
	line := Edge{AX: m.From[0], AZ: m.From[1], BX: m.To[0], BZ: m.To[1]}
	for i := range edges {
		e := &edges[i]
		if !line.near(e.AX, e.AZ, slip) || !line.near(e.BX, e.BZ, slip) {
			continue
		}
		found = true
		if e.Back == e.Front && dot(e.BX-e.AX, e.BZ-e.AZ, line.BX-line.AX, line.BZ-line.AZ) < 0 {
			continue
		}
		if e.Back >= 0 && m.Block {
			e.Block, l.edges[e.twin].Block, l.effects = true, true, true
		}
		if e.Back >= 0 && m.Teleport != nil {
			e.teleport, l.effects = int32(len(l.teleports)), true
		}
	}
	return found
}

// checkArrivals checks that nobody appears outside the map, or shut in.
func (d *draft) checkArrivals(l *Level) {
	for i := range l.plan.Sectors {
		s := &l.plan.Sectors[i]
		d.checkTeleport(l, i, s.Teleport)
		for _, m := range s.Marks {
			d.checkTeleport(l, i, m.Teleport)
		}
	}
	for i, s := range d.Spawns {
		if sector := l.SectorAt(s.X, s.Z); sector >= 0 && l.Sector(sector).Door != nil {
			at := [2]float64{s.X, s.Z}
			d.report(in(sector, at), "spawn %d at %s is in a door: move it out", i, place(at))
		}
	}
}

func (d *draft) checkTeleport(l *Level, from int, to *Spawn) {
	if to == nil {
		return
	}
	at := [2]float64{to.X, to.Z}
	var fault string
	switch sector := l.SectorAt(to.X, to.Z); {
	case math.IsNaN(to.X+to.Z) || sector < 0:
		fault = "is in no sector: move it into one"
	case !finite(to.Yaw):
		fault = "has no yaw: give an angle in radians"
	case l.Sector(sector).Door != nil:
		fault = "is in a door: move it out"
	case l.sectors[sector].ceil-l.sectors[sector].floor < headroom:
		fault = "has too low a ceiling for a player: raise it to 1.8 m"
	default:
		return
	}
	d.report(in(from, at), "sector %d teleports to %s, which %s", from, place(at), fault)
}
