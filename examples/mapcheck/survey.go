package main

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/proto"
)

// A plan is a map and what there is to say about it.
type plan struct {
	level.Map
	level    *level.Level    // nil if the map is refused
	problems []level.Problem // only warnings, unless refused
	// By sector, and by the level's number for a slab, whether a player can stand there; nil if refused.
	reached, reachedSlabs []bool
}

const maxWarnings = 100

// survey looks for what is legal, but probably not meant.
func survey(l *level.Level) plan {
	p, r := plan{Map: l.Map(), level: l}, findRoutes(l)
	var starts []int
	for i, s := range p.Spawns {
		starts = append(starts, r.ofSpawn(s))
		p.checkSpawn(i, &r.all[starts[i]])
	}
	p.checkYaws()
	p.checkLifts(r.floors)
	reached := r.onward.flood(nil, starts...)
	p.checkSealed(r, starts)
	p.checkWaysBack(r, starts, reached)
	for _, pair := range r.teleporters {
		reached[pair[1]] = reached[pair[1]] || reached[pair[0]]
	}
	p.reached, p.reachedSlabs = make([]bool, len(p.Sectors)), make([]bool, l.Slabs())
	for i, f := range r.all {
		if reached[i] && f.slab < 0 {
			p.reached[f.sector] = true
		} else if reached[i] {
			p.reachedSlabs[f.slab] = true
		}
	}
	p.checkNearMisses(r, reached)
	return p
}

// checkSealed floods after each warning, as the next two do, so that one does for a whole area.
func (p *plan) checkSealed(r *routes, starts []int) {
	var joined []bool
	for _, start := range starts {
		joined = r.open.flood(joined, r.all[start].piece)
	}
	for piece := range p.level.Pieces() {
		x, z := middle(corners(p.level, piece))
		isOpen := func(on footing) bool { return on.ceil-on.low > solid }
		if i := r.all[r.first[piece]].sector; !joined[piece] && slices.ContainsFunc(r.footings(piece, x, z), isOpen) {
			p.warn([]int{i}, x, z, "sector %d is sealed off from every spawn: make it share an edge with a neighbouring sector", i)
			r.open.flood(joined, piece)
		}
	}
}

// checkWaysBack finds where a player is stuck. One who can reach a floor that kills is not.
func (p *plan) checkWaysBack(r *routes, starts []int, reached []bool) {
	hub, home := r.easiest(starts)
	for i, f := range r.all {
		if f.kills {
			r.back.flood(home, i)
		}
	}
	warned := slices.Clone(home)
	for i, f := range r.all {
		if !reached[i] || warned[i] || len(p.problems) == maxWarnings {
			continue
		}
		var ways []barrier
		stuck := r.onward.flood(nil, i)
		for k := range stuck {
			if stuck[k] {
				ways = append(ways, r.barriers[k]...)
			}
		}
		ways = slices.DeleteFunc(ways, func(b barrier) bool { return stuck[b.to] })
		x, z := middle(corners(p.level, f.piece))
		cure := "add a way out, such as a teleporter"
		if len(ways) > 0 {
			b := slices.MinFunc(ways, func(a, b barrier) int { return cmp.Compare(effort(a, home), effort(b, home)) })
			x, z, cure = b.x, b.z, r.cure(b)
		}
		where := "in"
		if f.slab >= 0 {
			where = "on"
		}
		p.warn([]int{f.sector}, x, z, "a player %s %s cannot get back to spawn %d: %s", where, r.name(i), hub, cure)
		r.back.flood(warned, i)
		r.onward.flood(warned, i)
	}
}

// checkNearMisses finds places that are out of reach only because a ramp is a little too
// steep, or a slab a little too low. What misses by more is taken for scenery.
func (p *plan) checkNearMisses(r *routes, reached []bool) {
	const steepestRamp, lowestPassage = 60, 1.4
	told := slices.Clone(reached)
	for from, barriers := range r.barriers {
		for _, b := range barriers {
			ramp := b.kind == tooSteep && degrees(r.all[from].Slope) < steepestRamp && !isSteep(r.all[b.to].Slope)
			passage := b.kind == tooLow && b.over >= 0 && b.metres > lowestPassage && r.isLevel(b)
			if reached[from] && !told[b.to] && (ramp || passage) && r.leadsOn(b, told) {
				p.warn([]int{r.all[b.to].sector}, b.x, b.z, "part of the map is out of reach: %s", r.cure(b))
			}
		}
	}
}

func (p *plan) checkSpawn(i int, on *floor) {
	l, s := p.level, p.Spawns[i]
	body := physics.Spawn(l, s)
	space := l.Locate(physics.Feet(body))
	upstairs := l.Locate(level.Vec{X: s.X, Y: space.Ceil + solid, Z: s.Z})
	switch next, _ := physics.Move(l, physics.State{Body: body, Motion: l.Motion()}, proto.Input{}, nil); {
	case space.Ceil-space.Floor < leastRoom:
		p.warn(nil, s.X, s.Z, "spawn %d has %.2f m of headroom: a player needs %v m", i, space.Ceil-space.Floor, physics.Height)
	case on.kills:
		p.warn(nil, s.X, s.Z, "spawn %d is on a floor that kills: move the spawn", i)
	case isSteep(on.Slope):
		p.warn(nil, s.X, s.Z, "spawn %d is on a slope of %.0f°, and players slide down slopes steeper than 46°: move the spawn", i, degrees(on.Slope))
	case s.Y-space.Floor >= leastRoom && space.Ceil-s.Y < leastRoom && upstairs.Floor > s.Y:
		p.warn(nil, s.X, s.Z, "spawn %d has the height %v, so it falls to the floor at %.2f: to put it on the slab above, give the height of the slab's top", i, s.Y, space.Floor)
	case math.Hypot(next.X-body.X, next.Z-body.Z) > 0.01:
		p.warn(nil, s.X, s.Z, "spawn %d is partly in a wall: keep it at least %v m from walls", i, physics.Radius)
	case p.checkYaw(s, fmt.Sprint("spawn ", i)):
	case l.Cast(physics.Eye(body), physics.Facing(s.Yaw, 0), 1) < 1:
		p.warn(nil, s.X, s.Z, "spawn %d faces a wall: change its yaw", i)
	}
}

// checkYaws checks those of things and teleporters.
func (p *plan) checkYaws() {
	for i, t := range p.Things {
		p.checkYaw(t.Spawn, fmt.Sprint("thing ", i))
	}
	for i, s := range p.Sectors {
		if s.Teleport != nil {
			p.checkYaw(*s.Teleport, fmt.Sprint("the teleporter of sector ", i))
		}
		for _, mark := range s.Marks {
			if mark.Teleport != nil {
				p.checkYaw(*mark.Teleport, fmt.Sprint("a teleporting edge of sector ", i))
			}
		}
	}
}

// checkYaw reports whether it has warned.
func (p *plan) checkYaw(s level.Spawn, whose string) bool {
	inDegrees := math.Abs(s.Yaw) > 4*math.Pi
	if inDegrees {
		p.warn(nil, s.X, s.Z, "%s has a yaw of %v, which looks like degrees: write %.4f for the same angle in radians", whose, s.Yaw, s.Yaw*math.Pi/180)
	}
	return inDegrees
}

// checkLifts finds those that would take a player into the ceiling, or into a slab.
// One that rests against its ceiling is a wall that comes down.
func (p *plan) checkLifts(f *floors) {
	warned := map[string]bool{}
	for piece := range p.level.Pieces() {
		x, z := middle(corners(p.level, piece))
		for _, on := range f.footings(piece, x, z) {
			lift, room := &f.all[on.floor], on.ceil-on.high
			if lift.travel == 0 || room >= leastRoom || lift.travel < 0 && room <= solid || warned[f.name(on.floor)] {
				continue
			}
			warned[f.name(on.floor)] = true
			over := "its ceiling"
			if on.over >= 0 {
				over = f.nameOf(lift.sector, on.over)
			}
			p.warn([]int{lift.sector}, x, z, "%s is a lift with %.2f m of headroom at the top, and a player needs %v m: raise %s, or stop the lift lower",
				f.name(on.floor), max(room, 0), physics.Height, over)
		}
	}
}

func (p *plan) warn(sectors []int, x, z float64, format string, args ...any) {
	if len(p.problems) < maxWarnings {
		p.problems = append(p.problems, level.Problem{Text: fmt.Sprintf(format, args...), Sectors: sectors, At: [][2]float64{{x, z}}})
	}
}
