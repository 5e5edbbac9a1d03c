package proto

import (
	"encoding/binary"
	"errors"
	"math"
)

// This file's JavaScript twin is transport/web/client/net/proto/input.js.

// Keys is the set of keys and buttons held during one step. Unassigned bits are sent, and have no effect.
type Keys uint32

// The keys that move a player.
const (
	Forward Keys = 1 << iota
	Back
	Left
	Right
	Jump
	Sprint // does nothing unless the player's motion has a sprint
)

// Button is the first of the 24 bits for the buttons of a game's rules. Number them
// as Button << iota.
const Button Keys = 1 << 8

const (
	inputType = 1
	inputSize = 8
	// A long input is the native dialect's. A byte of these flags follows the first eight,
	// and then the parts that it names, in this order.
	longInputType = 4
	hasButtons    = 1 << 0
	hasTilt       = 1 << 1
	hasAim        = 1 << 2
	hasActors     = 1 << 3 // of the aim
	hasAmong      = 1 << 4

	fullTilt = 255
)

var errInput = errors.New("proto: an input must be 8 bytes of type 1, or be of type 4 and have exactly the parts that its flags select")

// An Input asks the server to move its sender by one step.
type Input struct {
	Seq uint16 // echoed as the player's Ack
	// Tilt, unless both values are zero, is how far an analogue stick is pushed, from 0 to 255: first
	// forward or back, then sideways. Keys gives the direction on each axis, and an axis with no key has
	// no effect. [Input.Toward] sets both fields.
	Tilt [2]uint8
	Keys Keys
	// Yaw and Pitch are in radians. At yaw a the player faces (-sin a, -cos a)
	// in (x, z), and positive pitch looks up.
	Yaw, Pitch float64
	// Aim, if set, is what the client was drawing when this step emitted an event.
	Aim *Aim
	// Among, if HasAmong is set, is the tick of the snapshot whose solid bodies the client collided with
	// when it predicted this step. The server runs the step against the same bodies.
	Among    uint16
	HasAmong bool
	// Before is the Keys of the previous step. It is not sent: the library sets it for a game's rules.
	Before Keys
}

// Held reports whether any of the keys is down.
func (in Input) Held(keys Keys) bool { return in.Keys&keys != 0 }

// Pressed reports whether any of the keys has gone down since the previous step.
func (in Input) Pressed(keys Keys) bool { return in.Keys&^in.Before&keys != 0 }

// Released reports whether any of the keys has come up since the previous step.
func (in Input) Released(keys Keys) bool { return in.Before&^in.Keys&keys != 0 }

// Direction returns which way the player wants to go, by keys or by stick. Its length is
// at most 1.
func (in Input) Direction() (forward, right float64) {
	forward = float64(int(in.Keys&Forward/Forward) - int(in.Keys&Back/Back))
	right = float64(int(in.Keys&Right/Right) - int(in.Keys&Left/Left))
	if in.Tilt != [2]uint8{} {
		forward, right = forward*float64(in.Tilt[0])/fullTilt, right*float64(in.Tilt[1])/fullTilt
	}
	length := max(math.Sqrt(float64(forward*forward)+float64(right*right)), 1)
	return forward / length, right / length
}

// Toward returns the input with its direction replaced by that of a stick. Each axis is from -1 to 1.
func (in Input) Toward(forward, right float64) Input {
	in.Keys &^= Forward | Back | Left | Right
	axis := func(v float64, plus, minus Keys) uint8 {
		tilt := uint8(round(float64(min(math.Abs(v), 1) * fullTilt)))
		if tilt > 0 && v > 0 {
			in.Keys |= plus
		} else if tilt > 0 {
			in.Keys |= minus
		}
		return tilt
	}
	in.Tilt = [2]uint8{axis(forward, Forward, Back), axis(right, Right, Left)}
	return in
}

// Stock returns the nearest input that the stock protocol can express: one of eight directions at full
// speed, with no buttons and no aim.
func (in Input) Stock() Input {
	// 5/12 is near the tangent of 22.5°, which is halfway to a diagonal.
	if along, aside := int(in.Tilt[0]), int(in.Tilt[1]); 12*along < 5*aside {
		in.Keys &^= Forward | Back
	} else if 12*aside < 5*along {
		in.Keys &^= Left | Right
	}
	return Input{Seq: in.Seq, Keys: in.Keys & (Button - 1), Yaw: in.Yaw, Pitch: in.Pitch}
}

// Rounded returns the input as the server will decode it. A client must predict with the rounded input.
func (in Input) Rounded() Input {
	in.Yaw, in.Pitch = unpackYaw(packYaw(in.Yaw)), unpackPitch(packPitch(in.Pitch))
	return in
}

// Append appends the input's binary frame to dst. It uses the stock frame if the input fits in one.
func (in Input) Append(dst []byte) []byte {
	start := len(dst)
	dst = binary.BigEndian.AppendUint16(append(dst, inputType), in.Seq)
	dst = binary.BigEndian.AppendUint16(append(dst, byte(in.Keys)), packYaw(in.Yaw))
	dst = binary.BigEndian.AppendUint16(dst, packPitch(in.Pitch))
	if in.Keys < Button && in.Tilt == [2]uint8{} && in.Aim == nil && !in.HasAmong {
		return dst
	}

	dst[start] = longInputType
	var flags byte
	dst = append(dst, flags)
	if in.Keys >= Button {
		flags, dst = flags|hasButtons, append(dst, byte(in.Keys>>24), byte(in.Keys>>16), byte(in.Keys>>8))
	}
	if in.Tilt != [2]uint8{} {
		flags, dst = flags|hasTilt, append(dst, in.Tilt[:]...)
	}
	if in.Aim != nil {
		flags, dst = flags|hasAim, appendSeen(dst, in.Aim.Seen)
	}
	if in.Aim != nil && len(in.Aim.Actors) > 0 {
		flags, dst = flags|hasActors, appendSeen(dst, in.Aim.Actors)
	}
	if in.HasAmong {
		flags, dst = flags|hasAmong, binary.BigEndian.AppendUint16(dst, in.Among)
	}
	dst[start+inputSize] = flags
	return dst
}

// Decode reads a binary frame into in. An error leaves in unchanged. Decode allocates only for
// a frame that has an aim.
func (in *Input) Decode(frame []byte) error { return in.DecodeWith(frame, nil) }

// DecodeWith is like [Input.Decode], but reuses the memory of aim, unless that is nil. If the frame
// has an aim, in.Aim then points to aim. Even a malformed frame may overwrite aim.
func (in *Input) DecodeWith(frame []byte, aim *Aim) error {
	long := len(frame) > inputSize && frame[0] == longInputType
	if !long && (len(frame) != inputSize || frame[0] != inputType) {
		return errInput
	}
	next := Input{
		Seq:   binary.BigEndian.Uint16(frame[1:]),
		Keys:  Keys(frame[3]),
		Yaw:   unpackYaw(binary.BigEndian.Uint16(frame[4:])),
		Pitch: unpackPitch(binary.BigEndian.Uint16(frame[6:])),
	}
	if long && !next.readParts(frame[inputSize], byteReader{rest: frame[inputSize+1:]}, aim) {
		return errInput
	}
	*in = next
	return nil
}

func (in *Input) readParts(flags byte, r byteReader, aim *Aim) (whole bool) {
	if flags&hasButtons != 0 {
		in.Keys |= Keys(r.uint16())<<16 | Keys(r.byte())<<8
	}
	if flags&hasTilt != 0 {
		in.Tilt = [2]uint8{r.byte(), r.byte()}
	}
	if flags&hasAim != 0 {
		if aim == nil {
			aim = new(Aim)
		}
		*aim = Aim{Yaw: in.Yaw, Pitch: in.Pitch, Seen: readSeen(aim.Seen[:0], &r), Actors: aim.Actors[:0]}
		if in.Aim = aim; flags&hasActors != 0 {
			aim.Actors = readSeen(aim.Actors, &r)
		}
	}
	if in.HasAmong = flags&hasAmong != 0; in.HasAmong {
		in.Among = r.uint16()
	}
	return !r.short && len(r.rest) == 0
}
