package predict

import (
	"math"
	"slices"

	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/proto"
)

// This file's JavaScript twin is transport/web/client/net/predict/obstacles.js.

// obstacles are the solid bodies of one snapshot that would stop one of its players.
type obstacles struct {
	apply   bool // bodies can stop the player, whether or not there are any
	players []proto.Body
	// actors are those that the snapshot updates. The others are waiting, each where it was last.
	actors, waiting []proto.Body
}

func (o *obstacles) take(s *proto.Snapshot, you int, actors *proto.ActorList) {
	solid := func(id int) bool { return id/8 < len(s.Extras.Solid) && s.Extras.Solid[id/8]&(1<<(id%8)) != 0 }
	*o = obstacles{apply: solid(you), actors: o.actors[:0], waiting: o.waiting[:0]} // Steps share the players.
	for _, q := range s.Players {
		if q.ID != you && solid(q.ID) && solid(you) {
			o.players = append(o.players, q.Body)
		}
	}
	if actors == nil || !actors.Blocks {
		return
	}
	o.apply = true
	for _, u := range actors.Updates {
		if u.Solid {
			o.actors = append(o.actors, u.Body)
		}
	}
	for _, u := range actors.Waiting {
		o.waiting = append(o.waiting, u.Body)
	}
}

// around returns the bodies that the server will take a step from a state among. It is the last of so
// many since start, which is the snapshot's.
//
// The server updates every actor that the player could run to, so one that waits within that range has
// since left. Those beyond it are there for a dash, which the server could not foresee.
func (o *obstacles) around(from, start *physics.State, steps int) []proto.Body {
	isNear := func(b *proto.Body) bool {
		return max(math.Abs(b.X-from.X), math.Abs(b.Z-from.Z)) < proto.ActorReach+b.Shape.Radius()
	}
	bodies := slices.Clip(o.players)
	for i := range o.actors {
		if b := &o.actors[i]; isNear(b) {
			bodies = append(bodies, *b)
		}
	}
	speed := max(start.Motion.Run, start.Motion.Sprint) + math.Hypot(start.VX, start.VZ)
	foreseen := speed*float64(steps)/proto.TickRate + start.Shape.Radius()
	for i := range o.waiting {
		if b := &o.waiting[i]; isNear(b) && math.Hypot(b.X-start.X, b.Z-start.Z) > foreseen+b.Shape.Radius() {
			bodies = append(bodies, *b)
		}
	}
	return bodies
}
