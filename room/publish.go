package room

import (
	"bytes"
	"slices"
)

// Publish sets the game's state of type t, which clients get as a game message:
// see [World.Send]. It goes to all players and spectators now, and to each who
// joins, resumes or comes to watch later. A slow client skips to the newest, so a
// state may be large and change often, where messages would pile up and drop that
// client. Nothing is sent if the state is as it was.
func (w *World) Publish(t string, v any) {
	r := w.enter()
	if m, ok := r.newMessage(t, v); ok {
		r.afterRoster(func() { r.publish(Frame{Data: m.JSON, Text: true, Shared: true, Topic: t}) })
	}
}

func (r *rules) publish(state Frame) {
	switch i := slices.IndexFunc(r.published, func(f Frame) bool { return f.Topic == state.Topic }); {
	case i < 0:
		r.published = append(r.published, state)
	case bytes.Equal(r.published[i].Data, state.Data):
		return
	default:
		r.published[i] = state
	}
	for _, p := range r.peers {
		if p.joined() {
			p.conn.Send(state)
		}
	}
}
