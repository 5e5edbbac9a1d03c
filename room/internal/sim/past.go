package sim

import (
	"math"
	"slices"

	"github.com/tinyfps/tinyfps/proto"
)

// A client predicts its player among the solid bodies of its latest snapshot, and its input names
// that snapshot. The server then takes the step among the same bodies, so the two agree to the bit.

const (
	// pastTicks is how old a snapshot an input can name.
	pastTicks = proto.TickRate / 2
	// solidReach is more than two actors can close in on each other in one step.
	solidReach = 6.0
)

// A Past is the solid bodies of the latest snapshots, oldest first.
type Past []moment

type moment struct {
	tick   uint64
	bodies []solid // the players and then the NPCs, in the order of a snapshot
}

// A solid is a body as a snapshot has it, which float32 holds exactly.
type solid struct {
	x, y, z float32
	shape   proto.Shape
	player  ID // 0 for an NPC
}

// begin drops what is too old at a tick, and adds an empty moment in the memory of that.
func (p *Past) begin(tick uint64) *moment {
	next := moment{tick: tick}
	for len(*p) > 0 && (*p)[0].tick+pastTicks < tick {
		next.bodies = (*p)[0].bodies[:0]
		*p = slices.Delete(*p, 0, 1)
	}
	*p = append(*p, next)
	return &(*p)[len(*p)-1]
}

func (m *moment) add(b *proto.Body, player ID) {
	m.bodies = append(m.bodies, solid{float32(b.X), float32(b.Y), float32(b.Z), b.Shape, player})
}

// at returns the moment of a tick on the wire, or the nearest that is kept. There must be one.
func (p Past) at(tick uint16) *moment {
	i := len(p) - 1
	for i > 0 && proto.Diff(uint16(p[i].tick), tick) > 0 {
		i--
	}
	return &p[i]
}

// playerReach is how near another player must be for the actor's step to meet it. A game's rules
// can trace a long way.
func (a *Actor) playerReach() float64 {
	if a.Gear.Value() != nil {
		return math.Inf(1)
	}
	return solidReach
}

// appendObstacles appends the bodies that a player could run into.
func (m *moment) appendObstacles(dst []proto.Body, a *Actor) []proto.Body {
	playerReach := a.playerReach()
	for i := range m.bodies {
		o := &m.bodies[i]
		x, z, reach := float64(o.x), float64(o.z), proto.ActorReach+o.shape.Radius()
		if o.player != 0 {
			reach = playerReach + o.shape.Radius()
		}
		if math.Abs(x-a.X) < reach && math.Abs(z-a.Z) < reach && (o.player == 0 && !a.Ghost || o.player != 0 && o.player != a.ID && a.Solid) {
			dst = append(dst, proto.Body{X: x, Y: float64(o.y), Z: z, Shape: o.shape})
		}
	}
	return dst
}
