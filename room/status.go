package room

// A Role is what a client is to its room.
type Role uint8

// The roles.
const (
	Joining  Role = iota // it has no seat, no view and no place in line yet
	Waiting              // it is in line for a seat, and does not watch meanwhile
	Watching             // it is a spectator
	Playing              // it has a seat
	Held                 // its connection has ended, and its seat waits for it
	Gone                 // it has left
)

// String returns the role's name in lower case.
func (r Role) String() string {
	return [...]string{"joining", "waiting", "watching", "playing", "held", "gone"}[r]
}

// A PeerStatus says how a client stands in its room.
type PeerStatus struct {
	Role Role
	// Name is its player's, or empty without a seat.
	Name string
	// Idle says that its player has sent no key, turn or message for a minute.
	Idle bool
}
