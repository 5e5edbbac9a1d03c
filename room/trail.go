package room

import (
	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/proto"
)

// A trail is where a player's latest steps ended, since it was last placed.
type trail struct {
	places [proto.MaxVia + 1]level.Vec // a ring
	steps  int                         // so far
	ticked int                         // steps as of the end of the last tick
	sent   int                         // and as of the last snapshot
}

func (t *trail) add(b *proto.Body) {
	*t.place(t.steps) = level.Vec{X: b.X, Y: b.Y, Z: b.Z}
	t.steps++
}

func (t *trail) place(step int) *level.Vec { return &t.places[uint(step)%uint(len(t.places))] }

// oldest returns the first step from the given one on that is still kept.
func (t *trail) oldest(from int) int { return t.steps - min(t.steps-from, len(t.places)) }

// appendVia appends the steps that no snapshot has had, but for the last, which
// is the player's place.
func (t *trail) appendVia(dst []proto.Via, id int) []proto.Via {
	for step := t.oldest(t.sent); t.steps-step > 1; step++ {
		at := t.place(step)
		dst = append(dst, proto.Via{ID: id, X: at.X, Y: at.Y, Z: at.Z})
	}
	t.sent = t.steps
	return dst
}

// AppendSteps appends where the player's feet were after each step that it has
// taken since the last tick's Tick hook, oldest first: at most the last eight,
// and none from before a respawn. Clients draw the player through these.
func (p *Player) AppendSteps(dst []level.Vec) []level.Vec {
	for step := p.trail.oldest(p.trail.ticked); step != p.trail.steps; step++ {
		dst = append(dst, *p.trail.place(step))
	}
	return dst
}
