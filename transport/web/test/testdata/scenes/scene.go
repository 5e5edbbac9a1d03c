package main

import (
	"log"
	"math"
	"math/rand/v2"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
)

const north, south, east = 0, math.Pi, 3 * math.Pi / 2

// A scene is a few seconds of two players, of whom the first is recorded.
type scene struct {
	name    string
	starts  [2]level.Spawn
	solid   bool
	seconds int
	keys    func(player, tick int) (keys proto.Keys, turn float64) // counted from the end of the settling
	game    func(w *room.World, tick int)
}

// runUntil has both players hold keys for so many ticks.
func runUntil(ticks int, keys proto.Keys) func(int, int) (proto.Keys, float64) {
	return func(_, tick int) (proto.Keys, float64) {
		if tick < ticks {
			return keys, 0
		}
		return 0, 0
	}
}

// at does something to the first player at one tick.
func at(tick int, do func(*room.World, *room.Player) error) func(*room.World, int) {
	return func(w *room.World, now int) {
		if now == tick {
			check(do(w, w.Player(0)))
		}
	}
}

func setSpeeds(run, sprint float64) func(*room.World, *room.Player) error {
	return func(w *room.World, p *room.Player) error {
		m := p.Motion()
		m.Run, m.Sprint = run, sprint
		return w.SetMotion(p, m)
	}
}

func scripted() []scene {
	yard := [2]level.Spawn{{X: 1, Z: 2, Yaw: east}, {X: 1, Z: 8, Yaw: east}}
	atGate := [2]level.Spawn{{X: 5, Z: 4, Yaw: east}, {X: 7, Z: 6, Yaw: east}}
	push := func(w *room.World, p *room.Player) error { return w.Push(p, level.Vec{Y: 4, Z: 6}) }
	lock := func(w *room.World, _ *room.Player) error { return w.Lock("gate", true) }
	forward := runUntil(120, proto.Forward)
	return []scene{
		{name: "sprint", starts: yard, keys: runUntil(50, proto.Forward|proto.Sprint), game: at(-30, setSpeeds(6, 11.3))},
		{name: "slowed", starts: yard, keys: forward, game: at(-30, setSpeeds(1.7, 0))},
		{name: "new motion", starts: yard, keys: forward, game: at(30, setSpeeds(0, 0))},
		{name: "push", starts: yard, keys: forward, game: at(30, push)},
		{name: "pad", starts: [2]level.Spawn{{X: 3, Z: 8, Yaw: south}, {X: 3, Z: 6, Yaw: south}}, keys: forward},
		{name: "teleporter", starts: [2]level.Spawn{{X: 17, Z: 3, Yaw: north}, {X: 17, Z: 5, Yaw: north}}, keys: forward},
		{name: "door", starts: atGate, keys: forward},
		{name: "locked door", starts: atGate, keys: forward, game: at(20, lock)},
		{name: "lift", starts: [2]level.Spawn{{X: 22, Z: 4, Yaw: east}, {X: 22, Z: 6, Yaw: east}}, keys: runUntil(35, proto.Forward)},
		{name: "solid", starts: [2]level.Spawn{{X: 1, Z: 2, Yaw: east}, {X: 5.123, Z: 2.001}}, solid: true, keys: func(player, _ int) (proto.Keys, float64) {
			return proto.Forward * proto.Keys(1-player), 0
		}},
	}
}

// random has both players run about, while the game does all that a game can.
func random(rng *rand.Rand) scene {
	places := []level.Spawn{{X: 26, Z: 5}, {X: 22, Z: 5}, {X: 11, Z: 5}, {X: 3, Z: 9}, {X: 17, Z: 1}, {X: 18, Z: 12}, {X: 30, Z: 5}}
	var held [2]proto.Keys
	s := scene{name: "random", starts: [2]level.Spawn{places[0], places[1]}, solid: true, seconds: 30}
	s.keys = func(player, _ int) (proto.Keys, float64) {
		if rng.IntN(20) == 0 {
			held[player] = proto.Keys(rng.IntN(64))
		}
		return held[player], rng.NormFloat64() / 20
	}
	s.game = func(w *room.World, tick int) {
		p, to := w.Player(rng.IntN(2)), places[rng.IntN(len(places))]
		switch n := rng.IntN(400); {
		case tick < 0:
		case n < 3:
			check(w.Push(p, level.Vec{X: 10 * rng.NormFloat64(), Y: 8 * rng.Float64(), Z: 10 * rng.NormFloat64()}))
		case n < 5:
			check(setSpeeds(10*rng.Float64(), 30*rng.Float64())(w, p))
		case n < 7:
			check(w.Teleport(p, to))
		case n < 9:
			check(w.Place(p, level.Vec{X: to.X, Y: 5, Z: to.Z}))
		case n < 10:
			check(w.Lock("gate", rng.IntN(2) == 0))
		case n < 12:
			floor := 2 * rng.Float64()
			check(w.MoveSector("cage", floor, floor+4, 2))
		}
	}
	return s
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
