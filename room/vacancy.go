package room

import (
	"slices"

	"github.com/tinyfps/tinyfps/proto"
)

// This file is who gives way to whom, when seats or spectators' places run short.

var (
	outedBot       = proto.Reason{Code: proto.Kicked.Code, Text: "a person took the seat"}
	outedSpectator = proto.Reason{Code: proto.TryLater.Code, Text: "too many spectators come from your network"}
)

// vacancies counts the seats that a peer could have: the free ones and, for a
// person, those of bots and of players who have been idle for too long.
func (r *rules) vacancies(p *Peer) int {
	n := r.cfg.MaxPlayers - len(r.players)
	for _, player := range r.players {
		if !p.info.Bot && (player.Bot() || player.overstayed()) {
			n++
		}
	}
	return n
}

// givesWay returns the player whose seat a newcomer takes, and why. It is nil while
// a seat is free.
func (r *rules) givesWay() (*Player, proto.Reason) {
	if len(r.players) < r.cfg.MaxPlayers {
		return nil, proto.Reason{}
	}
	if bot := r.lastBot(); bot != nil {
		return bot, outedBot
	}
	var idlest *Player
	for _, p := range r.players {
		if p.overstayed() && (idlest == nil || p.idleness.ticks > idlest.idleness.ticks) {
			idlest = p
		}
	}
	return idlest, proto.Inactive
}

func (r *rules) lastBot() *Player {
	for _, p := range slices.Backward(r.players) {
		if p.Bot() {
			return p
		}
	}
	return nil
}

// makeRoomToWatch reports whether a peer can have a spectator's place. When all are
// taken, the group that has most of them gives up its newest, provided that it
// still has as many as any group of the newcomer's.
func (r *rules) makeRoomToWatch(newcomer *Peer) bool {
	if newcomer.info.Observer || r.count().Spectators < r.cfg.MaxSpectators {
		return true
	}
	var spectators []*Peer
	held := map[string]int{}
	for _, p := range r.peers {
		if p.watching && !p.info.Observer {
			spectators = append(spectators, p)
			for _, group := range p.info.Groups {
				held[group]++
			}
		}
	}
	// What two clients have in common says nothing about which of them has more.
	mostApart := func(p, from *Peer) (most int) {
		for _, group := range p.info.Groups {
			if !slices.Contains(from.info.Groups, group) {
				most = max(most, held[group])
			}
		}
		return most
	}
	var loser *Peer
	widestGap := 2
	for _, p := range spectators {
		if gap := mostApart(p, newcomer) - mostApart(newcomer, p); gap >= widestGap {
			loser, widestGap = p, gap
		}
	}
	if loser == nil {
		return false
	}
	r.holdPlace(loser, proto.Dropped) // It may be in line too.
	r.detach(loser, outedSpectator)
	return true
}
