package predict

import (
	"slices"

	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/proto"
)

// This file's JavaScript twin is transport/web/client/net/rules/ledger.js.

const (
	// patienceSteps is how many steps late the host may emit an event that was predicted, as it
	// can when its arithmetic differs in the last bit.
	patienceSteps = 6
	// maxDue bounds the events that nobody has taken.
	maxDue = 256
)

// A ledger shows each of the player's own events once: as it is first predicted, or else as the
// host reports it. It pairs events by name and order, and not by step, since a replay or the host
// may emit the same one a step sooner or later.
type ledger struct {
	shown []shown // and not yet confirmed by the host, oldest first
	due   []physics.Event
}

type shown struct {
	name      string
	seq       uint16
	predicted bool // by the latest replay, or a step since
}

// predict takes an event of the step with some input, whether that is new or replayed.
func (l *ledger) predict(e physics.Event, seq uint16) {
	if i := slices.IndexFunc(l.shown, func(s shown) bool { return s.name == e.Name && !s.predicted }); i >= 0 {
		l.shown[i] = shown{e.Name, seq, true}
		return
	}
	l.shown = append(l.shown, shown{e.Name, seq, true})
	l.show(e)
}

// confirm takes an event that the host reports.
func (l *ledger) confirm(e physics.Event) {
	if i := slices.IndexFunc(l.shown, func(s shown) bool { return s.name == e.Name }); i >= 0 {
		l.shown = slices.Delete(l.shown, i, i+1)
	} else {
		l.show(e)
	}
}

// rewind comes before a replay from an ack, and gives up on events that the host has not had.
func (l *ledger) rewind(ack uint16) {
	l.shown = slices.DeleteFunc(l.shown, func(s shown) bool { return proto.Diff(ack, s.seq) > patienceSteps })
	for i := range l.shown {
		l.shown[i].predicted = false
	}
}

func (l *ledger) show(e physics.Event) {
	if len(l.due) < maxDue {
		l.due = append(l.due, e)
	}
}
