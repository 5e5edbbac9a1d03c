package room

import (
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room/internal/feed"
)

// frameCost is what a frame that waits counts against its peer's quota, on top of its
// bytes. The quota then holds the largest burst that a hub allows by default.
const frameCost = 128

// Receive hands the room a frame from the client, and does not keep its bytes.
// A frame that means nothing is ignored, and so is whatever passes 256 KiB while
// the room is busy.
func (p *Peer) Receive(f Frame) {
	_ = p.send(letter{
		Message: call{do: receive, peer: p, text: f.Text}, Data: f.Data, Cost: frameCost + len(f.Data), Urgent: p.Seated(),
	})
}

func receive(r *Room, c call, data []byte) {
	switch w, p := &r.world, c.peer; {
	case p.gone:
	case !c.text:
		if in := (proto.Input{}); p.player != nil && !p.viewer.Loading() && w.pause == nil && in.DecodeWith(data, &w.aim) == nil {
			w.receiveInput(p.player, in)
		}
	case p.player == nil || p.viewer.Loading() || w.cfg.Hooks.Message != nil:
		text, _ := proto.DecodeText(data)
		receiveText(w, p, text)
	}
}

func receiveText(w *World, p *Peer, text proto.Text) {
	switch m := text.(type) {
	case proto.Join:
		if p.player == nil {
			m.Watch = m.Watch || p.info.Observer
			entrance{w}.arrive(p, m)
		}
	case proto.Load:
		p.viewer.Loaded()
	case proto.Message:
		if p.player != nil && w.cfg.Hooks.Message != nil {
			w.receiveMessage(p.player, m)
		}
	}
}

// Disconnect says that the connection has ended. After [proto.Dropped] or
// [proto.Reconnect], a native client keeps its seat for a while, and after
// [proto.Away] for a moment; for any other reason it leaves at once. Only the
// first call counts.
func (p *Peer) Disconnect(reason proto.Reason) {
	_ = p.send(letter{Message: calling(func() { p.room.world.disconnect(p, reason) })})
}

// Kick closes the connection for a reason, and frees its seat or its place in line at
// once, even one that is only held for it.
func (p *Peer) Kick(reason proto.Reason) {
	_ = p.send(letter{Message: calling(func() { p.room.world.kickPeer(p, reason) })})
}

// Refused is for use inside [Conn.Close]. It reports whether [Hooks.Join] refused the
// client, and returns the join with which a host could try another room.
func (p *Peer) Refused() (proto.Join, bool) { return p.asked, p.refused }

// Seated reports whether the client has a seat, or has dropped and its seat is
// still held. While it does, a started room's timer runs, so its frames can wait
// for the next wake-up.
func (p *Peer) Seated() bool { return p.seated.Load() }

// A sink is a peer as its feed uses it.
type sink Peer

func (s *sink) Send(f feed.Frame) {
	s.conn.Send(Frame{Data: f.Data, Text: f.Text, Kind: Kind(f.Kind), Topic: f.Topic, Shared: f.Shared})
}
