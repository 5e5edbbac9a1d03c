package room

// This file is what a host needs to know of a restored room, whose players it has never seen.

// Absent returns a peer for each person who had a seat when the room was restored. It is like that of a client
// which has dropped: [Peer.Seated] holds until the seat is resumed or freed, and [Peer.Kick] frees it.
func (r *Room) Absent() []*Peer { return r.absent }

// Paused reports whether the room has been restored, and stands still until its players are back.
func (r *Room) Paused() bool { return r.world.census.paused.Load() }

// Info returns what the peer was connected with.
func (p *Peer) Info() PeerInfo { return p.info }

func (w *World) noteAbsent() {
	for _, p := range w.players {
		if !p.Bot() {
			p.setOwner(&Peer{room: w.room, id: p.seat.First, info: p.info, gone: true})
			w.room.absent = append(w.room.absent, p.owner)
		}
	}
}
