package feed

import (
	"bytes"
	"slices"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/proto"
)

// This file is what admitted viewers are sent. Each thing goes to the live ones now, and
// is recorded for the delayed ones.

// Postpone holds back the game's messages, since they may name a player who is in no
// roster yet.
func (f *Feed) Postpone() { f.postponing = true }

// EndPostponing sends what was held back, in order.
func (f *Feed) EndPostponing() {
	postponed := f.postponed
	f.postponed, f.postponing = nil, false
	for _, send := range postponed {
		send()
	}
}

// AfterRoster runs send now or, while postponing, once that has ended.
func (f *Feed) AfterRoster(send func()) {
	if f.postponing {
		f.postponed = append(f.postponed, send)
	} else {
		send()
	}
}

// SendRoster sends one live viewer the roster.
func (f *Feed) SendRoster(v *Viewer, members []proto.Member) {
	f.sendMembers(v, encodeMembers(members))
}

// BroadcastRoster brings everyone's roster up to date.
func (f *Feed) BroadcastRoster(members []proto.Member) {
	list := encodeMembers(members)
	for _, v := range f.viewers {
		if v.Live() {
			f.sendMembers(v, list)
		}
	}
	f.delayed.record(event{publication: publication{Frame: Frame{Data: list, Kind: Roster}}})
}

// Send sends a message to one viewer, if it is live by then.
func (f *Feed) Send(v *Viewer, m proto.Text) {
	f.AfterRoster(func() {
		if v.Live() {
			f.Tell(v, m)
		}
	})
}

// Broadcast sends a message to all viewers but one, which may be nil.
func (f *Feed) Broadcast(m proto.Text, except *Viewer) {
	f.AfterRoster(func() {
		for _, v := range f.viewers {
			if v.Live() && v != except {
				f.Tell(v, m)
			}
		}
		if f.delayed != nil {
			f.delayed.record(event{publication: publication{Frame{Data: m.Append(nil), Text: true}, audienceOf(m)}})
		}
	})
}

// Respawn says that a player has been placed anew. Its own viewer, if it has one, is told
// only to turn its camera. The way that it faces would name its spawn, so where players
// may be hidden the others are not told that.
func (f *Feed) Respawn(m proto.Respawn, own *Viewer, turn bool) {
	if turn && own != nil {
		f.Send(own, m)
	}
	if f.hides {
		m.Yaw = 0
	}
	f.Broadcast(m, own)
}

// Publish sets the state of a topic, and sends it unless it is as it was.
func (f *Feed) Publish(topic string, m proto.Text) {
	state := publication{Frame{Text: true, Shared: true, Topic: topic}, audienceOf(m)}
	if game, ok := m.(proto.Message); ok {
		state.Data = game.JSON // A game may publish every tick, which is worth saving a copy.
	} else {
		state.Data = m.Append(nil)
	}
	f.AfterRoster(func() {
		if !f.published.set(state) {
			return
		}
		for _, v := range f.viewers {
			if v.Live() {
				state.sendTo(v)
			}
		}
		f.delayed.record(event{publication: state})
	})
}

// PublishTo is [Feed.Publish] for one player, whose states the caller keeps. v is nil while the
// player is away.
func (f *Feed) PublishTo(v *Viewer, own *Private, m proto.Message) {
	state := publication{Frame{Data: m.JSON, Text: true, Shared: true, Topic: privatePrefix + m.Type}, everyone}
	// One that has yet to get its first roster is sent all of its states after that.
	if own.states.set(state) && v != nil && own.sent == v {
		f.AfterRoster(func() {
			if v.Live() {
				state.sendTo(v)
			}
		})
	}
}

// PublishKinds tells clients of the kinds of actor, if there are new ones. The list only grows.
func (f *Feed) PublishKinds(kinds proto.Kinds) {
	if len(kinds) > len(f.scene.cast.kinds) {
		f.scene.cast.kinds = kinds
		f.Publish(kindsTopic, kinds)
	}
}

// SendPrivate gives a player's viewer that has just had its first roster that player's states.
func (f *Feed) SendPrivate(v *Viewer, own *Private) {
	own.sent = v
	own.states.sendTo(v)
}

// Emit puts an event of a player's step in the next snapshots.
func (f *Feed) Emit(e proto.Event) { f.scene.recent = append(f.scene.recent, recentEvent{Event: e}) }

// Forget drops the events of a player who has left, since another may take its id.
func (f *Feed) Forget(id int) {
	f.scene.recent = slices.DeleteFunc(f.scene.recent, func(e recentEvent) bool { return e.ID == id })
}

// SendPublished gives a live viewer that has just had its first roster every state. Its entities
// start afresh.
func (f *Feed) SendPublished(v *Viewer) {
	v.entities = knownEntities{unsure: v.entities.started || v.entities.unsure}
	f.published.sendTo(v)
}

// SendEntities brings a live viewer's entities up to date at a tick. shown says, by slot, which it
// is told of. Nil is all.
func (f *Feed) SendEntities(v *Viewer, tick uint64, shown []bool) {
	if v.dialect&anyNative != 0 {
		f.Entities.tell(&v.entities, v.id, tick, shown, func(topic string, frame []byte) {
			state := entityState(topic, frame)
			state.sendTo(v)
		})
	}
}

// RecordEntities is [Feed.SendEntities] for the delayed view.
func (f *Feed) RecordEntities(tick uint64, shown []bool) {
	f.Entities.tell(&f.delayed.entities, proto.NoSeat, tick, shown, func(topic string, frame []byte) {
		f.delayed.record(event{publication: entityState(topic, frame)})
	})
}

func entityState(topic string, frame []byte) publication {
	return publication{Frame{Data: frame, Text: true, Shared: true, Topic: topic}, anyNative}
}

// Welcome sends a viewer a game's message that tells it how things stand. It goes
// ahead of whatever is postponed.
func (f *Feed) Welcome(v *Viewer, m proto.Message) {
	switch {
	case !v.admitted:
	case v.delayed != nil:
		f.delayed.welcome(v, m)
	case v.Observer:
		v.Sink.Send(Frame{Data: m.JSON, Text: true, Shared: true, Topic: m.Type})
	default:
		f.Tell(v, m)
	}
}

// SetLevel changes, at a tick, the level that viewers are admitted to.
func (f *Feed) SetLevel(l *level.Level, tick uint64) {
	f.stage, f.stageSince = stage{l, f.stage.number + 1}, tick
}

// BroadcastLevel sends the level to those who have an older one. A roster must follow.
func (f *Feed) BroadcastLevel() {
	for _, v := range f.viewers {
		if v.Live() {
			f.changeLevel(v, f.stage)
		}
	}
	f.delayed.record(event{stage: f.stage})
}

// NewScene starts the snapshots of a tick, and returns the scene to add the players to.
func (f *Feed) NewScene(tick uint64, movers *level.Movers, fastest uint8) *Scene {
	f.scene.reset(tick, f.stage.Level, f.hides, movers, fastest)
	return &f.scene
}

// SendScene sends a live viewer its snapshot. own is its player's state, or nil for a
// spectator, and gear is that player's, encoded. shown says, by the order of the players, whom it
// is told of. Nil is everyone.
func (f *Feed) SendScene(v *Viewer, own *physics.State, gear []byte, shown []bool, actors Watch) {
	if v.dialect == stock {
		v.Sink.Send(Frame{Data: f.scene.stockFrame(shown), Kind: Snapshot})
	} else {
		a := audience{actors, &v.pacing, own, v.Observer}
		v.Sink.Send(Frame{Data: f.scene.nativeFrame(v.id, gear, shown, a), Kind: Snapshot})
	}
}

// Recording reports whether there is a delayed view, which needs [Feed.RecordScene].
func (f *Feed) Recording() bool { return f.delayed != nil }

// RecordScene records a spectator's snapshot in both dialects, since any client may come
// to watch.
func (f *Feed) RecordScene(shown []bool, actors Watch) {
	record := func(frame []byte, to dialect) {
		f.delayed.record(event{publication: publication{Frame{Data: bytes.Clone(frame), Kind: Snapshot}, to}})
	}
	record(f.scene.nativeFrame(proto.NoSeat, nil, shown, audience{Watch: actors, pacing: &f.delayed.pacing}), native)
	record(f.scene.stockFrame(shown), stock)
}
