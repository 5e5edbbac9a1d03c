package room

import (
	"github.com/tinyfps/tinyfps/proto"
)

// This file is how a game speaks to clients.

// Send sends one player a game message of type t, with the fields of v: see [proto.NewMessage]. An invalid
// message is logged as an error and not sent. A disconnected player misses the message.
func (w *World) Send(p *Player, t string, v any) {
	if m, ok := w.newMessage(t, v); ok && p != nil && p.world == w && p.peer != nil {
		w.feed.Send(p.viewer(), m)
	}
}

// Broadcast is like [World.Send], but sends to all players and spectators.
func (w *World) Broadcast(t string, v any) {
	if m, ok := w.newMessage(t, v); ok {
		w.feed.Broadcast(m, nil)
	}
}

// Publish sets the game's state of type t, which clients receive as a game message: see [World.Send]. The
// state goes to all players and spectators now, and to every client that joins, resumes or starts watching
// later. Nothing is sent if the state is unchanged. A slow client skips to the newest state, so a state
// may be large and change often. The same traffic sent with Broadcast would get that client disconnected.
func (w *World) Publish(t string, v any) {
	if m, ok := w.newMessage(t, v); ok {
		w.feed.Publish(t, m)
	}
}

// PublishTo is like [World.Publish] for one player's private state, such as a quest. The player receives
// the newest state of each type again after a reload or a reconnect. Spectators and replays receive none.
func (w *World) PublishTo(p *Player, t string, v any) {
	if m, ok := w.newMessage(t, v); ok && w.has(p) {
		w.feed.PublishTo(p.viewer(), &p.private, m)
	}
}

// SetRecording tells current and future clients the name under which the room's replay will be served. The
// embedded page offers them the link.
func (w *World) SetRecording(name string) {
	w.enter().feed.Publish("_recording", proto.Recording{Name: name})
}

func (w *World) newMessage(t string, v any) (proto.Message, bool) {
	w.enter()
	m, err := proto.NewMessage(t, v)
	if err != nil {
		w.cfg.Logger.Error("a game message was not sent", "err", err)
	}
	return m, err == nil
}
