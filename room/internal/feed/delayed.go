package feed

import (
	"cmp"

	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room/internal/delay"
)

const (
	// delayedBytes bounds the buffer, for each second of delay and for ten at least.
	// The snapshots of 255 players take under a third of it, and states another third.
	delayedBytes      = 1536 << 10
	delayedStateBytes = 512 << 10
)

// A delayedView is what a room keeps while it has a delayed spectator. All that a live
// one would be sent is also recorded, once. As that falls due it goes to every delayed
// spectator, and is applied to a copy of the room's past, which is what a newcomer
// starts from. Nothing else that a room sends may reach them: see [Viewer.Live].
type delayedView struct {
	*writer
	seconds  int
	buffer   *delay.Buffer[event]
	past     past
	entities knownEntities // as recorded
	open     bool          // the past is old enough to show
	pacing   pacing
}

// A past is how the room stood before the oldest event in the buffer.
type past struct {
	stage     stage
	members   []byte
	published publications
}

// An event is a frame, or a change of level, or with neither only a mark in time.
type event struct {
	publication
	to    *Viewer // nil for everyone
	stage stage
}

func newDelayedView(w *writer, ticks int, now past) *delayedView {
	seconds := (ticks + proto.TickRate - 1) / proto.TickRate
	return &delayedView{writer: w, seconds: seconds, past: now, buffer: delay.New[event](delay.Limits{
		Ticks:      ticks,
		Bytes:      delayedBytes * max(seconds, 10),
		StateRate:  delayedStateBytes / proto.TickRate,
		StateBurst: 2 * delayedStateBytes,
	})}
}

// admit starts a spectator at once if there is a past to show, and otherwise gives it a
// level to wait on. But what welcome says is of the present, and later messages may build
// on it, so a spectator to whom it says anything starts when the view has reached this moment.
func (d *delayedView) admit(v *Viewer, welcome func(), waitOn stage) {
	s, now := &delayedSpectator{arriving: true}, d.buffer.Mark()
	v.delayed = s
	welcome()
	if s.arriving = false; len(s.welcome) > 0 {
		s.from = now
	}
	waits := !d.open || len(s.welcome) > 0
	d.Tell(v, proto.Delay{Seconds: d.seconds, Buffering: waits})
	if d.open {
		waitOn = d.past.stage
	}
	d.firstLevel(v, waitOn)
	if waits {
		// Servers and clients all take an empty roster as an answer, after which silence is in order.
		d.sendMembers(v, encodeMembers(nil))
	} else {
		d.showPast(v)
	}
}

// showPast starts a spectator that has the past's level.
func (d *delayedView) showPast(v *Viewer) {
	d.sendMembers(v, d.past.members)
	d.past.published.sendTo(v)
	for _, m := range v.delayed.welcome {
		d.Tell(v, m)
	}
	*v.delayed = delayedSpectator{started: true}
}

// welcome takes a message that is for one spectator alone.
func (d *delayedView) welcome(v *Viewer, m proto.Message) {
	if s := v.delayed; s.arriving {
		s.welcome = append(s.welcome, m)
	} else { // The game has kept its means of sending for later.
		d.record(event{publication: publication{Frame{Data: m.JSON, Text: true}, everyone}, to: v})
	}
}

// record keeps an event, and its bytes. A nil view keeps nothing.
func (d *delayedView) record(e event) {
	switch {
	case d == nil:
	case e.stage.Level != nil:
		d.buffer.Push(e, len(e.stage.GzipMessage()))
	case e.Topic != "":
		d.buffer.PushState(e.Topic, e, len(e.Data))
	default:
		d.buffer.Push(e, len(e.Data))
	}
}

// advance lets some ticks pass, and sends what is due to the delayed ones of the viewers.
func (d *delayedView) advance(ticks int, viewers []*Viewer) {
	for number, e := range d.buffer.Advance(ticks) {
		d.open = true
		for _, v := range viewers {
			if v.delayed != nil {
				d.show(v, number, e)
			}
		}
		d.past.apply(e)
	}
}

// show sends a spectator an event that has not yet been applied to the past.
func (d *delayedView) show(v *Viewer, number uint64, e event) {
	if s := v.delayed; !s.started {
		if number < s.from {
			return
		}
		d.Tell(v, proto.Delay{Seconds: d.seconds})
		d.changeLevel(v, d.past.stage)
		d.showPast(v)
	}
	switch {
	case e.stage.Level != nil:
		d.changeLevel(v, e.stage)
	case e.Kind == Roster:
		d.sendMembers(v, e.Data)
	case cmp.Or(e.to, v) == v:
		e.sendTo(v)
	}
}

func (then *past) apply(e event) {
	switch {
	case e.stage.Level != nil:
		then.stage = e.stage
	case e.Kind == Roster:
		then.members = e.Data
	case e.Topic != "":
		then.published.set(e.publication)
	}
}
