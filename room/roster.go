package room

import (
	"bytes"
	"slices"

	"github.com/tinyfps/tinyfps/proto"
)

// tellRoster brings everyone's roster up to date.
func (r *rules) tellRoster() {
	r.rosterStale, r.recolored = false, false
	r.sendRoster(r.peers...)
}

// sendRoster sends the roster to those of the peers that have joined. The list
// is the same for all and is encoded once, or a join to a large room would cost
// the square of its size.
func (r *rules) sendRoster(peers ...*Peer) {
	members := make([]proto.Member, len(r.players))
	for i, p := range r.players {
		members[i] = proto.Member{ID: p.ID(), Name: p.name, Color: p.Color()}
	}
	slices.SortFunc(members, func(a, b proto.Member) int { return a.ID - b.ID })
	_, list, _ := bytes.Cut(proto.Roster{Players: members}.Append(nil), []byte("["))
	for _, p := range peers {
		if !p.joined() {
			continue
		}
		empty := proto.Roster{You: proto.NoSeat}
		if p.player != nil {
			empty.You = p.player.ID()
		}
		r.buf = append(bytes.TrimSuffix(empty.Append(r.buf[:0]), []byte("]}")), list...)
		p.conn.Send(Frame{Data: r.buf, Text: true, Kind: Roster})
	}
}
