package record

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"sync"
)

const (
	// leastFile is about what an empty file costs a disk.
	leastFile = 4 << 10
	// leastStart is the space without which a recording is not worth starting.
	leastStart = 4 * leastFile

	// A replay with fewer seconds of play is brief, and may be deleted.
	briefSeconds = 60
	maxBrief     = 1000 // files
)

var (
	errFull  = errors.New("the folder is full: delete some replays, or raise its limit")
	errShare = errors.New("the players' address has used its share of the folder: delete some replays, or raise its limit")
)

// A label is what is known of a replay beyond its file.
type label struct {
	account account
	seconds int // of play in its room
}

// An entry is one replay in the ledger.
type entry struct {
	label
	labelled bool // If not, it is charged to nobody, and never deleted.
	live     bool // This host is writing it.
	released bool // This process wrote it, and knows that it reveals nothing about a running room.
	size     int64
}

func (e entry) brief() bool { return e.labelled && !e.live && e.seconds < briefSeconds }

// A ledger decides who may use the folder's space. It never touches the disk, so a
// room may ask it.
type ledger struct {
	max int64

	mu      sync.Mutex
	entries map[string]entry  // by name, without partSuffix
	briefs  map[string]entry  // those of them that may be deleted
	held    map[account]int64 // bytes, in the others
	// These are bytes too: of all entries, of the brief ones and of the live ones.
	total, inBriefs, inLive int64
}

func newLedger(maxBytes int64) *ledger {
	return &ledger{max: maxBytes, entries: map[string]entry{}, briefs: map[string]entry{}, held: map[account]int64{}}
}

// put sets a name's entry, or with the zero entry removes it. The caller holds mu.
func (l *ledger) put(name string, e entry) {
	l.count(l.entries[name], -1)
	l.count(e, +1)
	delete(l.entries, name)
	delete(l.briefs, name)
	if e != (entry{}) {
		l.entries[name] = e
	}
	if e.brief() {
		l.briefs[name] = e
	}
}

func (l *ledger) count(e entry, sign int64) {
	size := sign * e.size
	l.total += size
	if e.live {
		l.inLive += size
	}
	if e.brief() {
		l.inBriefs += size
	} else if e.labelled {
		if l.held[e.account] += size; l.held[e.account] == 0 {
			delete(l.held, e.account)
		}
	}
}

// refusal says why an account may not have n more bytes. Brief replays count as free
// space. The caller holds mu.
func (l *ledger) refusal(a account, n int64) error {
	free, held := l.max-l.total+l.inBriefs, l.held[a]
	switch {
	case n > free:
		return errFull
	case held+n > a.share(free+held):
		return errShare
	}
	return nil
}

// begin enters a new recording, if there is space for it.
func (l *ledger) begin(name string, lab label) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	err := l.refusal(lab.account, leastStart)
	if err == nil {
		l.put(name, entry{label: lab, labelled: true, live: true, size: leastFile})
	}
	return err
}

// grow charges a live recording for n more bytes, and reports whether brief replays
// must now make way.
func (l *ledger) grow(name string, n int64) (overfull bool, err error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	e := l.entries[name]
	if err := l.refusal(e.account, n); err != nil {
		return false, err
	}
	e.size += n
	l.put(name, e)
	return l.total > l.max, nil
}

// relabel changes a live recording's label, and returns the account that now pays for it.
// That stays as it was unless the new one has space, or else a visitor could empty one
// account into another again and again.
func (l *ledger) relabel(name string, lab label) account {
	l.mu.Lock()
	defer l.mu.Unlock()
	e := l.entries[name]
	if !e.live {
		return lab.account
	}
	l.put(name, entry{})
	if l.refusal(lab.account, e.size+leastStart) == nil {
		e.account = lab.account
	}
	e.seconds = lab.seconds
	l.put(name, e)
	return e.account
}

// cheapest returns the account that holds least, of some places. Charging it for a
// room means that a visitor with no share left does not stop others' recording. The
// named recording is left out of the sums, or it would keep changing hands.
func (l *ledger) cheapest(places []uint32, together bool, name string) account {
	l.mu.Lock()
	defer l.mu.Unlock()
	own := l.entries[name]
	holds := func(place uint32) int64 {
		a := account{place, together}
		if a == own.account && !own.brief() {
			return l.held[a] - own.size
		}
		return l.held[a]
	}
	return account{slices.MinFunc(places, func(a, b uint32) int { return cmp.Compare(holds(a), holds(b)) }), together}
}

// finish enters a live recording as finished, and returns its label.
func (l *ledger) finish(name string, released bool) label {
	l.mu.Lock()
	defer l.mu.Unlock()
	e := l.entries[name]
	e.live, e.released = false, released
	l.put(name, e)
	return e.label
}

func (l *ledger) forget(name string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.put(name, entry{})
}

// reconcile replaces all but the live entries with what was found in the folder.
func (l *ledger) reconcile(found map[string]entry) {
	// The new ledger is made aside, since rooms wait for mu and a folder can be large.
	fresh := newLedger(l.max)
	for name, e := range found {
		fresh.put(name, e)
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	for name, e := range l.entries {
		if e.live {
			fresh.put(name, e)
		}
	}
	l.entries, l.briefs, l.held = fresh.entries, fresh.briefs, fresh.held
	l.total, l.inBriefs, l.inLive = fresh.total, fresh.inBriefs, fresh.inLive
}

// surplus returns a brief replay to delete, if they take more than their part: half
// of what the finished ones leave, so that a new recording need not push any out.
// Lone visits go first, and of those the shortest of the address that has most.
func (l *ledger) surplus() (name string, e entry, ok bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	kept := l.total - l.inBriefs - l.inLive
	if len(l.briefs) == 0 || len(l.briefs) <= maxBrief && l.inBriefs <= (l.max-kept)/2 && l.total <= l.max {
		return "", entry{}, false
	}
	holds, someAreLone := map[account]int64{}, false
	for _, e := range l.briefs {
		holds[e.account] += e.size
		someAreLone = someAreLone || !e.account.together
	}
	names := slices.DeleteFunc(slices.Collect(maps.Keys(l.briefs)), func(name string) bool {
		return someAreLone && l.briefs[name].account.together
	})
	name = slices.MinFunc(names, func(x, y string) int {
		a, b := l.briefs[x], l.briefs[y]
		return cmp.Or(cmp.Compare(holds[b.account], holds[a.account]), cmp.Compare(a.seconds, b.seconds), cmp.Compare(x, y))
	})
	return name, l.briefs[name], true
}

func (l *ledger) lookUp(name string) entry {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.entries[name]
}

func (l *ledger) bytes() int64 {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.total
}
