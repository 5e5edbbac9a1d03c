package sim

import (
	"math"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/proto"
)

// An ID names an actor. A simulation never uses one twice, nor 0.
type ID uint64

// A Mode says which step moves an actor.
type Mode uint8

const (
	// Full is physics.Move. The actor falls and is carried even without inputs.
	Full Mode = iota
	// Stock is physics.Step, which moves only by input. The actor keeps it for as long
	// as that is enough, and moves in Full while the map or the game asks for more.
	Stock
)

// An Actor is a player's body.
type Actor struct {
	ID ID
	// Rank orders the actors, lowest first, where order matters: as obstacles.
	Rank uint64
	physics.State
	Gear  physics.Gear `save:"-"` // the zero value unless a game's rules move it; its room saves it apart
	Mode  Mode
	Solid bool
	// Ghost lets it and solid NPCs pass through each other.
	Ghost bool
	// Respawns counts the times that it has been teleported.
	Respawns int

	changes []byte // how its motion differs from the level's
	flung   bool   // the game has pushed or placed it, and it has not come to rest
	lag     uint8  // the age in ticks of the last snapshot that an input named
	among   int64  // and its tick
	prepaid int    // steps that it has taken beyond what its clock shows
	silent  int    // ticks since its last input

	Trail Trail
}

// movesInFull reports whether the actor's next step on a level is physics.Move.
func (a *Actor) movesInFull(l *level.Level) bool {
	return a.Mode == Full || a.Gear.Value() != nil || a.flung || a.Solid || len(a.changes) > 0 || l.HasEffects()
}

// Reach returns how far the actor may get from here by the steps that its client will predict from
// a snapshot that is made now. It is 0 for a ghost.
func (a *Actor) Reach() float64 {
	const spareTicks, spareMetres = 2, 0.1
	if a.Ghost {
		return 0
	}
	speed := max(a.Motion.Run, a.Motion.Sprint) + math.Hypot(a.VX, a.VZ)
	return speed*float64(a.lag+spareTicks)/proto.TickRate + spareMetres
}

// startAfresh notes that the actor has been teleported.
func (a *Actor) startAfresh() {
	a.Respawns++
	a.Trail = Trail{}
}

// Push adds to the actor's velocity, up to [level.MaxSpeed] on each axis.
func (a *Actor) Push(v level.Vec) {
	push(&a.State, v)
	a.flung = true
}

// push adds to a walker's velocity, which takes it off the ground if that is upward.
func push(s *physics.State, v level.Vec) {
	v = limited(level.Vec{X: s.VX, Y: s.VY, Z: s.VZ}.Add(v))
	s.VX, s.VY, s.VZ, s.Ground = v.X, v.Y, v.Z, s.Ground && v.Y <= 0
}

// limited keeps each axis of a velocity within [level.MaxSpeed], as a snapshot can carry it.
func limited(v level.Vec) level.Vec {
	limit := func(v float64) float64 { return single(max(-level.MaxSpeed, min(v, level.MaxSpeed))) }
	return level.Vec{X: limit(v.X), Y: limit(v.Y), Z: limit(v.Z)}
}

// single keeps only what a snapshot can carry, or a client could not predict from it.
func single(v float64) float64 { return float64(float32(v)) }
