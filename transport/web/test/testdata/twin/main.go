// Twin plays seeded inputs with Go's physics. For each map it prints the map, the
// inputs and each body as a line of JSON, for the JavaScript to play too.
//
//	twin SEED MAP...
package main

import (
	"encoding/json"
	"log"
	"math"
	"math/rand/v2"
	"os"
	"strconv"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/proto"
)

const runs, stepsInARun = 8, 1500

// A step is the keys, yaw and pitch of an input, and then x, y, z, vy and
// ground of the body after it. A run's first has only the body.
type step [8]float64

func record(in proto.Input, b proto.Body) step {
	s := step{float64(in.Keys), in.Yaw, in.Pitch, b.X, b.Y, b.Z, b.VY}
	if b.Ground {
		s[7] = 1
	}
	return s
}

// play mostly runs forward and holds a course for a while, so that it gets to
// walls, corners and stairs.
func play(l *level.Level, rng *rand.Rand) []step {
	spawns := l.Spawns()
	body := physics.Spawn(l, spawns[rng.IntN(len(spawns))])
	steps := []step{record(proto.Input{}, body)}
	in, turn := proto.Input{Keys: proto.Forward}, 0.0
	for range stepsInARun {
		if rng.IntN(40) == 0 {
			in.Keys, in.Yaw, turn = proto.Keys(rng.IntN(256)), rng.Float64()*2*math.Pi, rng.NormFloat64()*0.01
			if rng.IntN(3) > 0 {
				in.Keys = in.Keys&^proto.Back | proto.Forward
			}
		}
		in.Yaw, in.Pitch = in.Yaw+turn, rng.NormFloat64()
		body = physics.Step(l, body, in.Rounded())
		steps = append(steps, record(in, body))
	}
	return steps
}

func main() {
	seed, err := strconv.ParseUint(os.Args[1], 10, 64)
	if err != nil {
		log.Fatal(err)
	}
	out := json.NewEncoder(os.Stdout)
	for i, file := range os.Args[2:] {
		l, err := level.Load(file)
		if err != nil {
			log.Fatal(err)
		}
		rng, all := rand.New(rand.NewPCG(seed, uint64(i))), [][]step{}
		for range runs {
			all = append(all, play(l, rng))
		}
		if err := out.Encode(map[string]any{"file": file, "map": json.RawMessage(l.Message()), "runs": all}); err != nil {
			log.Fatal(err)
		}
	}
}
