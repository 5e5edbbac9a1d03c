package room

import (
	"cmp"
	"slices"

	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room/internal/seat"
)

// This file is when a join is answered, and how: through the turnstile, and by way of
// the line if the room is full.

var noSeatToResume = proto.Reason{Code: proto.Kicked.Code, Text: "your admission has expired"}

func (w *World) attach(p *Peer) {
	w.lastPeer++
	if p.id = w.lastPeer; w.closedFor != nil {
		w.detach(p, *w.closedFor)
		return
	}
	w.peers, w.visited = append(w.peers, p), w.visited || !p.info.Observer
}

// arrive answers a join at once, unless it must wait at the turnstile. A spectator costs
// the others nothing, and a bot is the game's own doing.
func (e entrance) arrive(p *Peer, j proto.Join) {
	switch t := &e.seats.Turnstile; {
	case !j.Watch && slices.Contains(t.Waiting, p.id):
		p.asked = j
	case !j.Watch && !p.info.Bot && (e.crowded() || len(t.Waiting) > 0):
		p.asked, t.Waiting = j, append(t.Waiting, p.id)
	default:
		if e.answer(p, j); len(e.newcomers) > 0 {
			t.Joined(len(e.players))
		}
		e.introduce()
	}
}

// answer takes the join of a connection that has no seat. The caller follows with introduce.
func (e entrance) answer(p *Peer, j proto.Join) {
	if reason, ok := e.feed.Greet(&p.viewer, j, p.info.MessageBytes); !ok {
		e.detach(p, reason)
		return
	}
	if !j.Watch {
		p.asked = j
	}
	if p.info.ResumeOnly {
		if j.Watch || !e.resume(p, j.Token) {
			e.detach(p, noSeatToResume)
		}
		return
	}
	backInLine := e.takePlaceBack(p, j)
	switch {
	case j.Watch:
		if e.watch(p); backInLine {
			e.tellPlace(p)
		}
	case !e.resume(p, j.Token):
		e.askForSeat(p, cmp.Or(p.info.Name, j.Name))
	}
}

// askForSeat seats a peer, unless the room is full or others have waited longer.
// Then one that can wait is put in line, or keeps the place that it has.
func (e entrance) askForSeat(p *Peer, name string) {
	if e.seats.HasSeatFor(p.id, p.info.Bot) {
		e.giveSeat(p, name)
		return
	}
	e.feed.Tell(&p.viewer, proto.Full{})
	if !p.viewer.Traits().Waits || p.asked.NoWait || p.info.Bot {
		return
	}
	place := e.seats.Line.Of(p.id)
	if place == nil {
		place = &seat.Place{Client: p.id, Identity: p.info.Identity.ID}
		e.seats.Line, e.changed = append(e.seats.Line, place), true
		if e.canResume(p) {
			e.feed.Tell(&p.viewer, proto.Seat{Token: place.Token.Issue()})
		}
	}
	place.Name = name
	e.tellPlace(p)
}

func (e entrance) tellPlace(p *Peer) {
	e.feed.Tell(&p.viewer, proto.Wait{Place: 1 + e.seats.Line.Ahead(p.id)})
}

// takePlaceBack gives a peer the place that its token names or, if it asks for a
// seat, the one that its identity has. It reports whether there was one.
func (e entrance) takePlaceBack(p *Peer, j proto.Join) bool {
	place := e.seats.Line.Claimed(j.Token, p.info.Identity.ID, !j.Watch)
	if place == nil || !p.viewer.Traits().Waits || e.seats.Line.Of(p.id) != nil {
		return false
	}
	old := place.Client
	if place.Client, e.changed = p.id, true; old != 0 {
		e.detach(e.peer(old), proto.Replaced)
	}
	if place.Token.Exists() && !place.Token.Accept(j.Token) {
		e.feed.Tell(&p.viewer, proto.Seat{Token: place.Token.Issue()})
	}
	return true
}

// age lets some ticks pay off the turnstile's debt, and opens it if they have.
func (e entrance) age(ticks int) {
	if e.seats.Turnstile.Age(ticks); !e.crowded() {
		e.open()
	}
}

// open lets one batch in: first from the line, and then from the turnstile.
func (e entrance) open() {
	t := &e.seats.Turnstile
	for n := 0; n < seat.JoinBatch && !e.failed; n++ {
		if next := e.seats.NextInLine(); next != nil {
			e.giveSeat(e.peer(next.Client), next.Name)
		} else if len(t.Waiting) > 0 {
			p := e.peer(t.Waiting[0])
			t.Waiting = slices.Delete(t.Waiting, 0, 1)
			e.answer(p, p.asked)
		} else {
			break
		}
	}
	if e.rosterStale || len(e.newcomers) > 0 {
		t.Opened(len(e.players), len(e.newcomers))
	}
	if e.introduce(); e.rosterStale {
		e.tellRoster()
	}
}

// settle ends a call in which someone came or went. It gives the seats that are
// free to those in line, and in a room with no player, where no tick will come,
// it keeps nobody waiting.
func (e entrance) settle() {
	for t := &e.seats.Turnstile; e.closedFor == nil && !e.failed; e.open() {
		seatForNext := e.seats.NextInLine() != nil
		if len(e.players) == 0 && (e.rosterStale || len(t.Waiting) > 0 || seatForNext) {
			t.Forgive()
		} else if e.crowded() || !seatForNext {
			return
		}
	}
}
