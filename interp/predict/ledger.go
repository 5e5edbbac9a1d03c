package predict

import (
	"slices"

	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/proto"
)

// This file's JavaScript twin is transport/web/client/net/rules/ledger.js.

const (
	// patienceSteps is how many steps late the server may emit an event that was predicted, as it
	// can when its arithmetic differs in the last bit.
	patienceSteps = 6
	// maxDue bounds the events that nobody has taken.
	maxDue = 256
)

// A ledger shows each of the player's own events once: as it is first predicted, or else as the
// host reports it. It pairs events by name and order, and not by step, since a replay or the server
// may emit the same one a step sooner or later.
type ledger struct {
	shown    []shown // and not yet settled, oldest first
	due      []physics.Event
	launches []launch // for [Entities] to take
}

// A launch is a predicted event that has a projectile.
type launch struct {
	physics.Event
	seq uint16
}

type shown struct {
	name      string
	seq       uint16
	predicted bool // by the latest replay, or a step since
	// confirmed says that the server has had it sooner than at seq. A replay may yet emit it there.
	confirmed bool
}

// predict takes an event of the step with some input, whether that is new or replayed.
func (l *ledger) predict(e physics.Event, seq uint16) {
	for i := range l.shown {
		if s := &l.shown[i]; s.name == e.Name && !s.predicted && (!s.confirmed || s.seq == seq) {
			s.seq, s.predicted = seq, true
			return
		}
	}
	l.shown = append(l.shown, shown{name: e.Name, seq: seq, predicted: true})
	l.show(e)
	if e.Projectile.Kind != "" && len(l.launches) < maxDue {
		l.launches = append(l.launches, launch{e, seq})
	}
}

// confirm takes an event that the server reports.
func (l *ledger) confirm(e physics.Event) {
	if i := slices.IndexFunc(l.shown, func(s shown) bool { return s.name == e.Name && !s.confirmed }); i >= 0 {
		l.shown[i].confirmed = true
	} else {
		l.show(e)
	}
}

// rewind comes before a replay from an ack, and forgets the events that the server has had, or will not have.
func (l *ledger) rewind(ack uint16) {
	l.shown = slices.DeleteFunc(l.shown, func(s shown) bool {
		late := proto.Diff(ack, s.seq)
		return late > patienceSteps || s.confirmed && late >= 0
	})
	for i := range l.shown {
		l.shown[i].predicted = false
	}
}

func (l *ledger) show(e physics.Event) {
	if len(l.due) < maxDue {
		l.due = append(l.due, e)
	}
}
