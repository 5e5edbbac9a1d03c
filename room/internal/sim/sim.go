// Package sim is a room's world as plain data: the tick, the bodies, and the doors and lifts. Inputs go in
// and events come out. It has no socket, lock, clock or closure, so two equal States that get the same
// calls stay bit-identical. In this package an Actor is a player's body, and an NPC is a room.Actor.
package sim

import (
	"cmp"
	"slices"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/proto"
)

// State is all that a simulation knows, apart from its map.
type State struct {
	Tick   uint64
	Actors []*Actor // by rank
	// Movers is replaced with the level, since a game may still hold a view of the last.
	Movers *level.Movers
	Pace   Pace
	// Events are those that the caller has yet to take.
	Events []Event

	lastID    ID
	nextSpawn int

	Crowd Crowd
	Past  Past
}

// An Event says that an actor has been teleported.
type Event struct {
	Actor ID
	// Turned says that it has also been made to face Yaw, which its own client cannot
	// have predicted.
	Turned bool
	Yaw    float64
}

// A Sim is a state on its map. It is not safe for concurrent use.
type Sim struct {
	State
	// Rules take the steps of each actor that has gear.
	Rules *physics.Runner
	// Emitted is what those steps have emitted and the caller has yet to take. Fault is the first
	// of their panics.
	Emitted []physics.Event
	Fault   error

	level *level.Level // shows State.Movers
	// Scratch space.
	near      []proto.Body
	was, gear []byte
	grid      *grid // nil until there is an NPC
	slots     []uint16
	blockers  []proto.Body // the players that stop NPCs
}

// New returns an empty simulation at tick 0.
func New(l *level.Level) *Sim {
	movers := new(level.Movers)
	return &Sim{State: State{Movers: movers}, level: l.With(movers)}
}

// Level returns the map, with its doors and lifts as they are at each query.
func (s *Sim) Level() *level.Level { return s.level }

// Add gives a new actor an id, and stands it at a spawn.
func (s *Sim) Add(a *Actor, at level.Spawn) {
	s.lastID++
	a.ID, a.silent, a.lag = s.lastID, graceTicks, usualLag
	a.State = physics.State{Body: physics.Spawn(s.level, at), Motion: s.level.Motion(), Tick: int64(s.Tick)}
	s.Actors = append(s.Actors, a)
	slices.SortStableFunc(s.Actors, func(a, b *Actor) int { return cmp.Compare(a.Rank, b.Rank) })
}

// Remove takes an actor out of the world. It stays as it was last.
func (s *Sim) Remove(id ID) {
	s.Actors = slices.DeleteFunc(s.Actors, func(a *Actor) bool { return a.ID == id })
}

// BeginTick moves time on by one tick. Each actor then needs a [Sim.KeepUp].
func (s *Sim) BeginTick() {
	s.Tick++
	s.Movers.SetTick(s.level, float64(s.Tick))
	s.Pace.age(s.Tick)
}

// EndTick follows all that happens in a tick.
func (s *Sim) EndTick() {
	for _, a := range s.Actors {
		a.Trail.ticked = a.Trail.steps
	}
}

// graceTicks is how long an actor that is in motion may keep the simulation waiting
// for an input. A step taken in its place costs its player a correction.
const graceTicks = 10

// usualLag stands for the lag of an actor whose inputs have yet to name a snapshot.
const usualLag = 12

func (s *Sim) placed(a *Actor, turned bool) {
	a.startAfresh()
	s.Events = append(s.Events, Event{a.ID, turned, a.Yaw})
}
