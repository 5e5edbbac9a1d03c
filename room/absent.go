package room

// This file is what a server needs to know of a restored room, whose players it has never seen.

// Absent returns a peer for each human player who had a seat when the room was restored. Each peer behaves
// like that of a disconnected client: [Peer.Seated] is true until the seat is resumed or freed, and
// [Peer.Kick] frees the seat.
func (r *Room) Absent() []*Peer { return r.absent }

// Paused reports whether the room has been restored and is waiting for its players to reconnect.
func (r *Room) Paused() bool { return r.world.census.paused.Load() }

// Info returns the value that was passed to [Room.Connect].
func (p *Peer) Info() PeerInfo { return p.info }

func (w *World) noteAbsent() {
	for _, p := range w.players {
		if !p.Bot() {
			p.setOwner(&Peer{room: w.room, id: p.seat.First, info: p.info, gone: true})
			w.room.absent = append(w.room.absent, p.owner)
		}
	}
}
