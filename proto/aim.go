package proto

import (
	"encoding/binary"
	"math"
)

// This file's JavaScript twin is transport/web/client/net/proto/input.js.

// Aim is what a client saw when it fired, which package rewind needs for lag compensation. Each event of a
// game's rules comes with an Aim. A game without rules sends it as the body of a message.
type Aim struct {
	Yaw   float64 `json:"yaw"`
	Pitch float64 `json:"pitch"`
	Seen  []Seen  `json:"seen"`
	// Actors is like Seen, for the actors nearest the line of fire.
	Actors []Seen `json:"actors,omitempty"`
	// From, if set, is the origin of the shot, as x, y and z. A client cannot set it.
	From *[3]float64 `json:"-"`
}

// CopyTo copies the aim to dst, reusing the slices of dst.
func (a *Aim) CopyTo(dst *Aim) {
	*dst = Aim{a.Yaw, a.Pitch, append(dst.Seen[:0], a.Seen...), append(dst.Actors[:0], a.Actors...), a.From}
}

// Seen is the point at which a client drew another player or an actor: Frac of the way from the snapshot
// of tick From to the snapshot of tick To. Frac exceeds 1 while the client extrapolates.
type Seen struct {
	ID   int     `json:"id"`
	From uint16  `json:"from"`
	To   uint16  `json:"to"`
	Frac float64 `json:"frac"`
	// Back, unless zero, gives the point more exactly than Frac, on the path through every step. The point
	// is Back steps before the position in snapshot To. Back is negative while the client extrapolates
	// along the last step.
	Back float64 `json:"back,omitzero"`
}

const (
	// maxSeenInInput keeps an input small, since a datagram repeats those of a round trip.
	maxSeenInInput = 16

	fracUnits = 1 << 13
	backUnits = 1 << 8
)

// appendSeen appends the first of an aim's targets, as a long input has them.
func appendSeen(dst []byte, seen []Seen) []byte {
	seen = seen[:min(len(seen), maxSeenInInput)]
	dst = append(dst, byte(len(seen)))
	for _, s := range seen {
		dst = binary.AppendUvarint(dst, uint64(s.ID))
		frac, back := quantize(s.Frac*fracUnits, 1<<15-1), quantize(s.Back*backUnits, 1<<15-1)
		for _, v := range [...]uint16{s.From, s.To, uint16(frac), uint16(back)} {
			dst = binary.BigEndian.AppendUint16(dst, v)
		}
	}
	return dst
}

func readSeen(dst []Seen, r *byteReader) []Seen {
	for range min(r.byte(), maxSeenInInput) {
		dst = append(dst, Seen{
			ID: int(r.unsigned() & math.MaxInt), From: r.uint16(), To: r.uint16(),
			Frac: float64(int16(r.uint16())) / fracUnits, Back: float64(int16(r.uint16())) / backUnits,
		})
	}
	return dst
}
