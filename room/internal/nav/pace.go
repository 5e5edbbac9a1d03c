package nav

import "slices"

// A Pace keeps a room from stalling. Its searches pay for each cell, link and flight when they first
// come to it, and wait while they are in debt. They pay the same if another room has worked it out
// already, so that no room depends on another. It is plain data.
type Pace struct {
	Spent int    // the effort that is not yet paid off
	Tick  uint64 // up to which it has been
	Known []Known
}

// Known is what the searches for one class have paid for: a set of bits for each piece.
type Known struct {
	Class Class
	// Own is for what lies near the game's changes, and is forgotten with them.
	Shared, Own [][]uint64
}

func (p *Pace) tick(now uint64) {
	if now > p.Tick {
		p.Spent, p.Tick = max(p.Spent-int(min(now-p.Tick, 1000))*TickEffort, 0), now
	}
}

func (p *Pace) known(class Class, pieces int) *Known {
	i := slices.IndexFunc(p.Known, func(k Known) bool { return k.Class == class })
	if i < 0 {
		p.Known = slices.Delete(p.Known, 0, max(len(p.Known)+1-mostClasses, 0))
		i, p.Known = len(p.Known), append(p.Known, Known{Class: class, Shared: make([][]uint64, pieces)})
	}
	return &p.Known[i]
}

// A fact names something that is paid for once: a bit of a piece's set.
type fact struct {
	piece, bit int
	own        bool
}

// A ledger is the account of the paced search at hand.
type ledger struct {
	known   *Known // nil while there is none
	learned int    // the effort that it has paid
}

// pay charges a paced search for something, unless the room has paid for it.
func (l *ledger) pay(f fact, effort int) {
	if l.known == nil {
		return
	}
	set := &l.known.Shared[f.piece]
	if f.own {
		if l.known.Own == nil {
			l.known.Own = make([][]uint64, len(l.known.Shared))
		}
		set = &l.known.Own[f.piece]
	}
	word, bit := f.bit/64, uint64(1)<<(f.bit%64)
	if word >= len(*set) {
		*set = append(*set, make([]uint64, word+1-len(*set))...)
	}
	if (*set)[word]&bit == 0 {
		(*set)[word] |= bit
		l.learned += effort
	}
}
