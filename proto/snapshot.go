package proto

import (
	"encoding/binary"
	"errors"
	"math"
)

// This file's JavaScript twin is transport/web/client/net/proto/snapshot.js.

const (
	snapshotType = 2
	snapshotHead = 4
	playerSize   = 24
)

var errSnapshot = errors.New("proto: a stock snapshot must be of type 2, and have 4 bytes plus 24 for each player")

// A Body is the position, orientation and shape of a player or an actor.
type Body struct {
	// X, Y and Z are the feet, in metres, with Y up. VY is the upward speed.
	// All four travel as float32.
	X, Y, Z, VY float64
	Yaw, Pitch  float64 // as in Input
	Ground      bool
	Shape       Shape `json:"-"`
}

// A Player is one entry of a snapshot.
type Player struct {
	ID  int
	Ack uint16 // Seq of the last input applied; 65535 before the first
	Body
	// Gear has the player's public gear fields. Gear and Shape are decoded from [Extras.Looks].
	Gear Gear `json:"-"`
}

// A Snapshot is the state of a room's players at one tick. It always lists the receiver, if the receiver
// has a seat. It may omit any other player in the roster.
type Snapshot struct {
	Tick    uint16
	Players []Player
	// Via has the players' intermediate positions since the server's previous snapshot. It is in the order
	// of Players, and oldest first for each player. Only compact frames have it.
	Via []Via
	// Compact means that the frame was a compact snapshot. The receiver then comes first, with exact
	// values. Other players' positions are rounded to 1/256 m, and their Ack has only its low 8 bits.
	Compact bool
	// Extras is the remaining content of a compact frame. A [Packer] does not write it, since it differs
	// for each viewer.
	Extras Extras
}

// A Via is the position of a player's feet after one of its steps.
type Via struct {
	ID      int
	X, Y, Z float64
}

// Append appends the snapshot's stock frame to dst. Players past [MaxPlayers]
// are left out. A [Packer] makes the compact frame.
func (s Snapshot) Append(dst []byte) []byte {
	players := s.Players[:min(len(s.Players), MaxPlayers)]
	dst = binary.BigEndian.AppendUint16(append(dst, snapshotType), s.Tick)
	dst = append(dst, byte(len(players)))
	for i := range players {
		p := &players[i]
		dst = append(dst, byte(p.ID))
		for _, v := range [...]float64{p.X, p.Y, p.Z, p.VY} {
			dst = binary.BigEndian.AppendUint32(dst, math.Float32bits(float32(v)))
		}
		for _, v := range [...]uint16{packYaw(p.Yaw), packPitch(p.Pitch), p.Ack} {
			dst = binary.BigEndian.AppendUint16(dst, v)
		}
		var ground byte
		if p.Ground {
			ground = 1
		}
		dst = append(dst, ground)
	}
	return dst
}

// Decode reads a stock or a compact frame into s, reusing its slices. An error
// leaves s unchanged.
func (s *Snapshot) Decode(frame []byte) error {
	if len(frame) > 0 && frame[0] == compactType {
		return s.decodeCompact(frame)
	}
	if len(frame) < snapshotHead || frame[0] != snapshotType || len(frame) != snapshotHead+playerSize*int(frame[3]) {
		return errSnapshot
	}
	*s = Snapshot{Tick: binary.BigEndian.Uint16(frame[1:]), Players: s.Players[:0], Via: s.Via[:0]}
	for b := frame[snapshotHead:]; len(b) > 0; b = b[playerSize:] {
		s.Players = append(s.Players, Player{
			ID:  int(b[0]),
			Ack: binary.BigEndian.Uint16(b[21:]),
			Body: Body{
				X: float(b[1:]), Y: float(b[5:]), Z: float(b[9:]), VY: float(b[13:]),
				Yaw:    unpackYaw(binary.BigEndian.Uint16(b[17:])),
				Pitch:  unpackPitch(binary.BigEndian.Uint16(b[19:])),
				Ground: b[23] != 0,
			},
		})
	}
	return nil
}
