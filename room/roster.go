package room

import (
	"bytes"
	"slices"

	"github.com/tinyfps/tinyfps/proto"
)

// tellRoster brings everyone's roster up to date.
func (r *rules) tellRoster() {
	r.rosterStale, r.recolored = false, false
	members := encodeMembers(r.players)
	for _, p := range r.peers {
		if p.live() {
			r.sendMembers(p, members)
		}
	}
	r.record(event{publication: publication{Frame: Frame{Data: members, Kind: Roster}}})
}

// sendRoster sends the roster to one peer, if it is live.
func (r *rules) sendRoster(p *Peer) {
	if p.live() {
		r.sendMembers(p, encodeMembers(r.players))
	}
}

// encodeMembers returns the end of a roster, which is the same for all. It is encoded
// once, or a join to a large room would cost the square of its size.
func encodeMembers(players []*Player) []byte {
	members := make([]proto.Member, len(players))
	for i, p := range players {
		members[i] = proto.Member{ID: p.ID(), Name: p.name, Color: p.Color()}
	}
	slices.SortFunc(members, func(a, b proto.Member) int { return a.ID - b.ID })
	_, list, _ := bytes.Cut(proto.Roster{Players: members}.Append(nil), []byte("["))
	return list
}

// sendMembers sends a roster that ends in the result of encodeMembers.
func (r *rules) sendMembers(p *Peer, members []byte) {
	empty := proto.Roster{You: proto.NoSeat}
	if p.player != nil {
		empty.You = p.player.ID()
	}
	r.buf = append(bytes.TrimSuffix(empty.Append(r.buf[:0]), []byte("]}")), members...)
	p.conn.Send(Frame{Data: r.buf, Text: true, Kind: Roster})
}
