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

// Status returns how the client stood when the room's last call finished.
func (p *Peer) Status() PeerStatus {
	if s := p.status.Load(); s != nil {
		return *s
	}
	return PeerStatus{}
}

func (p *Peer) setStatus(s PeerStatus) {
	if p.Status() != s {
		changed := s // Only a change allocates.
		p.status.Store(&changed)
	}
}

// postStatuses brings the status of every client in the room up to date.
func (r *rules) postStatuses() {
	for _, p := range r.players {
		if p.Held() && p.owner != nil {
			p.owner.setStatus(PeerStatus{Held, p.name, p.idle()})
		}
	}
	for _, p := range r.peers {
		switch {
		case p.player != nil:
			p.setStatus(PeerStatus{Playing, p.player.name, p.player.idle()})
		case p.watching:
			p.setStatus(PeerStatus{Role: Watching})
		case p.place != nil:
			p.setStatus(PeerStatus{Role: Waiting})
		}
	}
}
