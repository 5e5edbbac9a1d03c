package proto_test

import (
	"bytes"
	"encoding/hex"
	"encoding/json"
	"math"
	"math/rand/v2"
	"os"
	"testing"

	"github.com/matryer/is"
	"github.com/tinyfps/tinyfps/proto"
)

type vectors struct {
	Inputs []struct {
		Input, Decoded proto.Input
		Hex            string
	}
	Snapshots []struct {
		Snapshot proto.Snapshot
		Hex      string
	}
	BadInputs, BadSnapshots []string
}

func loadVectors(t testing.TB) (v vectors) {
	is := is.New(t)
	data, err := os.ReadFile("testdata/codec.json")
	is.NoErr(err)
	is.NoErr(json.Unmarshal(data, &v))
	is.True(len(v.Inputs) > 0 && len(v.Snapshots) > 0 && len(v.BadInputs) > 0 && len(v.BadSnapshots) > 0)
	return v
}

func unhex(t testing.TB, s string) []byte {
	b, err := hex.DecodeString(s)
	is.New(t).NoErr(err)
	return b
}

func single(x float64) float64 { return float64(float32(x)) }

func TestStockInputs(t *testing.T) {
	is, v := is.New(t), loadVectors(t)
	var in proto.Input
	for _, c := range v.Inputs {
		is.Equal(hex.EncodeToString(c.Input.Append(nil)), c.Hex)
		is.NoErr(in.Decode(unhex(t, c.Hex)))
		is.Equal(in, c.Decoded)
		is.Equal(c.Input.Rounded(), c.Decoded)
	}
	for _, bad := range v.BadInputs {
		is.True(in.Decode(unhex(t, bad)) != nil)
	}
}

func TestStockSnapshots(t *testing.T) {
	is, v := is.New(t), loadVectors(t)
	var s proto.Snapshot
	for _, c := range v.Snapshots {
		is.Equal(hex.EncodeToString(c.Snapshot.Append(nil)), c.Hex)
		is.NoErr(s.Decode(unhex(t, c.Hex)))
		is.Equal(s.Tick, c.Snapshot.Tick)
		is.Equal(len(s.Players), len(c.Snapshot.Players))
		for i, want := range c.Snapshot.Players {
			want.X, want.Y, want.Z, want.VY = single(want.X), single(want.Y), single(want.Z), single(want.VY)
			is.Equal(s.Players[i], want)
		}
	}
	for _, bad := range v.BadSnapshots {
		is.True(s.Decode(unhex(t, bad)) != nil)
	}
}

func TestEveryWireAngleRoundTrips(t *testing.T) {
	is := is.New(t)
	var in proto.Input
	for w := range 1 << 16 {
		frame := []byte{1, 0, 0, 0, byte(w >> 8), byte(w), byte(w >> 8), byte(w)}
		if in.Decode(frame) != nil || !bytes.Equal(in.Append(nil), frame) {
			is.Equal(in.Append(nil), frame)
		}
	}
}

func TestWildAnglesEncodeAsNumbers(t *testing.T) {
	is := is.New(t)
	is.Equal(proto.Input{Yaw: math.NaN(), Pitch: math.NaN()}.Rounded(), proto.Input{})
	is.Equal(proto.Input{Yaw: math.Inf(1), Pitch: math.Inf(-1)}.Rounded(), proto.Input{Pitch: -3.2768})
	is.True(math.Abs(proto.Input{Yaw: 1 + 2*math.Pi*1e6}.Rounded().Yaw-1) < 1e-4)
}

func TestRandomSnapshotsRoundTrip(t *testing.T) {
	is, rng := is.New(t), rand.New(rand.NewPCG(1, 2))
	var got proto.Snapshot
	for range 100 {
		want := proto.Snapshot{Tick: uint16(rng.Uint32())}
		for id := range 1 + rng.IntN(proto.MaxPlayers) {
			look := proto.Input{Yaw: rng.NormFloat64() * 9, Pitch: rng.NormFloat64()}.Rounded()
			coordinate := func() float64 { return single(rng.NormFloat64() * 100) }
			want.Players = append(want.Players, proto.Player{ID: id, Ack: uint16(rng.Uint32()), Body: proto.Body{
				X: coordinate(), Y: coordinate(), Z: coordinate(), VY: coordinate(),
				Yaw: look.Yaw, Pitch: look.Pitch, Ground: rng.IntN(2) == 0,
			}})
		}
		is.NoErr(got.Decode(want.Append(nil)))
		is.Equal(got, want)
	}
}

func TestCodecsDoNotAllocate(t *testing.T) {
	buf := make([]byte, 0, 1024)
	s, in := proto.Snapshot{Players: make([]proto.Player, 16)}, proto.Input{}
	roster := proto.Roster{Players: []proto.Member{{Name: `"Ann"`}}}
	is.New(t).Equal(0.0, testing.AllocsPerRun(10, func() {
		_ = s.Decode(s.Append(buf))
		_ = in.Decode(in.Append(buf))
		_ = in.Decode(nil)
		roster.Append(buf)
	}))
}

func TestDiffWraps(t *testing.T) {
	is := is.New(t)
	is.Equal(proto.Diff(2, 65534), 4)
	is.Equal(proto.Diff(65535, 0), -1)
	is.Equal(proto.Diff(32767, 0), 32767)
	is.Equal(proto.Diff(32768, 0), -32768)
}

// FuzzBinary checks that what decodes as an input or a stock snapshot encodes back.
func FuzzBinary(f *testing.F) {
	v := loadVectors(f)
	f.Add(unhex(f, v.Inputs[2].Hex))
	f.Add(unhex(f, v.Snapshots[1].Hex))
	f.Add(unhex(f, "040001010000000020"))
	f.Fuzz(func(t *testing.T, frame []byte) {
		is := is.New(t)
		if in := (proto.Input{}); in.Decode(frame) == nil {
			// A long input has several spellings, such as with unknown flags or with empty parts.
			is.True(len(frame) > 8 || bytes.Equal(in.Append(nil), frame))
		}
		if s := (proto.Snapshot{}); s.Decode(frame) == nil && !s.Compact {
			// The first pass settles signalling NaNs, and ground bytes above 1.
			once := s.Append(nil)
			is.Equal(len(once), len(frame))
			is.NoErr(s.Decode(once))
			is.Equal(s.Append(nil), once)
		}
	})
}
