package seat

import (
	"math"
	"slices"
	"time"

	"github.com/tinyfps/tinyfps/proto"
)

// A Table is a room's seats, and those who wait for one.
type Table struct {
	// Size is the number of seats, and BankSize that of the inputs in each one's bank.
	Size, BankSize int

	Seats     []*Seat // the filled ones, by id
	Line      Line
	Turnstile Turnstile
}

// Add fills a new seat at a tick. It gives it the smallest free id, and a free Name like
// the one that it has.
func (t *Table) Add(s *Seat, tick uint64) {
	id := 0
	for id < len(t.Seats) && t.Seats[id].ID == id {
		id++
	}
	taken := make([]string, len(t.Seats))
	for i, other := range t.Seats {
		taken[i] = other.Name
	}
	s.ID, s.First, s.Name, s.Ack = id, s.Client, freeName(s.Name, id, taken), math.MaxUint16
	s.Bank, s.silentAt = Bank{inputs: t.BankSize, size: t.BankSize}, tick+firstInputTicks
	if p := t.Line.Of(s.Client); p != nil {
		s.Token = p.Token // It may be reloading just now.
	}
	t.Seats = slices.Insert(t.Seats, id, s)
}

// Restore fills an empty table with the seats and the line of a saved room. Their clients are gone, so
// the seats are awaited, and the places are held as after a drop.
func (t *Table) Restore(seats []*Seat, line Line, hold time.Duration) {
	t.Seats, t.Line = seats, line
	for _, s := range seats {
		s.Awaited, s.Client = !s.Held(), 0
		s.Bank.size, s.Bank.inputs = t.BankSize, min(s.Bank.inputs, t.BankSize)
	}
	for _, p := range line {
		if p.Client != 0 {
			line.Hold(p.Client, proto.Dropped, hold)
		}
	}
	t.Line = slices.DeleteFunc(line, func(p *Place) bool { return p.Client != 0 })
}

// Remove frees a seat.
func (t *Table) Remove(s *Seat) {
	t.Seats = slices.DeleteFunc(t.Seats, func(other *Seat) bool { return other == s })
	s.Left = true
}

// Claimed returns the seat that a token names under an identity or, with byIdentity,
// the person's seat that the identity has. It is nil if there is none.
func (t *Table) Claimed(token, identity string, byIdentity bool) *Seat {
	for _, s := range t.Seats {
		if s.Identity == identity && (s.Token.Matches(token) || byIdentity && identity != "" && !s.Bot) {
			return s
		}
	}
	return nil
}

// HasSeatFor reports whether there is a seat for a client after all who are ahead of it.
// A person can have that of a bot, or of a player who has been idle for too long.
func (t *Table) HasSeatFor(c Client, bot bool) bool {
	vacancies := t.Size - len(t.Seats)
	for _, s := range t.Seats {
		if !bot && (s.Bot || s.overstayed()) {
			vacancies++
		}
	}
	return t.Line.Ahead(c) < vacancies
}

// NextInLine returns the first connected client's place if there is a seat for it, or nil.
func (t *Table) NextInLine() *Place {
	if p := t.Line.find(func(p *Place) bool { return p.Client != 0 }); p != nil && t.HasSeatFor(p.Client, false) {
		return p
	}
	return nil
}

// StopWaiting takes a client out of the line, and from the turnstile.
func (t *Table) StopWaiting(c Client) {
	t.Line = slices.DeleteFunc(t.Line, func(p *Place) bool { return p.Client == c })
	t.Turnstile.Waiting = slices.DeleteFunc(t.Turnstile.Waiting, func(other Client) bool { return other == c })
}

// GivesWay returns the seat that a newcomer takes, and the reason for its player. It is
// nil while one is free.
func (t *Table) GivesWay() (*Seat, proto.Reason) {
	if len(t.Seats) < t.Size {
		return nil, proto.Reason{}
	}
	var leastBot, idlest *Seat
	for _, s := range t.Seats {
		if s.Bot && (leastBot == nil || s.Worth < leastBot.Worth || s.Worth == leastBot.Worth && s.First > leastBot.First) {
			leastBot = s
		} else if s.overstayed() && (idlest == nil || s.ticks > idlest.ticks) {
			idlest = s
		}
	}
	if leastBot != nil {
		return leastBot, proto.Reason{Code: proto.Kicked.Code, Text: "a person took the seat"}
	}
	return idlest, proto.Inactive
}

// FullOfPeople reports whether a newcomer could have a seat only from an idle player.
func (t *Table) FullOfPeople() bool {
	return len(t.Seats) >= t.Size && !slices.ContainsFunc(t.Seats, func(s *Seat) bool { return s.Bot })
}

// Roster lists the seats by id.
func (t *Table) Roster() []proto.Member {
	members := make([]proto.Member, len(t.Seats))
	for i, s := range t.Seats {
		members[i] = s.Member()
	}
	return members
}
