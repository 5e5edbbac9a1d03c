package sim

import (
	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/proto"
)

// A Trail is where an actor's latest steps ended, since it was last placed.
type Trail struct {
	steps  int                         // so far
	ticked int                         // steps as of the end of the last tick
	taken  int                         // and as of the last TakeVia
	places [proto.MaxVia + 1]level.Vec // a ring
}

func (t *Trail) add(b *proto.Body) {
	*t.place(t.steps) = level.Vec{X: b.X, Y: b.Y, Z: b.Z}
	t.steps++
}

func (t *Trail) place(step int) *level.Vec { return &t.places[uint(step)%uint(len(t.places))] }

// oldest returns the first step from the given one on that is still kept.
func (t *Trail) oldest(from int) int { return t.steps - min(t.steps-from, len(t.places)) }

// TakeVia appends the steps since its last call, under a snapshot's id for the actor.
// It leaves out the last, which is the actor's place.
func (t *Trail) TakeVia(dst []proto.Via, id int) []proto.Via {
	for step := t.oldest(t.taken); t.steps-step > 1; step++ {
		at := t.place(step)
		dst = append(dst, proto.Via{ID: id, X: at.X, Y: at.Y, Z: at.Z})
	}
	t.taken = t.steps
	return dst
}

// AppendSteps appends the steps since the last tick ended, oldest first.
func (t *Trail) AppendSteps(dst []level.Vec) []level.Vec {
	for step := t.oldest(t.ticked); step != t.steps; step++ {
		dst = append(dst, *t.place(step))
	}
	return dst
}
