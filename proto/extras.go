package proto

import (
	"encoding/binary"
	"math"
)

// This file's JavaScript twin is transport/web/client/net/proto/extras.js.

// Extras is the content of a compact snapshot besides the players' positions. A zero field takes no bytes.
// Lead, VX, VZ, Motion and Keys are the receiver's own movement state, which physics.Pack writes and
// physics.Unpack reads.
type Extras struct {
	// Lead is how many ticks the receiver's own clock is ahead of the snapshot's.
	Lead int8
	// VX and VZ are the receiver's remaining velocity from pushes. They are sent as float32.
	VX, VZ float64
	// Motion is how the receiver's motion differs from the map's, and Movers is
	// the state of the doors and lifts. Package level writes and reads both.
	Motion, Movers []byte
	// Solid has bit id%8 of byte id/8 set for each player who is solid.
	Solid []byte
	// Fastest is the highest horizontal speed of any player in the last one to two seconds, in m/s rounded
	// up. It is zero unless that speed is above 7.
	Fastest uint8

	// Keys, Gear, Looks and Events are for a game's rules. Keys is what the receiver held in its last
	// step, and Gear is the receiver's [Gear]. Looks and Events are sequences of encoded [Look] and
	// [Event] values.
	Keys                Keys
	Gear, Looks, Events []byte

	// Actors is what [ActorList.Decode] reads and an [ActorPacker] writes.
	Actors []byte
}

// The tags of records.
const (
	leadTag = 1 + iota
	pushTag
	motionTag
	moversTag
	solidTag
	fastestTag
	keysTag
	gearTag
	looksTag
	eventsTag
	actorsTag
)

// Append appends the records to dst, which must end with a frame from a [Packer].
func (e *Extras) Append(dst []byte) []byte {
	if e.Lead != 0 {
		dst = append(dst, leadTag, 1, byte(e.Lead))
	}
	if e.VX != 0 || e.VZ != 0 {
		dst = binary.BigEndian.AppendUint32(append(dst, pushTag, 8), math.Float32bits(float32(e.VX)))
		dst = binary.BigEndian.AppendUint32(dst, math.Float32bits(float32(e.VZ)))
	}
	dst = appendRecords(dst, motionTag, e.Motion)
	dst = appendRecords(dst, moversTag, e.Movers)
	dst = appendRecords(dst, solidTag, e.Solid)
	if e.Fastest != 0 {
		dst = append(dst, fastestTag, 1, e.Fastest)
	}
	if e.Keys != 0 {
		dst = binary.BigEndian.AppendUint32(append(dst, keysTag, 4), uint32(e.Keys))
	}
	dst = appendRecords(dst, gearTag, e.Gear)
	dst = appendRecords(dst, looksTag, e.Looks)
	dst = appendRecords(dst, eventsTag, e.Events)
	return appendRecords(dst, actorsTag, e.Actors)
}

// appendRecords appends as many records of one tag as the bytes need.
func appendRecords(dst []byte, tag byte, b []byte) []byte {
	for len(b) > 0 {
		n := min(len(b), math.MaxUint8)
		dst, b = append(append(dst, tag, byte(n)), b[:n]...), b[n:]
	}
	return dst
}

// wholeRecords checks what follows the players: records of a tag, a length and
// that many bytes.
func wholeRecords(b []byte) bool {
	for len(b) >= 2 && len(b) >= 2+int(b[1]) {
		b = b[2+int(b[1]):]
	}
	return len(b) == 0
}

// decode reads whole records into e, reusing its slices. It skips those that it
// does not know, which are the frame's room to grow.
func (e *Extras) decode(b []byte) {
	*e = Extras{Motion: e.Motion[:0], Movers: e.Movers[:0], Solid: e.Solid[:0], Gear: e.Gear[:0], Looks: e.Looks[:0], Events: e.Events[:0], Actors: e.Actors[:0]}
	for len(b) > 0 {
		tag, body := b[0], b[2:2+int(b[1])]
		switch b = b[2+len(body):]; {
		case tag == leadTag && len(body) == 1:
			e.Lead = int8(body[0])
		case tag == pushTag && len(body) == 8:
			e.VX, e.VZ = float(body), float(body[4:])
		case tag == motionTag:
			e.Motion = append(e.Motion, body...)
		case tag == moversTag:
			e.Movers = append(e.Movers, body...)
		case tag == solidTag:
			e.Solid = append(e.Solid, body...)
		case tag == fastestTag && len(body) == 1:
			e.Fastest = body[0]
		case tag == keysTag && len(body) == 4:
			e.Keys = Keys(binary.BigEndian.Uint32(body))
		case tag == gearTag:
			e.Gear = append(e.Gear, body...)
		case tag == looksTag:
			e.Looks = append(e.Looks, body...)
		case tag == eventsTag:
			e.Events = append(e.Events, body...)
		case tag == actorsTag:
			e.Actors = append(e.Actors, body...)
		}
	}
}
