package entity

import (
	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/room"
)

// standOff is how far short of a surface an impact is put, in metres.
const standOff = 0.05

// An Impact is where a flight meets something.
type Impact struct {
	// At is just short of the surface, so that a ray or a splash that starts there
	// starts in the open.
	At level.Vec
	// Player is who was hit, or nil for a wall, a floor or a ceiling.
	Player *room.Player
}

// Impact returns the first thing that it has flown into since the tick before:
// the level, or a player whom stops accepts. A nil stops lets it pass everyone.
// Ask in every Tick hook, and then remove it or give it a new course.
func (e *Entity) Impact(stops func(*room.Player) bool) (impact Impact, hit bool) {
	w := e.set.world
	if e.resting() || w.Ticks() == e.launched {
		return Impact{}, false
	}
	before, _ := e.wire.Flown(float64(w.Ticks()-e.since) - 1)
	from, to := vec(before), e.At()
	dir, way := from.Toward(to), from.Distance(to)
	if way == 0 {
		return Impact{}, false
	}
	way += standOff // so that no tick ends nearer to a surface than that
	free := w.Level().Cast(from, dir, way)
	for p := range w.Players() {
		if d, meets := physics.Hit(from, dir, p.Body()); meets && d < free && stops != nil && stops(p) {
			free, impact.Player = d, p
		}
	}
	if free >= way {
		return Impact{}, false
	}
	impact.At = from.Add(dir.Scale(max(free-standOff, 0)))
	return impact, true
}

// Throw is [Entity.Fly] by the level's gravity, for a thing that the level stops.
// It drops from where it meets a wall or a ceiling, and then lies on the floor,
// with which it rises and sinks. It passes through players.
func (e *Entity) Throw(from, velocity level.Vec) {
	e.Fly(from, velocity, e.set.world.Level().Motion().Gravity)
	e.thrown = true
}

// fall is what a tick does to a thing that was thrown.
func (e *Entity) fall() {
	impact, hit := e.Impact(nil)
	switch v := e.Velocity(); {
	case e.resting():
		e.land(e.At())
	case hit && v.X == 0 && v.Z == 0 && v.Y < 0:
		e.land(impact.At)
	case hit:
		e.Throw(impact.At, level.Vec{})
	}
}

func (e *Entity) land(at level.Vec) {
	if space := e.set.world.Level().Locate(at); space.Sector >= 0 {
		at.Y = space.Floor
	}
	e.Place(at)
	e.thrown = true
}
