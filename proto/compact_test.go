package proto_test

import (
	"bytes"
	"encoding/hex"
	"encoding/json"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/matryer/is"
	"github.com/tinyfps/tinyfps/proto"
)

var update = flag.Bool("update", false, "rewrite the compact vectors, which the browser client's tests share")

func pack(s proto.Snapshot, you int, shown []bool) []byte {
	var p proto.Packer
	p.Pack(s)
	return p.Append(nil, you, shown)
}

// crowd has players within spread of a point, whose steps are about stride long.
func crowd(rng *rand.Rand, players int, middle, spread, stride float64) proto.Snapshot {
	s := proto.Snapshot{Tick: uint16(rng.Uint32())}
	about := func(v, by float64) float64 { return single(max(-32000, min(v+by*(2*rng.Float64()-1), 32000))) }
	for _, id := range rng.Perm(players) {
		look := proto.Input{Yaw: about(0, 9), Pitch: about(0, 1.55)}.Rounded()
		p := proto.Player{ID: id, Ack: uint16(rng.Uint32()), Body: proto.Body{
			X: about(middle, spread), Y: about(-middle, spread), Z: about(middle, spread),
			Yaw: look.Yaw, Pitch: look.Pitch, Ground: rng.IntN(2) == 0,
		}}
		if !p.Ground {
			p.VY = about(0, 60*stride)
		}
		s.Players = append(s.Players, p)
		for range rng.IntN(proto.MaxVia + 1) {
			s.Via = append(s.Via, proto.Via{ID: id, X: about(p.X, stride), Y: about(p.Y, stride), Z: about(p.Z, stride)})
		}
	}
	return s
}

// The bits here are worked out from docs/reference/protocol.md, and not by the packer.
func TestCompactLayout(t *testing.T) {
	is := is.New(t)
	s := proto.Snapshot{
		Tick: 258,
		Players: []proto.Player{
			{ID: 2, Ack: 0x1234, Body: proto.Body{X: 3.5, Y: 1, Z: -2, Yaw: math.Pi / 2, Pitch: -math.Pi / 4, Ground: true}},
			{ID: 1, Ack: 7, Body: proto.Body{X: 2, Y: 1, Z: -2, Yaw: math.Pi, Ground: true}},
		},
		Via: []proto.Via{{ID: 2, X: 3.5 + 26.0/256, Y: 1, Z: -2}},
	}
	fields := strings.Join([]string{
		"00000011 0000000100000010 00000001 001 1", // type, tick, one other, ids of 2 bits, seated
		fmt.Sprintf("01 %016b %032b %032b %032b %016b %016b 1 0", 7, 0x40000000, 0x3f800000, uint32(0xc0000000), 0x8000, 0),
		"1 00011 010 001 110 01001 00000 00000",       // the box starts at (2, 1, -2)
		"10 00110100 110000000 0100000000 11000000 1", // id, ack, x, yaw, pitch, ground
		"001 0 100110 000000 0",                       // one step, of -26 along x
	}, "")
	var got strings.Builder
	for _, b := range pack(s, 1, nil) {
		fmt.Fprintf(&got, "%08b", b)
	}
	want := strings.ReplaceAll(fields, " ", "")
	is.Equal(got.String(), want+strings.Repeat("0", -len(want)&7))
}

func TestCompactRoundTrip(t *testing.T) {
	is, rng := is.New(t), rand.New(rand.NewPCG(1, 4))
	near := func(x, y, z float64) bool { return max(math.Abs(x), math.Abs(y), math.Abs(z)) <= 1.0/512 }
	var got proto.Snapshot
	for i := range 200 {
		s := crowd(rng, 1+rng.IntN(proto.MaxPlayers), []float64{0, 31990, -500}[i%3], []float64{0, 30, 64000, 5}[i%4], []float64{0, 0.1, 1, 0.01, 64000}[i%5])
		you, shown := rng.IntN(len(s.Players)+1)-1, make([]bool, len(s.Players))
		var others []proto.Player
		var via []proto.Via
		viaOf := map[int][]proto.Via{}
		for _, v := range s.Via {
			viaOf[v.ID] = append(viaOf[v.ID], v)
		}
		for i, p := range s.Players {
			if shown[i] = rng.IntN(3) > 0; shown[i] && p.ID != you {
				others, via = append(others, p), append(via, viaOf[p.ID]...)
			}
		}
		is.NoErr(got.Decode(pack(s, you, shown)))
		is.True(got.Compact && got.Tick == s.Tick)
		listed := got.Players
		if you != proto.NoSeat {
			is.True(listed[0].ID == you && slices.Contains(s.Players, listed[0])) // the viewer is exact
			listed = listed[1:]
		}
		is.True(slices.EqualFunc(listed, others, func(a, b proto.Player) bool {
			return a.ID == b.ID && a.Ack == b.Ack&255 && a.Ground == b.Ground && near(a.X-b.X, a.Y-b.Y, a.Z-b.Z) &&
				math.Abs(a.VY-b.VY) < 0.12 && math.Abs(a.Pitch-b.Pitch) < 0.0062 && math.Abs(math.Remainder(a.Yaw-b.Yaw, 2*math.Pi)) < 0.0031
		}))
		is.True(slices.EqualFunc(got.Via, via, func(a, b proto.Via) bool { return a.ID == b.ID && near(a.X-b.X, a.Y-b.Y, a.Z-b.Z) }))
	}
	is.NoErr(got.Decode(proto.Snapshot{}.Append(nil)))
	is.True(!got.Compact && len(got.Via) == 0)
}

func TestCompactKeepsWildValuesInRange(t *testing.T) {
	is := is.New(t)
	s := proto.Snapshot{Players: []proto.Player{
		{Body: proto.Body{X: math.Inf(1), Y: math.NaN(), Z: -1e12, VY: math.NaN(), Yaw: math.Inf(1), Pitch: 9}},
		{ID: 1, Body: proto.Body{X: 5}},
	}}
	for x := range 12 {
		s.Via = append(s.Via, proto.Via{ID: 1, X: float64(x)})
	}
	is.NoErr(s.Decode(pack(s, proto.NoSeat, nil)))
	is.Equal(s.Players[0].Body, proto.Body{X: 32768, Z: -32768, Pitch: 127 * (math.Pi / 256)})
	is.True(s.Players[1].X == 5 && len(s.Via) == proto.MaxVia && s.Via[0].X == 5) // the newest steps
}

func TestCompactSaysNothingOfTheHidden(t *testing.T) {
	p := proto.Packer{Low: [3]float64{-40, -40, -40}, High: [3]float64{40, 40, 40}}
	s := crowd(rand.New(rand.NewPCG(2, 2)), 3, 0, 5, 0.1)
	frame := func(x float64) []byte {
		s.Players[1].X = x
		p.Pack(s)
		return p.Append(nil, s.Players[0].ID, []bool{true, false, true})
	}
	is.New(t).Equal(frame(-39), frame(39))
}

func TestCompactDoesNotAllocate(t *testing.T) {
	s, buf := crowd(rand.New(rand.NewPCG(3, 3)), 16, 0, 30, 0.1), make([]byte, 0, 2048)
	var p proto.Packer
	var got proto.Snapshot
	round := func() {
		p.Pack(s)
		_ = got.Decode(p.Append(buf, 3, nil))
	}
	round()
	is.New(t).Equal(testing.AllocsPerRun(10, round), 0.0)
}

// compactFrames are the frames of the shared vectors.
func compactFrames() [][]byte {
	rng := rand.New(rand.NewPCG(5, 5))
	return [][]byte{
		pack(proto.Snapshot{Tick: 65535}, proto.NoSeat, nil),
		pack(crowd(rng, 1, 0, 30, 0.1), 0, nil),
		pack(crowd(rng, 2, 7, 0, 0), 1, nil),
		pack(crowd(rng, 5, 0, 30, 0.1), 3, nil),
		pack(crowd(rng, 3, -31990, 9, 0.01), proto.NoSeat, nil),
		pack(crowd(rng, 3, 0, 64000, 64000), 0, nil),
		pack(crowd(rng, 255, 0, 30, 1), 254, append(make([]bool, 253), true, true)),
		append(pack(crowd(rng, 2, 0, 30, 0.1), 0, nil), 1, 3, 9, 9, 9, 200, 0), // two records of a later version
	}
}

// Each line of the vectors is a frame and what it means. A player is id, ack,
// x, y, z, vy, yaw, pitch and ground; a via is id, x, y and z.
func TestCompactVectors(t *testing.T) {
	is := is.New(t)
	var lines [][]byte
	for _, frame := range compactFrames() {
		var s proto.Snapshot
		is.NoErr(s.Decode(frame))
		players, via := [][]any{}, [][]any{}
		for _, p := range s.Players {
			players = append(players, []any{p.ID, p.Ack, p.X, p.Y, p.Z, p.VY, p.Yaw, p.Pitch, p.Ground})
		}
		for _, v := range s.Via {
			via = append(via, []any{v.ID, v.X, v.Y, v.Z})
		}
		line, err := json.Marshal(map[string]any{"hex": hex.EncodeToString(frame), "tick": s.Tick, "players": players, "via": via})
		is.NoErr(err)
		lines = append(lines, line)
	}
	const path = "testdata/compact.json"
	got := fmt.Appendf(nil, "[\n%s\n]\n", bytes.Join(lines, []byte(",\n")))
	if *update {
		is.NoErr(os.WriteFile(path, got, 0o644))
	}
	want, err := os.ReadFile(path)
	is.NoErr(err)
	is.Equal(string(got), strings.ReplaceAll(string(want), "\r", ""))
}

func TestCutCompactFrameChangesNothing(t *testing.T) {
	is, frames := is.New(t), compactFrames()
	var s, want proto.Snapshot
	is.NoErr(s.Decode(frames[4]))
	is.NoErr(want.Decode(frames[4]))
	whole := frames[3]
	for size := range whole {
		is.True(s.Decode(whole[:size]) != nil)
	}
	is.True(s.Decode(append(whole, 1)) != nil)
	is.True(s.Decode(append(whole, 1, 2, 0)) != nil)
	is.Equal(s, want)
}

// FuzzCompact checks that what decodes is within the format's bounds, and is
// settled once it has been packed again.
func FuzzCompact(f *testing.F) {
	for _, frame := range compactFrames() {
		f.Add(frame[1:])
	}
	f.Fuzz(func(t *testing.T, body []byte) {
		is := is.New(t)
		var s proto.Snapshot
		if s.Decode(append([]byte{3}, body...)) != nil {
			is.Equal(s, proto.Snapshot{})
			return
		}
		is.True(len(s.Players) <= 1+proto.MaxPlayers && len(s.Via) <= proto.MaxVia*len(s.Players))
		is.NoErr(s.Decode(pack(s, proto.NoSeat, nil)))
		once := pack(s, proto.NoSeat, nil)
		is.NoErr(s.Decode(once))
		is.Equal(pack(s, proto.NoSeat, nil), once)
	})
}
