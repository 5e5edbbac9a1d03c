package transport

import (
	"context"
	"errors"
)

// ErrClaimed is what a [Store] wraps if another claim has a room's name.
var ErrClaimed = errors.New("another host has the room")

// A Store keeps rooms while no process runs them, and decides which hub may run each.
// Package transport/folder has one for a single machine. Its methods must be safe for concurrent use.
type Store interface {
	// Claim takes a room's name, whether or not anything is saved under it. While another claim
	// has the name, it fails at once with [ErrClaimed]. A claim must not outlive its process for long.
	// ctx bounds only the call.
	Claim(ctx context.Context, name string) (Claim, error)
	// Names lists the saved rooms that the hub should try to restore, which is also how they expire.
	// It may leave out those that are claimed. A hub asks every two seconds, so this is also
	// the time to delete maps that no saved room needs.
	Names(ctx context.Context) ([]string, error)
}

// A Claim is the sole right to one room's saved state. A hub calls one of its methods at a time, and none after
// Release. If a claim can be lost, then from that moment each change must fail with [ErrClaimed] and have no effect.
type Claim interface {
	// Load returns the data of the last Save, or nil if there is none, and the count of SetCrashes.
	// An error that wraps [room.ErrDamaged] has the room set aside. After any other, the hub tries again later.
	Load(ctx context.Context) (data []byte, crashes int, err error)
	// LoadMap returns one of the maps of the last Save. Its errors are as those of Load.
	LoadMap(ctx context.Context, id string) ([]byte, error)
	// DiscardMap is called when a stored map is damaged. The next Save that includes the map must store it
	// again.
	DiscardMap(ctx context.Context, id string)
	// Save replaces the room's data, wholly or not at all, and sets its count of crashes to 0. maps are those that the
	// data needs, by their SHA-256 in hexadecimal. Rooms share them, so each should be stored only once.
	Save(ctx context.Context, data []byte, maps map[string][]byte) error
	// SetCrashes keeps a small count beside the data, which must survive the process but need not survive
	// a power cut. The hub raises it while it restores the room and during the room's first ticks, which wait for it.
	SetCrashes(ctx context.Context, crashes int) error
	// SetAside is Delete for data that could not be restored. A store may keep a bounded amount of it for an operator.
	SetAside(ctx context.Context) error
	// Delete removes the room's data, if there is any.
	Delete(ctx context.Context) error
	// Release frees the name, and leaves the data. It must not wait for long.
	Release()
}
