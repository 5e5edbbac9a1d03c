package transport

import (
	"context"
	"errors"
)

// ErrClaimed is the error that a [Store] wraps when a room's name is already claimed.
var ErrClaimed = errors.New("another server has claimed the room")

// A Store keeps saved rooms, and ensures that only one hub runs each room. Package transport/folder implements
// it for a single machine. Its methods must be safe for concurrent use.
type Store interface {
	// Claim takes exclusive ownership of a room's name, whether or not a room is saved under that name. If the
	// name is already claimed, Claim fails at once with [ErrClaimed]. A claim must end soon after its process
	// dies. ctx applies only to this call.
	Claim(ctx context.Context, name string) (Claim, error)
	// Names lists the saved rooms that the hub should try to restore. The hub deletes those that have expired.
	// Names may leave out rooms that are claimed. The hub calls it every two seconds, so a store can also
	// delete unused maps here.
	Names(ctx context.Context) ([]string, error)
}

// A Claim is exclusive access to one room's saved state. A hub calls one of its methods at a time, and none
// after Release. Once a claim has been lost, every write must fail with [ErrClaimed] and have no effect.
type Claim interface {
	// Load returns the data of the last Save, or nil if there is none, and the count from SetCrashes. If the
	// error wraps [room.ErrDamaged], the hub sets the room aside. After any other error, the hub tries again
	// later.
	Load(ctx context.Context) (data []byte, crashes int, err error)
	// LoadMap returns one of the maps of the last Save, or nil if the map is missing. The hub checks the
	// result against the id. Errors are handled as for Load.
	LoadMap(ctx context.Context, id string) ([]byte, error)
	// DiscardMap is called when a stored map is damaged. The next Save that includes the map must store it
	// again.
	DiscardMap(ctx context.Context, id string)
	// Save atomically replaces the room's data, and resets its crash count to 0. maps holds the maps that the
	// data needs, keyed by their SHA-256 in hexadecimal. Rooms share maps, so store each map only once.
	Save(ctx context.Context, data []byte, maps map[string][]byte) error
	// SetCrashes stores a small count beside the data. The count must survive the process, but need not
	// survive a power failure. The hub raises the count while it restores the room and during the room's first
	// ticks, to detect a room that crashes the process. Those ticks wait for this call.
	SetCrashes(ctx context.Context, crashes int) error
	// SetAside is Delete for data that could not be restored. A store may keep a bounded amount of such data
	// for an operator to inspect.
	SetAside(ctx context.Context) error
	// Delete removes the room's data, if there is any.
	Delete(ctx context.Context) error
	// Release ends the claim, and keeps the data. It must not block for long.
	Release()
}
