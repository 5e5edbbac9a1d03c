// Package feed turns a room's state into frames for each of its viewers. Only this package and package
// proto know that there are two protocols (dialects), and that some spectators are delayed. It receives
// plain values, and knows neither the simulation nor the seats.
package feed

import (
	"fmt"
	"log/slog"
	"slices"
	"time"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/proto"
)

// Config describes a feed.
type Config struct {
	// Room is what native clients are told first, unless it has no name.
	Room  proto.Room
	Level *level.Level
	// Hides says that a viewer may not be told of every player.
	Hides bool
	// Delay is how late the delayed view is.
	Delay  time.Duration
	Logger *slog.Logger
}

// A Feed is all that a room tells its viewers. It is not safe for concurrent use.
type Feed struct {
	writer
	// Entities is for the caller to fill.
	Entities Entities

	room       proto.Room
	hides      bool
	delayTicks int

	viewers    []*Viewer // the admitted ones
	stage      stage
	stageSince uint64 // the tick of the last change of level
	published  publications
	delayed    *delayedView // nil without a delayed spectator
	scene      Scene

	postponing bool // what is sent waits for a roster, in postponed
	postponed  []func()
}

// New makes a feed with no viewers.
func New(cfg Config) *Feed {
	return &Feed{
		writer: writer{log: cfg.Logger}, room: cfg.Room, hides: cfg.Hides, stage: stage{Level: cfg.Level},
		delayTicks: int((cfg.Delay*proto.TickRate + time.Second - 1) / time.Second),
	}
}

// Greet takes a viewer's dialect from its join, and gives the first answer. messageBytes
// is the connection's limit. Unless ok, the connection must close for the refusal.
func (f *Feed) Greet(v *Viewer, j proto.Join, messageBytes int) (refusal proto.Reason, ok bool) {
	switch {
	case j.Version != 0 && j.Version != proto.Version:
		return proto.Reason{Code: proto.WrongVersion.Code, Text: fmt.Sprintf(
			"the server speaks version %d of the protocol, and this client version %d", proto.Version, j.Version)}, false
	case v.admitted: // It has been sent its level in the dialect that it had.
	case j.Version == 0:
		v.dialect = stock
	case v.Observer:
		v.dialect = recorded
	default:
		v.dialect = native
	}
	if v.dialect == native && !v.greeted && f.room.Name != "" {
		v.greeted = true
		f.Tell(v, proto.Room{Name: f.room.Name, Public: f.room.Public, MessageBytes: messageBytes})
	}
	return refusal, true
}

// Admit makes a viewer the player with an id, or with [proto.NoSeat] a live spectator, and
// sends it the present level if it lacks that. Its roster must follow.
func (f *Feed) Admit(v *Viewer, id int) {
	switch first := f.add(v, id); {
	case first:
		f.firstLevel(v, f.stage)
	case v.delayed != nil:
		v.delayed = nil
		f.changeLevel(v, f.stage)
	}
}

func (f *Feed) add(v *Viewer, id int) (first bool) {
	if first = !v.admitted; first {
		f.viewers = append(f.viewers, v)
	}
	v.admitted, v.id = true, id
	return first
}

// placeholder is the Hall that stands in for a level that is still secret.
func placeholder() stage { return stage{level.Hall(), -1} }

// AdmitDelayed makes a viewer a delayed spectator at a tick, with such a roster. It calls
// welcome, in which [Feed.Welcome] may be used.
func (f *Feed) AdmitDelayed(v *Viewer, tick uint64, members []proto.Member, welcome func()) {
	if f.delayed == nil {
		f.delayed = newDelayedView(&f.writer, f.delayTicks, past{f.stage, encodeMembers(members), f.published.clone()})
	}
	waitOn := f.stage
	if f.stage.number > 0 && tick < f.stageSince+uint64(f.delayTicks) {
		waitOn = placeholder()
	}
	f.add(v, proto.NoSeat)
	v.entities.started = true // by the delayed view
	f.delayed.admit(v, welcome, waitOn)
}

// Remove has the feed send a viewer nothing more.
func (f *Feed) Remove(v *Viewer) {
	f.viewers = slices.DeleteFunc(f.viewers, func(other *Viewer) bool { return other == v })
	v.admitted, v.delayed = false, nil
}

// Advance lets some ticks pass for the delayed view. It reports false if that has
// overflowed, and has been dropped: its spectators must then be removed.
func (f *Feed) Advance(ticks int) bool {
	switch d := f.delayed; {
	case d == nil:
	case !slices.ContainsFunc(f.viewers, (*Viewer).Delayed):
		f.delayed = nil
	case d.buffer.Overflowed():
		f.delayed = nil
		return false
	default:
		d.advance(ticks, f.viewers)
	}
	return true
}

// NeedsTime reports whether anything waits for [Feed.Advance].
func (f *Feed) NeedsTime() bool {
	return f.delayed != nil && (!f.delayed.buffer.Empty() || f.delayed.buffer.Overflowed())
}
