package feed

import (
	"math"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/proto"
)

const (
	// A viewer's actors may take leastRate bytes a second, and ratePerActor more for each that is
	// present, up to mostRate.
	leastRate, ratePerActor, mostRate = 7000, 14, 21000
	// datagramBytes is the size of snapshot that fits a datagram, with room for the estimates to
	// be out. Actors get leastBytes however much of it the players take.
	datagramBytes, leastBytes = 1050, 200
	// boxBytes is about what a record takes beyond its slots and its updates.
	boxBytes = 10
	// hiddenReach bounds a viewer's reach for the actors that are out of its sight, in metres. It
	// could otherwise look far through walls, by claiming to lag as it dashes.
	hiddenReach = 2
)

// A Watch says how one viewer is told of a scene's actors.
type Watch struct {
	// Shown says, by the order of the actors, which are in sight. Nil is all.
	Shown []bool
	// Reach is how far the viewer may move while it predicts from this snapshot, in metres. It is
	// 0 for one whom actors do not stop.
	Reach float64
}

// cast is the actors of a scene.
type cast struct {
	kinds   proto.Kinds
	actors  []proto.ActorUpdate // rounded
	history []version           // by slot
	encoder proto.ActorPacker
	encoded bool         // the encoder holds all
	boxed   *level.Level // whose corners the encoder has

	// These are of the viewer at hand.
	candidates []candidate
	present    []bool
	picks      []proto.Pick
	record     []byte
}

// A version is an actor as it has been since a tick.
type version struct {
	proto.ActorUpdate
	since uint32
}

func (c *cast) reset() {
	if len(c.actors) > 0 {
		c.actors, c.encoded = c.actors[:0], false
	}
}

// add lists an actor at a tick.
func (c *cast) add(u *proto.ActorUpdate, tick uint64) {
	slot := u.ID % proto.ActorSlots
	if missing := slot + 1 - len(c.history); missing > 0 {
		c.history = append(c.history, make([]version, missing)...)
	}
	if v := &c.history[slot]; v.ActorUpdate != *u {
		*v = version{*u, uint32(tick)}
	}
	c.actors = append(c.actors, *u)
}

// survey finds the actors that are present for a viewer, whose own is nil if it is a spectator.
// One that the viewer could touch is present even if it is out of sight.
func (c *cast) survey(own *physics.State, players []proto.Player, w Watch) {
	c.candidates, c.present = c.candidates[:0], c.present[:0]
	for i := range c.actors {
		u := &c.actors[i]
		slot := u.ID % proto.ActorSlots
		next := candidate{index: int32(i), slot: int32(slot), bits: int32(c.encoder.Bits(i)), changed: c.history[slot].since}
		shown, reach := w.Shown == nil || w.Shown[i], w.Reach
		if !shown {
			reach = min(reach, hiddenReach)
		}
		if own != nil {
			distance := planDistance(&u.Body, &own.Body) - u.Shape.Radius()
			next.distance = float32(distance)
			next.touches = u.Solid && reach > 0 && distance < reach+own.Shape.Radius() &&
				math.Abs(u.Y-own.Y) < max(u.Shape.Height(), own.Shape.Height())+reach+math.Abs(own.VY)/2
		} else { // A spectator may look through any player's eyes.
			next.distance = math.MaxFloat32
			for p := range players {
				next.distance = min(next.distance, float32(planDistance(&u.Body, &players[p].Body)))
			}
		}
		present := shown || next.touches
		if c.present = append(c.present, present); present {
			c.candidates = append(c.candidates, next)
		}
	}
}

func planDistance(a, b *proto.Body) float64 {
	dx, dz := a.X-b.X, a.Z-b.Z
	return math.Sqrt(dx*dx + dz*dz)
}

// An audience is whom a record of actors is for.
type audience struct {
	Watch
	*pacing
	own *physics.State // nil for a spectator
	// unlimited lifts the budget, for a recording.
	unlimited bool
}

// leastRecord is about the bytes that a viewer's record takes when there are none to spare: the
// least for updates, and two bits for each actor to say whether it is present.
func (c *cast) leastRecord() int {
	if len(c.actors) == 0 {
		return 0
	}
	return leastBytes + len(c.actors)/4
}

// recordFor returns an audience's record at a tick, in scratch space. The rest of its snapshot
// has so many bytes.
func (c *cast) recordFor(a audience, tick uint64, players []proto.Player, used int) []byte {
	if !c.encoded {
		c.encoded = true
		c.encoder.Pack(c.actors, c.kinds)
	}
	c.survey(a.own, players, a.Watch)

	now := uint32(tick)
	ticks := int(min(max(now-a.last, 1), nearTicks))
	b := budget{perTick: math.MaxInt32, most: math.MaxInt32}
	if !a.unlimited {
		c.record = c.encoder.Append(c.record[:0], false, c.present, nil)
		fixed := len(c.record) + boxBytes
		perTick := float64(min(leastRate+ratePerActor*len(c.candidates), mostRate)) / proto.TickRate
		b.perTick = 8 * max(perTick-float64(fixed)/float64(ticks), leastShare*perTick)
		b.most = 8 * max(datagramBytes-used-fixed, leastBytes)
	}
	c.picks = a.choose(c.picks[:0], now, ticks, c.candidates, b)
	c.record = c.encoder.Append(c.record[:0], a.Reach > 0, c.present, c.picks)
	return c.record
}
