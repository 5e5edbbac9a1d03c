package seat

import "github.com/tinyfps/tinyfps/proto"

const (
	clientBurst = 128 << 10
	roomBurst   = 6 << 20  // for all players together
	debtRate    = 32 << 10 // a second
	memberCost  = 56       // of one entry in a roster
	visitCost   = 1 << 10  // of what a game says of one visit

	// JoinBatch is the most joins that are let in together.
	JoinBatch = 16
)

// A Turnstile keeps a client that comes and goes in a loop from spending the others'
// links. Each join and each leave costs everyone a roster, and whatever the game has
// to say about it, and the turnstile counts about how many bytes that has cost one
// client. While that is over clientBurst, leaves share one roster, and joins wait to be
// let in together. A large room allows less, since the server must write that much to
// everyone. Filling a room costs nothing.
//
// Its methods are given the number of players.
type Turnstile struct {
	Waiting []Client // in order
	debt    int
	vacated int // seats that were left and have not been filled again
}

// Crowded reports whether joins and leaves must wait. They never do in an empty room,
// where no tick may come to end that.
func (t *Turnstile) Crowded(players int) bool {
	return players > 0 && (t.debt > clientBurst || t.debt*players > roomBurst)
}

// Joined charges for a join that did not wait, if it has filled a seat again.
func (t *Turnstile) Joined(players int) {
	if t.vacated > 0 {
		t.vacated--
		t.debt += players * memberCost
	}
}

// Resumed charges for what a game may say of a drop and the return after it.
func (t *Turnstile) Resumed() { t.debt += visitCost }

// Left notes a leave, and charges for it if everyone is told at once.
func (t *Turnstile) Left(players int, told bool) {
	if t.vacated++; told {
		t.debt += players*memberCost + visitCost
	}
}

// Opened charges for one roster that tells of some joins, or of leaves alone.
func (t *Turnstile) Opened(players, joins int) {
	t.debt += players*memberCost + joins*visitCost
	t.vacated = max(t.vacated-joins, 0)
}

// Age lets some ticks pay off the debt.
func (t *Turnstile) Age(ticks int) {
	if t.debt -= ticks * debtRate / proto.TickRate; t.debt < 0 {
		t.debt, t.vacated = 0, 0
	}
}

// Forgive cancels the debt. It is for a room with no players, where no tick would pay it off.
func (t *Turnstile) Forgive() { t.debt = 0 }
