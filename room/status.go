package room

// A Role is a client's relation to its room.
type Role uint8

// The roles.
const (
	Joining  Role = iota // the client has not been seated, queued or admitted as a spectator
	Waiting              // the client is in the queue for a seat, and is not a spectator
	Watching             // the client is a spectator
	Playing              // the client has a seat
	Held                 // the client is disconnected, and its seat is held
	Gone                 // the client has left
)

// String returns the role's name in lower case.
func (r Role) String() string {
	return [...]string{"joining", "waiting", "watching", "playing", "held", "gone"}[r]
}

// PeerStatus describes a client's current state in its room.
type PeerStatus struct {
	Role Role
	// Name is the player's name. It is empty for a client without a seat.
	Name string
	// Idle means that the player has not pressed a key, turned or sent a message for a minute.
	Idle bool
}
