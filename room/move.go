package room

import (
	"math"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/proto"
)

// A player steps by input and a mover by tick. They meet through the player's own
// clock, which each step advances by one: a step finds doors and lifts as they are
// at that tick, so its result does not depend on when its input arrived, and a
// client can predict it. The bank keeps the clock from running far ahead of the
// room's. When it falls behind, the room takes the missing steps with no keys held.

const (
	// graceTicks is how long a player who is in motion may keep the room waiting
	// for an input. A step taken in its place costs that player a correction.
	graceTicks = 10
	// maxLead holds a clock near the room's, however large Config.InputBank is.
	maxLead = 2 * maxReplay
	// solidReach is more than two players can close in on each other in one step.
	solidReach = 6.0
)

// A body is all that a room keeps to move one player.
type body struct {
	physics.State
	changes []byte // how its motion differs from the level's
	solid   bool
	flung   bool // the game has pushed or placed it, and it has not come to rest
	silent  int  // ticks since its last input
}

func (r *rules) newBody(at level.Spawn) body {
	l := r.cfg.Level
	state := physics.State{Body: physics.Spawn(l, at), Motion: l.Motion(), Tick: int64(r.tick)}
	return body{State: state, solid: r.cfg.Solid, silent: graceTicks}
}

// moves reports whether a player moves by physics.Move. A client that predicts
// with the stock step keeps it for as long as that is enough.
func (r *rules) moves(p *Player) bool {
	return p.peer == nil || p.peer.can&canMove != 0 ||
		p.body.flung || p.body.solid || len(p.body.changes) > 0 || r.cfg.Level.HasEffects()
}

// applyInput takes the step that a player has asked for.
func (r *rules) applyInput(p *Player, in proto.Input) {
	b := &p.body
	b.silent, b.Tick = 0, min(b.Tick, int64(r.tick)+maxLead)
	if r.moves(p) {
		next, outcome := physics.Move(r.cfg.Level, b.State, in, r.obstacles(p))
		r.finishStep(p, next, outcome)
		return
	}
	b.Body = physics.Step(r.cfg.Level, b.Body, in)
	p.trail.add(&b.Body)
}

// keepUp brings a player's clock up to the room's, at the end of a tick. The steps
// that this takes are in place of inputs that the bank no longer has room for, so
// nobody gains a step by going quiet.
func (r *rules) keepUp(p *Player) {
	b, now := &p.body, int64(r.tick)-int64(p.credit)
	b.silent++
	if !r.moves(p) {
		b.Tick = now
		return
	}
	overdue := b.silent > graceTicks || now-b.Tick > graceTicks
	for b.Tick < now {
		next, outcome := physics.Move(r.cfg.Level, b.State, proto.Input{}, r.obstacles(p))
		if !outcome.Teleported {
			next.Yaw, next.Pitch = b.Yaw, b.Pitch
		}
		still := b.State
		switch still.Tick = next.Tick; {
		case next == still: // Nobody can tell.
			b.Tick, b.flung = next.Tick, false
			physics.Operate(r.cfg.Level, r.movers, next)
		case overdue:
			r.finishStep(p, next, outcome)
		default:
			return
		}
	}
}

func (r *rules) finishStep(p *Player, next physics.State, outcome physics.Outcome) {
	b := &p.body
	dx, dz := next.X-b.X, next.Z-b.Z
	b.State = next
	b.flung = b.flung && (!next.Ground || next.VX != 0 || next.VZ != 0)
	physics.Operate(r.cfg.Level, r.movers, next)
	if outcome.Teleported {
		r.announce(p, p.peer != nil && p.peer.can&canMove == 0)
		return
	}
	p.trail.add(&b.Body)
	r.pace.note(dx*dx + dz*dz)
}

// obstacles returns the players that p could run into, in scratch space.
func (r *rules) obstacles(p *Player) []proto.Body {
	if !p.body.solid {
		return nil
	}
	r.near = r.near[:0]
	for _, q := range r.players {
		if o := &q.body; q != p && o.solid && math.Abs(o.X-p.body.X) < solidReach && math.Abs(o.Z-p.body.Z) < solidReach {
			r.near = append(r.near, o.Body)
		}
	}
	return r.near
}

// A pace is the longest step lately taken in a room. Clients tell a leap from a
// run by it. It is kept for a second or two, since they may miss snapshots.
type pace struct{ squared, before float64 }

func (p *pace) note(squared float64) { p.squared = max(p.squared, squared) }

func (p *pace) age(tick uint64) {
	if tick%proto.TickRate == 0 {
		*p = pace{before: p.squared}
	}
}

// fastest is a snapshot's [proto.Extras.Fastest].
func (p *pace) fastest() uint8 {
	speed := math.Ceil(math.Sqrt(max(p.squared, p.before)) * proto.TickRate)
	if speed <= physics.RunSpeed+1 { // which rounding can make of a run
		return 0
	}
	return uint8(min(speed, math.MaxUint8))
}

// place stands a player at a spawn, and turns its camera.
func (r *rules) place(p *Player, at level.Spawn) {
	p.body.State = p.body.Placed(physics.Spawn(r.cfg.Level, at))
	r.announce(p, true)
}
