// Scenes plays a room against Go's prediction and interpolation, over a link with a
// delay, and prints all that one client heard and drew. scenes.test.js gives the
// browser client the same frames, and expects the same picture.
//
// Its arguments are a seed and a map. It prints one line of JSON for each scene.
package main

import (
	"bytes"
	"encoding/json"
	"math/rand/v2"
	"os"
	"strconv"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/proto"
)

func main() {
	seed, err := strconv.ParseUint(os.Args[1], 10, 64)
	check(err)
	l, err := level.Load(os.Args[2])
	check(err)
	var out bytes.Buffer
	for _, trip := range []int{6, 12} { // ticks
		for _, s := range append(scripted(), random(rand.New(rand.NewPCG(seed, uint64(trip))))) {
			check(json.NewEncoder(&out).Encode(map[string]any{
				"name": s.name, "trip": trip * 1000 / proto.TickRate, "map": json.RawMessage(l.Message()), "frames": play(l, s, trip),
			}))
		}
	}
	_, err = out.WriteTo(os.Stdout)
	check(err)
}
