package compile

import (
	"cmp"
	"math"
	"unicode/utf8"

	"github.com/tinyfps/tinyfps/level/internal/geom"
	"github.com/tinyfps/tinyfps/level/internal/mapfile"
)

// This file checks what a map does to players.

const maxTag = 64 // bytes

// checkEffects checks what sector i does to players, and fills in its defaults.
func (d *draft) checkEffects(i int) {
	s := &d.Sectors[i]
	d.checkTag(i, s.Tag)
	d.checkHazard(i, s.Hazard)
	if s.Gravity == 1 {
		s.Gravity = 0
	} else if s.Gravity != 0 && !geom.Within(s.Gravity, 0.01, 10) && !d.isUnread(s.Gravity) {
		d.Report(mapfile.In(i), `sector %d's "gravity" is %v: use 0.01 to 10, where 1 is the usual`, i, s.Gravity)
	}
	for _, m := range s.Marks {
		if r := m.Rail; r != nil && (!geom.InRange(r[0]) || !geom.Within(r[1], r[0], geom.MaxCoordinate)) {
			d.Report(mapfile.In(i, m.From, m.To), `sector %d has an edge whose "block" is %v: give two heights within ±%d m, the lower first`,
				i, *r, geom.MaxCoordinate)
		}
	}
	if s.Door != nil && s.Lift != nil {
		d.Report(mapfile.In(i), "sector %d is both a door and a lift: make two sectors of it", i)
	}
	if s.Door != nil {
		d.checkPace(i, "door", &s.Door.Speed, &s.Door.Wait, 6)
	}
	if lift := s.Lift; lift != nil {
		d.checkPace(i, "lift", &lift.Speed, &lift.Wait, 3)
		if !geom.InRange(lift.To) || lift.To == s.Floor || lift.To > s.Ceil && !s.Slopes() {
			d.Report(mapfile.In(i), `sector %d's lift goes to %v: give a height other than its "floor" (%v), and not above its "ceil" (%v)`,
				i, lift.To, s.Floor, s.Ceil)
		}
	}
	d.checkPad(i, s.Pad)
}

func (d *draft) checkPad(i int, v *geom.Vec) {
	if v != nil && (!geom.Within(v.X, -geom.MaxSpeed, geom.MaxSpeed) || !geom.Within(v.Y, 0, geom.MaxSpeed) || !geom.Within(v.Z, -geom.MaxSpeed, geom.MaxSpeed)) {
		d.Report(mapfile.In(i), `sector %d's "pad" is [%v, %v, %v]: keep each speed within %d m/s, and the second from being negative`,
			i, v.X, v.Y, v.Z, geom.MaxSpeed)
	}
}

func (d *draft) checkTag(i int, tag string) {
	if len(tag) > maxTag {
		d.Report(mapfile.In(i), `sector %d's "tag" is %d bytes long: keep it within %d`, i, len(tag), maxTag)
	}
	if !utf8.ValidString(tag) {
		d.Report(mapfile.In(i), `sector %d's "tag" is not UTF-8: give it as text`, i)
	}
}

func (d *draft) checkHazard(i int, h geom.Hazard) {
	const most = 1e6
	if !geom.Within(h.Damage, -most, most) && !d.isUnread(h.Damage) {
		d.Report(mapfile.In(i), `sector %d has the "damage" %v: keep it within ±%d a second`, i, h.Damage, int(most))
	}
}

func (d *draft) checkPace(i int, what string, speed, wait *float64, usual float64) {
	*speed, *wait = cmp.Or(*speed, usual), cmp.Or(*wait, 1)
	if !geom.Within(*speed, 0.1, geom.MaxMoverSpeed) {
		d.Report(mapfile.In(i), `sector %d's %s has the "speed" %v: use 0.1 to %d m/s`, i, what, *speed, geom.MaxMoverSpeed)
	}
	if !geom.Within(*wait, 0.5, 600) {
		d.Report(mapfile.In(i), `sector %d's %s has the "wait" %v: use 0.5 to 600 s`, i, what, *wait)
	}
}

func (d *draft) checkMotion() {
	if d.Motion == nil {
		return
	}
	if err := d.Motion.Check(); err != nil {
		d.Report(mapfile.Problem{Line: d.MotionLine}, "%v", err)
	} else if *d.Motion == geom.StockMotion {
		d.Motion = nil
	}
}

// checkArrivals checks that nobody appears outside the map, or shut in.
func (d *draft) checkArrivals(g *geom.Geometry) {
	for i := range d.Sectors {
		s := &d.Sectors[i]
		d.checkTeleport(g, i, s.Teleport)
		for _, m := range s.Marks {
			d.checkTeleport(g, i, m.Teleport)
		}
	}
	for i, s := range d.Spawns {
		if sector, _ := g.Find(s.X, s.Z); sector >= 0 && d.Sectors[sector].Door != nil {
			at := [2]float64{s.X, s.Z}
			d.Report(mapfile.In(sector, at), "spawn %d at %s is in a door: move it out", i, place(at))
		}
	}
}

func (d *draft) checkTeleport(g *geom.Geometry, from int, to *geom.Spawn) {
	if to == nil {
		return
	}
	at := [2]float64{to.X, to.Z}
	var fault string
	view := g.With(nil)
	switch there := view.Stand(*to); {
	case math.IsNaN(to.X+to.Z) || there.Sector < 0:
		fault = "is in no sector: move it into one"
	case !geom.Finite(to.Yaw):
		fault = "has no yaw: give an angle in radians"
	case !geom.InRange(to.Y):
		fault = "has a height that is out of range: give that of the floor there"
	case d.Sectors[there.Sector].Door != nil:
		fault = "is in a door: move it out"
	case there.Ceil-there.Floor < geom.Headroom:
		fault = "has too low a ceiling for a player: raise it to 1.8 m"
	default:
		return
	}
	d.Report(mapfile.In(from, at), "sector %d teleports to %s, which %s", from, place(at), fault)
}
