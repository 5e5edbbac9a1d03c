package sight

import "github.com/tinyfps/tinyfps/proto"

// Work is counted, and never timed, so that a game comes out the same on any machine.
const (
	// These are what a room may do for a snapshot. Each takes about 2 ms.
	beamWork  = 16000 // as a [beam] counts it
	sweepWork = 4000  // as a [sweep] counts it

	// askingWork is the work of a ray, or of a beam before its first portal.
	askingWork = 4

	snapshotTicks = 2
	// pressedTicks is how long a player makes do with wider margins once its share has run out.
	pressedTicks = 2 * proto.TickRate
)

// An account holds the work that may still be done. A job starts only while there is some, and is never cut short,
// so an account can fall into debt.
type account int

// earn adds what some ticks are worth, at so much for a snapshot. No more than that is saved up.
func (a *account) earn(ticks uint64, perSnapshot int) {
	*a = min(*a+account(perSnapshot*int(min(ticks, snapshotTicks))/snapshotTicks), account(perSnapshot))
}

// A share is one player's part of the work on beams.
type share struct {
	account
	pressedUntil uint64 // the tick
}

// A budget bounds a room's work.
type budget struct {
	beams    account // bounds the debts that all the shares can run up at once
	sweeps   account // for views
	charting account
}

// earn starts a tick that is so many after the last.
func (b *budget) earn(ticks uint64) {
	b.beams.earn(ticks, beamWork*3/2)
	b.sweeps.earn(ticks, sweepWork)
	b.charting.earn(ticks, sweepWork)
}

// payer returns the share that pays for a question about two players, or nil if neither can. It is the
// larger, so a player who uses up its own is still hidden, and hidden from, at the other's cost.
func (b *budget) payer(one, other *share) *share {
	if other.account > one.account {
		one = other
	}
	if one.account <= 0 || b.beams <= 0 {
		return nil
	}
	return one
}

func (b *budget) charge(s *share, work int) {
	s.account -= account(work)
	b.beams -= account(work)
}
