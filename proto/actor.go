package proto

// This file is what an actor is to a client. An actor is a body that takes no seat.

const (
	// MaxActors is the most that a room can have at once.
	MaxActors = 2048
	// ActorSlots is how many slots there are for them. An actor's id, modulo this, is its slot.
	ActorSlots = 2 * MaxActors
	// SlotRest is how many ticks a slot stays empty between two actors. So a slot that is filled
	// in two snapshots which are closer than that holds the same actor in both.
	SlotRest = TickRate
	// MaxKinds is the most kinds of actor that a room can have in its life.
	MaxKinds = 256
)

// A Kind is a name that actors share, with the shape that they usually have.
type Kind struct {
	Name  string
	Shape Shape
}
