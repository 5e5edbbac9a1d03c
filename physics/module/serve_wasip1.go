package module

import (
	"encoding/binary"
	"math"
	"slices"
	"unsafe"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/proto"
)

// This file is the module's side of transport/web/client/net/rules/module.js. That writes a
// frame into the buffer and calls an export, which answers by calling imports. Frames are those
// of the wire, so JavaScript need not know what a movement state holds.

// player is the one that the module predicts.
var player struct {
	rules  *physics.Runner
	level  *level.Level // shows movers
	movers level.Movers
	state  physics.State
	gear   physics.Gear

	// Scratch space.
	buffer, encoded []byte
	snapshot        proto.Snapshot
	others          []proto.Body
}

// Serve makes the WebAssembly module run the rules. id is the ID of the [physics.Module].
func Serve(rules physics.AnyRules, id string) {
	var err error
	if player.rules, err = rules.Runner(); err != nil {
		failed(err.Error())
		return
	}
	player.gear = player.rules.NewGear()
	started(id)
}

//go:wasmimport tinyfps started
func started(id string)

//go:wasmimport tinyfps failed
func failed(text string)

//go:wasmimport tinyfps stepped
func stepped(x, y, z, vx, vy, vz, yaw, pitch float64, ground bool, radius, height, eye, stair float64, teleported bool, gear string)

//go:wasmimport tinyfps emitted
func emitted(name string, value int32, x, y, z, yaw, pitch float64, projectile string, speed, gravity float64)

// buffer returns where to write the argument of the next call, which has so many bytes.
//
//go:wasmexport buffer
func buffer(size uint32) unsafe.Pointer {
	player.buffer = slices.Grow(player.buffer[:0], int(size)+1)[:size]
	return unsafe.Pointer(unsafe.SliceData(player.buffer))
}

// takeMap takes a map message.
//
//go:wasmexport takeMap
func takeMap() {
	l, err := level.ReadMessage(player.buffer)
	if player.buffer = nil; err != nil {
		failed(err.Error())
		return
	}
	player.movers = level.Movers{}
	player.level = l.With(&player.movers)
}

// takeSnapshot starts the player afresh from a snapshot that lists it first.
//
//go:wasmexport takeSnapshot
func takeSnapshot() {
	s := &player.snapshot
	if s.Decode(player.buffer) != nil || len(s.Players) == 0 {
		return
	}
	_ = player.movers.Read(player.level, s.Extras.Movers, 0) // What cannot be read is left as the map has it,
	_ = player.gear.Read(s.Extras.Gear)                      // or at zero.
	player.state, _ = physics.Unpack(player.level, s.Players[0].Body, &s.Extras)
}

// step takes one step. The buffer has so many solid bodies, and then an input.
//
//go:wasmexport step
func step(bodies uint32) {
	var in proto.Input
	_ = in.Decode(takeBodies(player.buffer, bodies))
	s, outcome, events, err := player.rules.Step(player.level, player.state, player.gear, in, player.others)
	if err != nil {
		failed(err.Error())
		return
	}
	physics.Operate(player.level, &player.movers, s)
	for _, e := range events {
		emitted(e.Name, e.Value, e.From.X, e.From.Y, e.From.Z, e.Yaw, e.Pitch, e.Projectile.Kind, e.Projectile.Speed, e.Projectile.Gravity)
	}
	player.state, player.encoded = s, player.gear.Append(player.encoded[:0])
	stepped(s.X, s.Y, s.Z, s.VX, s.VY, s.VZ, s.Yaw, s.Pitch, s.Ground, s.Shape.Radius(), s.Shape.Height(), s.Shape.Eye(),
		outcome.Stair, outcome.Teleported, unsafe.String(unsafe.SliceData(player.encoded), len(player.encoded)))
}

// takeBodies reads x, y, z, radius and height for each body, and returns the rest of the bytes.
func takeBodies(data []byte, count uint32) []byte {
	next := func() float64 {
		bits := binary.LittleEndian.Uint64(data)
		data = data[8:]
		return math.Float64frombits(bits)
	}
	player.others = player.others[:0]
	for range count {
		player.others = append(player.others, proto.Body{X: next(), Y: next(), Z: next(), Shape: proto.NewShape(next(), next(), 0)})
	}
	return data
}
