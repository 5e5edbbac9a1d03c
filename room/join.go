package room

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"github.com/tinyfps/tinyfps/proto"
)

var noSeatToResume = proto.Reason{Code: proto.Kicked.Code, Text: "your admission has expired"}

// join answers a connection that has no seat. The caller follows with introduce.
func (r *rules) join(p *Peer, j proto.Join) {
	if j.Version != 0 && j.Version != proto.Version {
		r.detach(p, proto.WrongVersion)
		return
	}
	can := featuresOf(j.Version, p.info.Observer)
	if can&^p.can&canRoom != 0 && r.cfg.Name != "" {
		r.sendText(p, proto.Room{Name: r.cfg.Name, MessageBytes: p.info.MessageBytes})
	}
	if p.can = can; !j.Watch {
		p.asked = j
	}
	if p.info.ResumeOnly {
		if j.Watch || !r.resume(p, j.Token) {
			r.detach(p, noSeatToResume)
		}
		return
	}
	backInLine := r.takePlaceBack(p, j)
	switch {
	case j.Watch:
		r.watch(p)
		if backInLine {
			r.tellPlace(p)
		}
	case !r.resume(p, j.Token):
		r.askForSeat(p, j)
	}
}

func (r *rules) watch(p *Peer) {
	if p.watching {
		return
	}
	if !r.makeRoomToWatch(p) {
		r.sendText(p, proto.Full{})
		return
	}
	if r.delays(p) {
		r.watchDelayed(p)
		return
	}
	r.admit(p, nil)
	r.sendRoster(p)
	r.welcome(p)
}

// seat gives a peer one of the vacancies, unless the game refuses it. Whoever gives
// way leaves only once the game has agreed, and is out of its sight until then.
func (r *rules) seat(p *Peer, name string) {
	outgoing, why := r.givesWay()
	if outgoing != nil && (r.cfg.Hooks.Join == nil || len(r.players) == proto.MaxPlayers) {
		r.expel(outgoing, why) // Nobody can refuse, or there is no id to spare for the asking.
		outgoing = nil
	}
	id := 0
	for r.player(id) != nil {
		id++
	}
	player := &Player{
		id:    id,
		body:  r.newBody(r.newcomersSpawn(p)),
		ack:   math.MaxUint16,
		name:  r.freeName(name, id),
		info:  p.info,
		bank:  r.cfg.InputBank,
		order: p.order,
		peer:  p,

		silentAt: r.tick + firstInputTicks,
	}
	if p.place != nil && r.canResume(p) {
		player.token = p.place.token // It may be reloading just now.
	}
	r.players = append(r.players, player)
	slices.SortFunc(r.players, func(a, b *Player) int { return cmp.Compare(a.order, b.order) })
	r.changed = true

	if err := r.askGameWithout(player, outgoing); err != nil {
		r.remove(player)
		reason := proto.Reason{Code: proto.Kicked.Code, Text: err.Error()}
		errors.As(err, &reason)
		p.refused = !r.game.failed
		r.detach(p, reason)
		return
	}
	if outgoing != nil {
		r.expel(outgoing, why)
	}
	r.admit(p, player)
	r.newcomers = append(r.newcomers, p)
}

// askGameWithout is askGame while another player, if not nil, seems to have left.
func (r *rules) askGameWithout(p, outgoing *Player) error {
	if outgoing != nil && !outgoing.left {
		outgoing.left = true
		defer func() { outgoing.left = false }()
	}
	return r.askGame(p)
}

// admit makes a peer a player, or with nil a spectator, and sends it what must
// come before its roster.
func (r *rules) admit(p *Peer, player *Player) {
	first := !p.joined()
	p.player, p.watching, r.changed = player, player == nil, true
	if player != nil {
		r.stopWaiting(p)
		player.setOwner(p)
		r.sendToken(player) // before the map, which a slow client may drop in the middle of
		r.goLive(p)
	}
	if first && p.delayed == nil {
		r.firstLevel(p, r.cfg.Level, r.levels)
	}
}

// expel ends a player's connection, if it has one, and frees its seat.
func (r *rules) expel(p *Player, reason proto.Reason) {
	if p.peer != nil {
		r.detach(p.peer, reason)
	}
	r.unseat(p, reason)
}

// unseat frees the seat of a player that has no connection.
func (r *rules) unseat(p *Player, reason proto.Reason) {
	r.remove(p)
	r.noteLeave()
	if h := r.cfg.Hooks.Leave; h != nil {
		r.hook("Leave", func() { h(&r.game.world, p, reason) })
	}
}

func (r *rules) remove(p *Player) {
	r.players = slices.DeleteFunc(r.players, func(q *Player) bool { return q == p })
	p.left, r.changed = true, true
	p.setOwner(nil)
}

func (r *rules) player(id int) *Player {
	for _, p := range r.players {
		if p.ID() == id {
			return p
		}
	}
	return nil
}
