package roomtest

import (
	"slices"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
)

// This file decodes the frames that a Conn has recorded.

// Messages returns the game messages of type t that c received, oldest first,
// each decoded into a T.
func Messages[T any](c *Conn, t string) []T {
	var found []T
	for _, m := range Texts[proto.Message](c) {
		if m.Type != t {
			continue
		}
		var v T
		if err := m.Decode(&v); err != nil {
			panic(err)
		}
		found = append(found, v)
	}
	return found
}

// Texts returns the protocol's messages of one kind, such as [proto.Respawn],
// that c received, oldest first.
func Texts[T proto.Text](c *Conn) []T {
	var found []T
	for _, f := range c.Frames() {
		if m, ok := decode(f).(T); ok {
			found = append(found, m)
		}
	}
	return found
}

// decode returns nil for a snapshot.
func decode(f room.Frame) proto.Text {
	if f.Text {
		text, _ := proto.DecodeText(f.Data)
		return text
	}
	if !proto.IsGzipMap(f.Data) {
		return nil
	}
	m, err := proto.DecodeGzipMap(f.Data)
	if err != nil {
		panic(err)
	}
	return m
}

// Roster returns the latest roster. Before the first, You is [proto.NoSeat].
func (c *Conn) Roster() proto.Roster {
	text, _ := proto.DecodeText(c.latest(room.Roster))
	if roster, ok := text.(proto.Roster); ok {
		return roster
	}
	return proto.Roster{You: proto.NoSeat}
}

// Level returns the latest map that the client received, or Hall if there was none.
func (c *Conn) Level() *level.Level {
	maps := Texts[proto.Map](c)
	if len(maps) == 0 {
		return level.Hall()
	}
	l, err := level.Parse(maps[len(maps)-1].JSON)
	if err != nil {
		panic(err)
	}
	return l
}

// Snapshot returns the latest snapshot, which is empty before the first.
func (c *Conn) Snapshot() (s proto.Snapshot) {
	_ = s.Decode(c.latest(room.Snapshot))
	return s
}

// Self returns the client's own player in the latest snapshot, which must list it.
func (c *Conn) Self() proto.Player {
	you := c.Roster().You
	for _, p := range c.Snapshot().Players {
		if p.ID == you {
			return p
		}
	}
	panic("roomtest: no snapshot shows this player yet; it needs a seat, and a tick or two")
}

func (c *Conn) latest(kind room.Kind) []byte {
	for _, f := range slices.Backward(c.Frames()) {
		if f.Kind == kind {
			return f.Data
		}
	}
	return nil
}
