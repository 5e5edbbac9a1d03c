package room

import (
	"cmp"
	"slices"

	"github.com/tinyfps/tinyfps/room/internal/seat"
)

// This file is who is in a room: finding them by their ids, and counting them for other
// goroutines.

// peer returns the connected peer with an id.
func (w *World) peer(id seat.Client) *Peer {
	i, _ := slices.BinarySearchFunc(w.peers, id, func(p *Peer, id seat.Client) int { return cmp.Compare(p.id, id) })
	return w.peers[i]
}

// findPlayer returns the first player that fits, or nil.
func (w *World) findPlayer(fits func(*Player) bool) *Player {
	if i := slices.IndexFunc(w.players, fits); i >= 0 {
		return w.players[i]
	}
	return nil
}

// playerAt returns the player on a seat, or nil for nil.
func (w *World) playerAt(s *seat.Seat) *Player {
	return w.findPlayer(func(p *Player) bool { return &p.seat == s })
}

// spectators leaves out the server's own observers.
func (w *World) spectators() (watching []*Peer) {
	for _, p := range w.peers {
		if p.viewer.Watching() && !p.info.Observer {
			watching = append(watching, p)
		}
	}
	return watching
}

// deserted reports whether the room should close, having had people and lost them.
func (w *World) deserted() bool {
	return w.cfg.CloseWhenEmpty && w.visited &&
		!slices.ContainsFunc(w.peers, func(p *Peer) bool { return !p.info.Bot && !p.info.Observer }) &&
		!slices.ContainsFunc(w.players, func(p *Player) bool { return p.peer == nil && !p.Bot() })
}

// Status returns the client's status as of the room's last finished call.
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

// recount brings the room's counts up to date, and the status of every client in it.
func (w *World) recount() {
	stats := Stats{Players: len(w.players)}
	for _, p := range w.players {
		role := Playing
		if p.peer == nil {
			role = Held
		}
		if p.idle = p.seat.Idle(); p.owner != nil {
			p.owner.setStatus(PeerStatus{role, p.Name(), p.idle})
		}
		if p.Bot() {
			stats.Bots++
		} else if role == Held {
			stats.Held++
		}
	}
	for _, p := range w.peers {
		if p.viewer.Watching() {
			p.setStatus(PeerStatus{Role: Watching})
		}
	}
	for _, place := range w.seats.Line {
		if place.Client != 0 && !w.peer(place.Client).viewer.Watching() {
			w.peer(place.Client).setStatus(PeerStatus{Role: Waiting})
		}
	}
	stats.Spectators = len(w.spectators())
	w.census.tokenless.Store(slices.ContainsFunc(w.players, func(p *Player) bool { return !p.Bot() && p.peer != nil && !p.seat.Token.Exists() }))
	w.census.write(stats)
	w.census.paused.Store(w.pause != nil)
}
