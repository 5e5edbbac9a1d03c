package room

import (
	"cmp"
	"slices"

	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room/internal/seat"
	"github.com/tinyfps/tinyfps/room/internal/sim"
)

// This file is the three ways into a room: a new seat, a seat that is resumed, and a
// spectator's place.

// An entrance is a world, with the methods that let clients into it.
type entrance struct{ *World }

var outedSpectator = proto.Reason{Code: proto.TryLater.Code, Text: "too many spectators come from your network"}

// giveSeat gives a peer one of the vacancies, unless the game refuses it. Whoever gives
// way leaves only once the game has agreed. The caller follows with introduce.
func (e entrance) giveSeat(peer *Peer, name string) {
	taken, why := e.seats.GivesWay()
	outgoing := e.playerAt(taken)
	if outgoing != nil && (e.cfg.Hooks.Join == nil || len(e.players) == proto.MaxPlayers) {
		e.expel(outgoing, why) // Nobody can refuse, or there is no id to spare for the asking.
		outgoing = nil
	}
	p := e.newPlayer(peer, name)
	if err := e.askGame(p, outgoing); err != nil {
		e.remove(p)
		peer.refused = !e.failed
		e.detach(peer, refusal(err))
		return
	}
	if outgoing != nil {
		e.expel(outgoing, why)
	}
	e.connect(p, peer)
	e.newcomers = append(e.newcomers, peer)
}

func (e entrance) newPlayer(peer *Peer, name string) *Player {
	// A stock client on Hall with no game must get the stock server's choice of spawn, though
	// that can put players inside each other.
	l := e.sim.Level()
	asStock := !peer.viewer.Traits().Moves && l.IsHall() && !e.cfg.Solid && e.cfg.Rules == nil && !e.cfg.Hooks.play()
	p := &Player{world: e.World, info: peer.info, peer: peer}
	p.actor = sim.Actor{Rank: uint64(peer.id), Solid: e.cfg.Solid}
	if e.sim.Rules != nil {
		p.actor.Gear = e.sim.Rules.NewGear()
	}
	e.sim.Add(&p.actor, e.sim.PickSpawn(l.Spawns(), nil, !asStock))
	p.seat = seat.Seat{Client: peer.id, Name: name, Actor: uint64(p.actor.ID), Identity: peer.info.Identity.ID, Bot: peer.info.Bot}
	e.seats.Add(&p.seat, e.sim.Tick)
	e.players, e.changed = append(e.players, p), true
	slices.SortFunc(e.players, func(a, b *Player) int { return cmp.Compare(a.seat.First, b.seat.First) })
	return p
}

// askGame runs the Join hook, to which outgoing, if not nil, seems to have left.
func (e entrance) askGame(p, outgoing *Player) error {
	h := e.cfg.Hooks.Join
	if h == nil {
		return nil
	}
	if outgoing != nil && !outgoing.seat.Left {
		outgoing.seat.Left = true
		defer func() { outgoing.seat.Left = false }()
	}
	var err error = proto.Internal // stands if the hook panics
	e.feed.Postpone()
	e.joiner = p
	e.hook("Join", func() { err = h(e.World, p) })
	e.joiner = nil
	return err
}

// connect makes a peer a player's client, and sends it what must come before its roster.
func (e entrance) connect(p *Player, peer *Peer) {
	p.peer, peer.player, e.changed = peer, p, true
	p.setOwner(peer)
	e.seats.StopWaiting(peer.id)
	if p.actor.Mode = sim.Stock; peer.viewer.Traits().Moves {
		p.actor.Mode = sim.Full
	}
	// The token stays the same for as long as that client has the seat, since a new one
	// could be lost on the way. It goes before the map, which a slow client may drop in
	// the middle of.
	if e.canResume(peer) {
		e.tell(p, proto.Seat{Token: p.seat.Token.Issue()})
	}
	e.feed.Admit(&peer.viewer, p.ID())
}

func (e entrance) canResume(peer *Peer) bool {
	return peer.viewer.Traits().Resumes && e.cfg.HoldSeat >= 0
}

// resume reports whether a join has been answered with a seat that was there
// already: the one that its token names, or the one that its identity has. The
// seat's old connection may still look alive; it is closed, and its end changes
// nothing.
func (e entrance) resume(peer *Peer, token string) bool {
	p := e.playerAt(e.seats.Claimed(token, peer.info.Identity.ID, !peer.info.Bot && !peer.info.ResumeOnly))
	if p == nil {
		return false
	}
	if p.seat.Outdates(token) {
		e.detach(peer, proto.Replaced)
		return true
	}
	awaited := p.seat.Awaited // To the game it has never been away.
	if !awaited {
		e.flushBank(p)
	}
	if p.seat.Left { // One of its last messages had it kicked.
		return false
	}
	held := p.Held()
	if p.peer != nil {
		e.detach(p.peer, proto.Replaced)
	}
	p.seat.Resume(peer.id, token)
	p.info.Identity, p.info.Addr = peer.info.Identity, peer.info.Addr
	e.connect(p, peer)
	e.feed.SendRoster(&peer.viewer, e.seats.Roster())
	if !awaited {
		e.seats.Turnstile.Resumed()
	}
	if seconds := p.seat.Warning(); seconds > 0 {
		e.tell(p, proto.Idle{Seconds: seconds})
	}
	if h := e.cfg.Hooks.Return; h != nil && held {
		e.hook("Return", func() { h(e.World, p) })
	}
	e.welcome(peer)
	return true
}

func (e entrance) watch(peer *Peer) {
	switch v := &peer.viewer; {
	case v.Watching():
		return
	case !e.makeRoomToWatch(peer):
		e.feed.Tell(v, proto.Full{})
		return
	case e.delays(peer):
		e.feed.AdmitDelayed(v, e.sim.Tick, e.seats.Roster(), func() { e.welcome(peer) })
	default:
		e.feed.Admit(v, proto.NoSeat)
		e.feed.SendRoster(v, e.seats.Roster())
		e.welcome(peer)
	}
	e.changed = true
}

// makeRoomToWatch reports whether a peer can have a spectator's place.
func (e entrance) makeRoomToWatch(newcomer *Peer) bool {
	spectators := e.spectators()
	if newcomer.info.Observer || len(spectators) < e.cfg.MaxSpectators {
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
	e.seats.Line.Hold(spectators[loser].id, proto.Dropped, e.cfg.HoldSeat) // It may be in line too.
	e.detach(spectators[loser], outedSpectator)
	return true
}

// delays reports whether a peer that asks to watch gets the delayed view.
func (e entrance) delays(peer *Peer) bool {
	if e.cfg.SpectatorDelay <= 0 || peer.info.Observer {
		return false
	}
	live := false
	if h := e.cfg.Hooks.LiveView; h != nil {
		e.hook("LiveView", func() { live = h(e.World, peer.info.Identity) })
	}
	return !live
}

// introduce follows one or more joins. It sends the roster, greets the newcomers,
// and then sends what the game said as they joined.
func (e entrance) introduce() {
	newcomers := e.newcomers
	if e.newcomers = nil; len(newcomers) > 0 {
		e.tellRoster()
	}
	for _, peer := range newcomers {
		if !peer.gone {
			e.welcome(peer)
		}
	}
	e.feed.EndPostponing()
}

// welcome tells a client how the game stands.
func (e entrance) welcome(peer *Peer) {
	if peer.viewer.Live() {
		e.feed.SendPublished(&peer.viewer)
	}
	if peer.player != nil {
		e.feed.SendPrivate(&peer.viewer, &peer.player.private)
	}
	send := func(t string, v any) {
		if m, ok := e.newMessage(t, v); ok {
			e.feed.Welcome(&peer.viewer, m)
		}
	}
	if h := e.cfg.Hooks.Welcome; h != nil {
		e.hook("Welcome", func() { h(e.World, peer.player, send) })
	}
}
