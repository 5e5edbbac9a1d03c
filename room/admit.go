package room

import (
	"cmp"
	"crypto/rand"
	"errors"
	"reflect"
	"slices"

	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room/internal/seat"
	"github.com/tinyfps/tinyfps/room/internal/sim"
)

// This file is the three ways into a room: a new seat, a seat that is resumed, and a
// spectator's place.

// A door is a world, with the methods that let clients into it.
type door struct{ *World }

var outedSpectator = proto.Reason{Code: proto.TryLater.Code, Text: "too many spectators come from your network"}

// seat gives a peer one of the vacancies, unless the game refuses it. Whoever gives
// way leaves only once the game has agreed. The caller follows with introduce.
func (d door) seat(peer *Peer, name string) {
	taken, why := d.seats.GivesWay()
	outgoing := d.playerAt(taken)
	if outgoing != nil && (d.cfg.Hooks.Join == nil || len(d.players) == proto.MaxPlayers) {
		d.expel(outgoing, why) // Nobody can refuse, or there is no id to spare for the asking.
		outgoing = nil
	}
	p := d.newPlayer(peer, name)
	if err := d.askGame(p, outgoing); err != nil {
		d.remove(p)
		reason := proto.Reason{Code: proto.Kicked.Code, Text: err.Error()}
		errors.As(err, &reason)
		peer.refused = !d.failed
		d.detach(peer, reason)
		return
	}
	if outgoing != nil {
		d.expel(outgoing, why)
	}
	d.connect(p, peer)
	d.newcomers = append(d.newcomers, peer)
}

func (d door) newPlayer(peer *Peer, name string) *Player {
	// It keeps to the stock host's choice of spawn where a stock client could be talking
	// to one, though that puts players inside each other.
	l := d.sim.Level()
	asStock := !peer.viewer.Traits().Moves && l.IsHall() && !d.cfg.Solid && reflect.ValueOf(d.cfg.Hooks).IsZero()
	actor := d.sim.Add(d.sim.PickSpawn(l.Spawns(), nil, !asStock), uint64(peer.id))
	actor.Solid = d.cfg.Solid

	s := d.seats.Add(peer.id, name, d.sim.Tick)
	s.Actor, s.Identity, s.Bot = uint64(actor.ID), peer.info.Identity.ID, peer.info.Bot

	p := &Player{world: d.World, seat: s, actor: actor, info: peer.info, peer: peer}
	d.players, d.changed = append(d.players, p), true
	slices.SortFunc(d.players, func(a, b *Player) int { return cmp.Compare(a.seat.First, b.seat.First) })
	return p
}

// askGame runs the Join hook, to which outgoing, if not nil, seems to have left.
func (d door) askGame(p, outgoing *Player) error {
	h := d.cfg.Hooks.Join
	if h == nil {
		return nil
	}
	if outgoing != nil && !outgoing.seat.Left {
		outgoing.seat.Left = true
		defer func() { outgoing.seat.Left = false }()
	}
	var err error = proto.Internal // stands if the hook panics
	d.feed.Postpone()
	d.joiner = p
	d.hook("Join", func() { err = h(d.World, p) })
	d.joiner = nil
	return err
}

// connect makes a peer a player's client, and sends it what must come before its roster.
func (d door) connect(p *Player, peer *Peer) {
	p.peer, peer.player, d.changed = peer, p, true
	p.setOwner(peer)
	d.seats.StopWaiting(peer.id)
	if p.actor.Mode = sim.Stock; peer.viewer.Traits().Moves {
		p.actor.Mode = sim.Full
	}
	// The token stays the same for as long as that client has the seat, since a new one
	// could be lost on the way. It goes before the map, which a slow client may drop in
	// the middle of.
	if d.canResume(peer) {
		if p.seat.Token == "" {
			p.seat.Token = rand.Text()
		}
		d.tell(p, proto.Seat{Token: p.seat.Token})
	}
	d.feed.Admit(&peer.viewer, p.ID())
}

func (d door) canResume(peer *Peer) bool { return peer.viewer.Traits().Resumes && d.cfg.HoldSeat >= 0 }

// resume reports whether a join has been answered with a seat that was there
// already: the one that its token names, or the one that its identity has. The
// seat's old connection may still look alive; it is closed, and its end changes
// nothing.
func (d door) resume(peer *Peer, token string) bool {
	p := d.playerAt(d.seats.Claimed(token, peer.info.Identity.ID, !peer.info.Bot && !peer.info.ResumeOnly))
	if p == nil {
		return false
	}
	if p.seat.Outdates(token) {
		d.detach(peer, proto.Replaced)
		return true
	}
	if d.flushBank(p); p.seat.Left { // One of its last messages had it kicked.
		return false
	}
	held := p.Held()
	if !held {
		d.detach(p.peer, proto.Replaced)
	}
	p.seat.Resume(peer.id, token)
	p.info.Identity, p.info.Addr = peer.info.Identity, peer.info.Addr
	d.connect(p, peer)
	d.feed.SendRoster(&peer.viewer, d.seats.Roster())
	d.seats.Turnstile.Resumed()
	if seconds := p.seat.Warning(); seconds > 0 {
		d.tell(p, proto.Idle{Seconds: seconds})
	}
	if h := d.cfg.Hooks.Return; h != nil && held {
		d.hook("Return", func() { h(d.World, p) })
	}
	d.welcome(peer)
	return true
}

func (d door) watch(peer *Peer) {
	switch v := &peer.viewer; {
	case v.Watching():
		return
	case !d.makeRoomToWatch(peer):
		d.feed.Tell(v, proto.Full{})
		return
	case d.delays(peer):
		d.feed.AdmitDelayed(v, d.sim.Tick, d.seats.Roster(), func() { d.welcome(peer) })
	default:
		d.feed.Admit(v, proto.NoSeat)
		d.feed.SendRoster(v, d.seats.Roster())
		d.welcome(peer)
	}
	d.changed = true
}

// makeRoomToWatch reports whether a peer can have a spectator's place.
func (d door) makeRoomToWatch(newcomer *Peer) bool {
	spectators := d.spectators()
	if newcomer.info.Observer || len(spectators) < d.cfg.MaxSpectators {
		return true
	}
	groups := make([][]string, len(spectators))
	for i, p := range spectators {
		groups[i] = p.info.Groups
	}
	loser := seat.Displaced(groups, newcomer.info.Groups)
	if loser < 0 {
		return false
	}
	d.seats.Line.Hold(spectators[loser].id, proto.Dropped, d.cfg.HoldSeat) // It may be in line too.
	d.detach(spectators[loser], outedSpectator)
	return true
}

// delays reports whether a peer that asks to watch gets the delayed view.
func (d door) delays(peer *Peer) bool {
	if d.cfg.SpectatorDelay <= 0 || peer.info.Observer {
		return false
	}
	live := false
	if h := d.cfg.Hooks.LiveView; h != nil {
		d.hook("LiveView", func() { live = h(d.World, peer.info.Identity) })
	}
	return !live
}

// introduce follows one or more joins. It sends the roster, greets the newcomers,
// and then sends what the game said as they joined.
func (d door) introduce() {
	newcomers := d.newcomers
	if d.newcomers = nil; len(newcomers) > 0 {
		d.tellRoster()
	}
	d.feed.EndPostponing(func() {
		for _, peer := range newcomers {
			if !peer.gone {
				d.welcome(peer)
			}
		}
	})
}

// welcome tells a client how the game stands.
func (d door) welcome(peer *Peer) {
	if peer.viewer.Live() {
		d.feed.SendPublished(&peer.viewer)
	}
	send := func(t string, v any) {
		if m, ok := d.newMessage(t, v); ok {
			d.feed.Welcome(&peer.viewer, m)
		}
	}
	if h := d.cfg.Hooks.Welcome; h != nil {
		d.hook("Welcome", func() { h(d.World, peer.player, send) })
	}
}
