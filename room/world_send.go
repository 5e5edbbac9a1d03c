package room

import (
	"github.com/tinyfps/tinyfps/proto"
)

// This file is how a game speaks to clients.

// Send sends one player a game message of type t, with the fields of v: see
// [proto.NewMessage]. A message that cannot be made is logged as an error and
// not sent. A held player misses it.
func (w *World) Send(p *Player, t string, v any) {
	if m, ok := w.newMessage(t, v); ok && p != nil && p.world == w && p.peer != nil {
		w.feed.Send(p.viewer(), m)
	}
}

// Broadcast is [World.Send] to all players and spectators.
func (w *World) Broadcast(t string, v any) {
	if m, ok := w.newMessage(t, v); ok {
		w.feed.Broadcast(m, nil)
	}
}

// Publish sets the game's state of type t, which clients get as a game message:
// see [World.Send]. It goes to all players and spectators now, and to each who
// joins, resumes or comes to watch later. A slow client skips to the newest, so a
// state may be large and change often, where messages would pile up and drop that
// client. Nothing is sent if the state is as it was.
func (w *World) Publish(t string, v any) {
	if m, ok := w.newMessage(t, v); ok {
		w.feed.Publish(t, m)
	}
}

// PublishTo is [World.Publish] for one player alone, such as of its health or its quest. The
// player gets the newest state of each type again when it reloads or reconnects. No spectator
// or replay gets any.
func (w *World) PublishTo(p *Player, t string, v any) {
	if m, ok := w.newMessage(t, v); ok && w.has(p) {
		w.feed.PublishTo(p.viewer(), &p.private, m)
	}
}

// SetRecording tells the room's clients, and those who come later, the name under
// which its replay will be served. Our page offers them the link.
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
