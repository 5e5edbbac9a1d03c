package room

import (
	"cmp"
	"crypto/rand"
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
func (d door) arrive(p *Peer, j proto.Join) {
	switch t := &d.seats.Turnstile; {
	case !j.Watch && slices.Contains(t.Waiting, p.id):
		p.asked = j
	case !j.Watch && !p.info.Bot && (d.crowded() || len(t.Waiting) > 0):
		p.asked, t.Waiting = j, append(t.Waiting, p.id)
	default:
		if d.answer(p, j); len(d.newcomers) > 0 {
			t.Joined(len(d.players))
		}
		d.introduce()
	}
}

// answer takes the join of a connection that has no seat. The caller follows with introduce.
func (d door) answer(p *Peer, j proto.Join) {
	if refusal, ok := d.feed.Greet(&p.viewer, j, p.info.MessageBytes); !ok {
		d.detach(p, refusal)
		return
	}
	if !j.Watch {
		p.asked = j
	}
	if p.info.ResumeOnly {
		if j.Watch || !d.resume(p, j.Token) {
			d.detach(p, noSeatToResume)
		}
		return
	}
	backInLine := d.takePlaceBack(p, j)
	switch {
	case j.Watch:
		if d.watch(p); backInLine {
			d.tellPlace(p)
		}
	case !d.resume(p, j.Token):
		d.askForSeat(p, cmp.Or(p.info.Name, j.Name))
	}
}

// askForSeat seats a peer, unless the room is full or others have waited longer.
// Then one that can wait is put in line, or keeps the place that it has.
func (d door) askForSeat(p *Peer, name string) {
	if d.seats.HasSeatFor(p.id, p.info.Bot) {
		d.seat(p, name)
		return
	}
	d.feed.Tell(&p.viewer, proto.Full{})
	if !p.viewer.Traits().Waits || p.asked.NoWait || p.info.Bot {
		return
	}
	place := d.seats.Line.Of(p.id)
	if place == nil {
		place = &seat.Place{Client: p.id, Identity: p.info.Identity.ID}
		d.seats.Line, d.changed = append(d.seats.Line, place), true
		if d.canResume(p) {
			place.Token = rand.Text()
			d.feed.Tell(&p.viewer, proto.Seat{Token: place.Token})
		}
	}
	place.Name = name
	d.tellPlace(p)
}

func (d door) tellPlace(p *Peer) {
	d.feed.Tell(&p.viewer, proto.Wait{Place: 1 + d.seats.Line.Ahead(p.id)})
}

// takePlaceBack gives a peer the place that its token names or, if it asks for a
// seat, the one that its identity has. It reports whether there was one.
func (d door) takePlaceBack(p *Peer, j proto.Join) bool {
	place := d.seats.Line.Claimed(j.Token, p.info.Identity.ID, !j.Watch)
	if place == nil || !p.viewer.Traits().Waits || d.seats.Line.Of(p.id) != nil {
		return false
	}
	old := place.Client
	if place.Client, d.changed = p.id, true; old != 0 {
		d.detach(d.peer(old), proto.Replaced)
	}
	if place.Token != "" && place.Token != j.Token {
		d.feed.Tell(&p.viewer, proto.Seat{Token: place.Token})
	}
	return true
}

// age lets some ticks pay off the turnstile's debt, and opens it if they have.
func (d door) age(ticks int) {
	if d.seats.Turnstile.Age(ticks); !d.crowded() {
		d.open()
	}
}

// open lets one batch in: first from the line, and then from the turnstile.
func (d door) open() {
	t := &d.seats.Turnstile
	for n := 0; n < seat.JoinBatch && !d.failed; n++ {
		if next := d.seats.NextInLine(); next != nil {
			d.seat(d.peer(next.Client), next.Name)
		} else if len(t.Waiting) > 0 {
			p := d.peer(t.Waiting[0])
			t.Waiting = slices.Delete(t.Waiting, 0, 1)
			d.answer(p, p.asked)
		} else {
			break
		}
	}
	if d.rosterStale || len(d.newcomers) > 0 {
		t.Opened(len(d.players), len(d.newcomers))
	}
	if d.introduce(); d.rosterStale {
		d.tellRoster()
	}
}

// settle ends a call in which someone came or went. It gives the seats that are
// free to those in line, and in a room with no player, where no tick will come,
// it keeps nobody waiting.
func (d door) settle() {
	for t := &d.seats.Turnstile; d.closedFor == nil && !d.failed; d.open() {
		seatForNext := d.seats.NextInLine() != nil
		if len(d.players) == 0 && (d.rosterStale || len(t.Waiting) > 0 || seatForNext) {
			t.Forgive()
		} else if d.crowded() || !seatForNext {
			return
		}
	}
}
