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
	s, it := &d.Sectors[i], item{sector: i}
	d.checkTag(it, s.Tag)
	d.checkHazard(it, s.Hazard)
	if s.Gravity == 1 {
		s.Gravity = 0
	} else if s.Gravity != 0 && !geom.Within(s.Gravity, 0.01, 10) {
		d.invalid(it, "gravity", "is %v: "+mapfile.GravityAdvice, s.Gravity)
	}
	for k, m := range s.Marks {
		if r := m.Rail; m.Block {
			s.Marks[k].Rail = nil // A message has one key for both.
		} else if r != nil && (!geom.InRange(r[0]) || !geom.Within(r[1], r[0], geom.MaxCoordinate)) {
			d.Report(mapfile.In(i, m.From, m.To), `sector %d has an edge whose "block" is [%v, %v]: give two heights within ±%d m, the lower first`,
				i, r[0], r[1], geom.MaxCoordinate)
		}
	}
	if s.Door != nil && s.Lift != nil {
		d.Report(mapfile.In(i), "sector %d is both a door and a lift: split it into two sectors", i)
	}
	if s.Door != nil {
		d.checkPace(it, "door", &s.Door.Speed, &s.Door.Wait, 6)
	}
	if lift := s.Lift; lift != nil {
		d.checkPace(it, "lift", &lift.Speed, &lift.Wait, 3)
		if !geom.InRange(lift.To) || lift.To == s.Floor || lift.To > s.Ceil && !s.Slopes() {
			d.invalid(it, "lift", `goes to %v: give a height that differs from "floor" (%v) and is not above "ceil" (%v)`, lift.To, s.Floor, s.Ceil)
		}
	}
	d.checkPad(it, s.Pad)
}

func (d *draft) checkPad(it item, v *geom.Vec) {
	if v != nil && (!geom.Within(v.X, -geom.MaxSpeed, geom.MaxSpeed) || !geom.Within(v.Y, 0, geom.MaxSpeed) || !geom.Within(v.Z, -geom.MaxSpeed, geom.MaxSpeed)) {
		d.invalid(it, "pad", "is [%v, %v, %v]: keep x and z within ±%d m/s, and y from 0 to %[4]d m/s", v.X, v.Y, v.Z, geom.MaxSpeed)
	}
}

func (d *draft) checkTag(it item, tag string) {
	if len(tag) > maxTag {
		d.invalid(it, "tag", "is %d bytes long: use at most %d", len(tag), maxTag)
	}
	if !utf8.ValidString(tag) {
		d.invalid(it, "tag", "is not valid UTF-8")
	}
}

func (d *draft) checkHazard(it item, h geom.Hazard) {
	const most = 1_000_000
	if !geom.Within(h.Damage, -most, most) {
		d.invalid(it, "damage", "is %v: keep it within ±%d per second", h.Damage, most)
	}
}

func (d *draft) checkPace(it item, what string, speed, wait *float64, usual float64) {
	*speed, *wait = cmp.Or(*speed, usual), cmp.Or(*wait, 1)
	if !geom.Within(*speed, 0.1, geom.MaxMoverSpeed) {
		d.Report(mapfile.In(it.sector), `"speed" in the %s of %v is %v: use 0.1 to %d m/s`, what, it, *speed, geom.MaxMoverSpeed)
	}
	if !geom.Within(*wait, 0.5, 600) {
		d.Report(mapfile.In(it.sector), `"wait" in the %s of %v is %v: use 0.5 to 600 seconds`, what, it, *wait)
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
			d.Report(mapfile.In(sector, at), "spawn %d at %s is in a door: move it out of the door", i, place(at))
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
		fault = "is in no sector: move the destination into one"
	case !geom.Finite(to.Yaw):
		fault = "has an invalid yaw: give an angle in radians"
	case !geom.InRange(to.Y):
		fault = "has a height out of range: give the height of the floor there"
	case d.Sectors[there.Sector].Door != nil:
		fault = "is in a door: move the destination out of the door"
	case there.Ceil-there.Floor < geom.Headroom:
		fault = "has too little headroom: a player needs 1.8 m"
	default:
		return
	}
	d.Report(mapfile.In(from, at), "sector %d teleports to %s, which %s", from, place(at), fault)
}
