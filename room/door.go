package room

import (
	"slices"

	"github.com/tinyfps/tinyfps/proto"
)

// Each join and each leave costs everyone a roster, and whatever the game has to
// say about it. The door keeps a client that comes and goes in a loop from
// spending the others' links on that. It counts about how many bytes comings and
// goings have cost one client. While that is over doorBurst, leaves share one
// roster, and joins wait to be let in together. A large room allows less, since
// the host must write that much to everyone. Filling a room costs nothing.
const (
	doorBurst  = 128 << 10
	roomBurst  = 6 << 20  // for all players together
	doorRate   = 32 << 10 // a second
	memberCost = 56       // of one entry in a roster
	visitCost  = 1 << 10  // of what a game says of one visit
	doorBatch  = 16       // joins that are let in together
)

type door struct {
	debt     int
	vacated  int     // seats that were left and have not been filled again
	knocking []*Peer // in order; each has its join in asked
}

// crowded is never true without a timer, since then nothing would end it.
func (r *rules) crowded() bool {
	return r.timed && (r.door.debt > doorBurst || r.door.debt*len(r.players) > roomBurst)
}

func (r *rules) rosterCost() int { return len(r.players) * memberCost }

// knock answers a join at once, unless it must wait at the door. A spectator costs
// the others nothing, and a bot is the game's own doing.
func (r *rules) knock(p *Peer, j proto.Join) {
	switch {
	case !j.Watch && slices.Contains(r.door.knocking, p):
		p.asked = j
	case !j.Watch && !p.info.Bot && (r.crowded() || len(r.door.knocking) > 0):
		p.asked = j
		r.door.knocking = append(r.door.knocking, p)
	default:
		r.join(p, j)
		if len(r.newcomers) > 0 && r.door.vacated > 0 {
			r.door.vacated--
			r.door.debt += r.rosterCost()
		}
		r.introduce()
	}
}

// noteVisit charges for what a game may say of a drop and the return after it.
func (r *rules) noteVisit() { r.door.debt += visitCost }

// noteLeave tells everyone that a seat is free, now or when the door next opens.
func (r *rules) noteLeave() {
	r.door.vacated++
	if r.crowded() {
		r.rosterStale = true
		return
	}
	r.door.debt += r.rosterCost() + visitCost
	r.tellRoster()
}

// tendDoor lets some ticks pay off the debt, and opens the door if they have.
func (r *rules) tendDoor(ticks int) {
	if r.door.debt -= ticks * doorRate / proto.TickRate; r.door.debt < 0 {
		r.door.debt, r.door.vacated = 0, 0
	}
	if !r.crowded() {
		r.openDoor()
	}
}

func (r *rules) openDoor() {
	d := &r.door
	for n := 0; n < doorBatch && (r.lineCanMove() || len(d.knocking) > 0) && !r.game.failed; n++ {
		if r.lineCanMove() {
			r.seatFirstInLine()
		} else {
			p := d.knocking[0]
			d.knocking = slices.Delete(d.knocking, 0, 1)
			r.join(p, p.asked)
		}
	}
	d.debt += visitCost * len(r.newcomers)
	if r.rosterStale || len(r.newcomers) > 0 {
		d.debt += r.rosterCost()
		d.vacated = max(d.vacated-len(r.newcomers), 0)
	}
	r.introduce()
	if r.rosterStale {
		r.tellRoster()
	}
}

// settleDoor ends a call in which someone came or went. It gives the seats that are
// free to those in line, and in a room with no player, where no tick will come,
// it keeps nobody waiting.
func (r *rules) settleDoor() {
	for r.closedFor == nil && !r.game.failed {
		if len(r.players) == 0 && (r.rosterStale || len(r.door.knocking) > 0 || len(r.line) > 0) {
			r.door.debt = 0
		} else if r.crowded() || !r.lineCanMove() {
			return
		}
		r.openDoor()
	}
}
