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

var errSnapshot = errors.New("proto: a stock snapshot is 4 bytes, the first of them 2, and 24 for each player that it counts")

// A Body is where a player is and how it moves.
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
	// Gear has its public fields. It and the body's Shape are decoded from [Extras.Looks].
	Gear Gear `json:"-"`
}

// A Snapshot is the players of a room at one tick. It lists the receiver, if
// seated; a client must not count on it listing everyone else in the roster.
type Snapshot struct {
	Tick    uint16
	Players []Player
	// Via is where the players' other steps since the host's last snapshot
	// ended: in the order of Players, and for each the oldest first. Only a
	// compact frame carries it.
	Via []Via
	// Compact says that the frame was a compact one. The receiver then comes
	// first, and is exact. The others are rounded, to 1/256 m, and their Ack has
	// only its low 8 bits.
	Compact bool
	// Extras is what else a compact frame said. A [Packer] leaves it out, since it
	// differs from viewer to viewer.
	Extras Extras
}

// A Via is where a player's feet were after one of its steps.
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
