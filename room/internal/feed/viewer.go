package feed

import (
	"log/slog"

	"github.com/tinyfps/tinyfps/proto"
)

// A Frame is one WebSocket message. Its fields are those of room.Frame.
type Frame struct {
	Data   []byte
	Text   bool
	Kind   Kind
	Topic  string
	Shared bool
}

// A Kind is a room.Kind.
type Kind uint8

// The kinds of frame.
const (
	Reliable Kind = iota
	Snapshot
	Roster
)

// A Sink takes one viewer's frames.
type Sink interface{ Send(Frame) }

// A dialect is what a viewer speaks. As a set, it is whom a frame is for.
type dialect uint8

const (
	stock  dialect = 1 << iota
	native         // on a connection
	// recorded is the native dialect as a replay has it: maps are text, and nothing is
	// said of the room or the connection.
	recorded

	anyNative = native | recorded
	everyone  = stock | anyNative
)

// A Viewer is one connection, as a feed knows it.
type Viewer struct {
	Sink Sink
	// Observer marks the server's own spectator, and Bot a player that needs no map.
	Observer, Bot bool

	dialect  dialect
	greeted  bool
	admitted bool // it has a seat, or watches
	id       int  // of its seat, or proto.NoSeat
	level    int  // the number of the level that it has
	loading  int  // changes of level that it has not answered
	delayed  *delayedSpectator
	entities knownEntities
	pacing   pacing
}

// A delayedSpectator is one viewer's place in the delayed view.
type delayedSpectator struct {
	started  bool
	from     uint64 // the event at which it may start
	arriving bool   // it is being welcomed
	welcome  []proto.Message
}

// Traits are what a room may expect of a client. A stock client has none.
type Traits struct {
	Resumes bool // it takes a token, and comes back after a drop
	Waits   bool // it takes a seat that it has not asked for again
	Moves   bool // it predicts with physics.Move
}

// Traits returns those of the viewer's dialect.
func (v *Viewer) Traits() Traits {
	is := v.dialect == native
	return Traits{Resumes: is, Waits: is, Moves: is}
}

// TakesActors reports whether the viewer's dialect has actors.
func (v *Viewer) TakesActors() bool { return v.dialect != stock }

// Watching reports whether the viewer is a spectator.
func (v *Viewer) Watching() bool { return v.admitted && v.id == proto.NoSeat }

// Delayed reports whether it is a spectator of the delayed view.
func (v *Viewer) Delayed() bool { return v.delayed != nil }

// Live reports whether the viewer may be told what happens, as it happens.
func (v *Viewer) Live() bool { return v.admitted && v.delayed == nil }

// Loading reports whether the client has yet to take a change of level. Its inputs are
// meant for the old one.
func (v *Viewer) Loading() bool { return v.loading > 0 }

// Loaded notes the client's answer to a change of level.
func (v *Viewer) Loaded() {
	if v.loading == 1 { // It has ignored the snapshots so far, and so knows of no actor.
		v.pacing = pacing{}
	}
	v.loading = max(v.loading-1, 0)
}

// audienceOf says which dialects have a message.
func audienceOf(m proto.Text) dialect {
	switch m.(type) {
	case proto.Full, proto.Message:
		return everyone
	case proto.Load, proto.Respawn, proto.Entity, proto.Rules, proto.Kinds:
		return anyNative
	}
	return native
}

// writer encodes messages in scratch space.
type writer struct {
	buf []byte
	log *slog.Logger
}

// Tell sends a viewer a message now, if its dialect has that one.
func (w *writer) Tell(v *Viewer, m proto.Text) {
	if v.dialect&audienceOf(m) != 0 {
		w.buf = m.Append(w.buf[:0])
		v.Sink.Send(Frame{Data: w.buf, Text: true})
	}
}
