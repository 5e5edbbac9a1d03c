package room

import (
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room/internal/feed"
)

// frameCost is what a frame that waits counts against its peer's quota, on top of its
// bytes. The quota then holds the largest burst that a hub allows by default.
const frameCost = 128

// Receive passes a frame from the client to the room, and does not keep the frame's bytes. Malformed
// frames are ignored. While the room is busy, up to 256 KiB of a peer's frames are queued, and further
// frames are dropped.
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

// Disconnect tells the room that the connection has ended. A native client's seat is held for
// [Config.HoldSeat] after [proto.Dropped] or [proto.Reconnect], and for at most 5 s after [proto.Away].
// For any other reason, the player leaves at once. Later calls do nothing.
func (p *Peer) Disconnect(reason proto.Reason) {
	_ = p.send(letter{Message: calling(func() { p.room.world.disconnect(p, reason) })})
}

// Kick closes the connection with the given reason. It frees the client's seat or queue position at once,
// even if that is only being held.
func (p *Peer) Kick(reason proto.Reason) {
	_ = p.send(letter{Message: calling(func() { p.room.world.kickPeer(p, reason) })})
}

// Refused reports whether [Hooks.Join] refused the client, and returns the client's join, which a server
// can try on another room. Call it only from [Conn.Close].
func (p *Peer) Refused() (proto.Join, bool) { return p.asked, p.refused }

// Seated reports whether the client has a seat, including a seat that is held after a disconnect. While
// that is true, the timer of a started room is running, so the client's frames can wait for the next
// wake-up.
func (p *Peer) Seated() bool { return p.seated.Load() }

// A sink is a peer as its feed uses it.
type sink Peer

func (s *sink) Send(f feed.Frame) {
	s.conn.Send(Frame{Data: f.Data, Text: f.Text, Kind: Kind(f.Kind), Topic: f.Topic, Shared: f.Shared})
}
