package proto

import (
	"encoding/binary"
	"errors"
)

// This file's JavaScript twin is transport/web/client/net/proto/input.js.

// Keys is the set of keys held during one step. Other bits are carried and do
// nothing.
type Keys uint8

// The keys that move a player.
const (
	Forward Keys = 1 << iota
	Back
	Left
	Right
	Jump
	Sprint // does nothing unless the player's motion has a sprint
)

const (
	inputType = 1
	inputSize = 8
)

var errInput = errors.New("proto: an input is 8 bytes, the first of them 1")

// An Input asks the host to move its sender by one step.
type Input struct {
	Seq  uint16 // echoed as the player's Ack
	Keys Keys
	// Yaw and Pitch are in radians. At yaw a the player faces (-sin a, -cos a)
	// in (x, z), and positive pitch looks up.
	Yaw, Pitch float64
}

// Rounded returns the input as the host will decode it, which is what a client
// must predict with.
func (in Input) Rounded() Input {
	in.Yaw, in.Pitch = unpackYaw(packYaw(in.Yaw)), unpackPitch(packPitch(in.Pitch))
	return in
}

// Append appends the input's binary frame to dst.
func (in Input) Append(dst []byte) []byte {
	dst = binary.BigEndian.AppendUint16(append(dst, inputType), in.Seq)
	dst = binary.BigEndian.AppendUint16(append(dst, byte(in.Keys)), packYaw(in.Yaw))
	return binary.BigEndian.AppendUint16(dst, packPitch(in.Pitch))
}

// Decode reads a binary frame into in, which an error leaves unchanged.
func (in *Input) Decode(frame []byte) error {
	if len(frame) != inputSize || frame[0] != inputType {
		return errInput
	}
	*in = Input{
		Seq:   binary.BigEndian.Uint16(frame[1:]),
		Keys:  Keys(frame[3]),
		Yaw:   unpackYaw(binary.BigEndian.Uint16(frame[4:])),
		Pitch: unpackPitch(binary.BigEndian.Uint16(frame[6:])),
	}
	return nil
}
