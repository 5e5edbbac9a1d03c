package replay_test

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/matryer/is"
	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room/replay"
)

const head = "tinyfps replay\n\x01"

var keep = flag.String("keep", "", "`file` to write a new recording of the script to, as the fixture of a new version")

// fixture is a recording of the script, byte for byte as the release makes it. Every
// later release must open it, so never make it again. The browser's tests play it too.
func fixture(is *is.I) []byte {
	file, err := os.ReadFile("testdata/v1.replay")
	is.NoErr(err)
	return file
}

func TestTheReleasesReplayOpensWhole(t *testing.T) {
	is := is.New(t)
	if *keep != "" {
		file, _, _ := playScript(is)
		is.NoErr(os.WriteFile(*keep, file, 0o600))
	}
	frames, err := readAll(bytes.NewReader(fixture(is)))
	is.Equal(err, io.EOF)

	var story []string
	var current *level.Level
	var movers level.Movers
	gate, snapshots := 0.0, 0
	for _, f := range frames {
		tell := func(words ...any) {
			story = append(story, fmt.Sprint(f.Time.Round(time.Second), " ", fmt.Sprintln(words...)))
		}
		switch m := f.Text.(type) {
		case proto.Map:
			current, err = level.Parse(m.JSON)
			is.NoErr(err)
			current = current.With(&movers)
			tell("map")
		case proto.Roster:
			tell("roster of", len(m.Players))
		case proto.Entity:
			tell("slot", m.Slot, "holds", m.Kind+".")
		case proto.Message:
			if m.Type != "score" {
				tell(string(m.JSON), "state:", f.Topic != "")
			}
		case nil:
			snapshots++
			is.NoErr(movers.Read(current, f.Snapshot.Extras.Movers, 0))
			if f.Time < 4*time.Second {
				gate, _ = current.Heights(1)
			}
		}
	}
	is.Equal(gate, 2.0)
	is.Equal([]int{len(frames), snapshots}, []int{295, 269}) // No record was skipped.
	is.Equal(strings.Join(story, ""), `0s map
0s roster of 0
0s {"t":"phase","name":"first"} state: true
0s roster of 1
0s roster of 2
0s roster of 3
0s slot -1 holds .
0s slot 0 holds flag.
3s {"t":"taken"} state: false
3s slot 0 holds flag.
5s map
5s roster of 3
5s {"t":"phase","name":"second"} state: true
5s slot 0 holds .
6s slot 0 holds rocket.
7s roster of 2
`)
}

func TestACutFilePlaysUpToTheCut(t *testing.T) {
	is := is.New(t)
	file := fixture(is)
	whole, _ := readAll(bytes.NewReader(file))
	for size := 0; size < len(file); size += 1 + size/20 {
		frames, err := readAll(bytes.NewReader(file[:size]))
		is.Equal(err, replay.ErrCut)
		is.True(len(frames) == 0 || lengthOf(frames) == whole[len(frames)-1].Time)
		share := time.Duration(size) * lengthOf(whole) / time.Duration(len(file))
		is.True(lengthOf(frames) > share-3*time.Second)
	}
	_, err := readAll(bytes.NewReader(append(fileOf(nil), make([]byte, 4096)...)))
	is.Equal(err, replay.ErrCut) // Zeros stand where the data never reached the disk.
}

func TestAChangedByteIsNoticed(t *testing.T) {
	is := is.New(t)
	file := fixture(is)
	for at := len(head); at < len(file); at += 1 + at/50 {
		damaged := bytes.Clone(file)
		damaged[at] ^= 0xff
		_, err := readAll(bytes.NewReader(damaged))
		is.True(errors.Is(err, replay.ErrDamaged))
		is.True(strings.Contains(err.Error(), "in the block at byte"))
	}
}

var compressor, _ = zlib.NewWriterLevel(nil, zlib.BestSpeed) // A new one each time would slow the fuzzer.

// fileOf returns a file of one block, with a good checksum.
func fileOf(records []byte) []byte {
	var stored bytes.Buffer
	compressor.Reset(&stored)
	_, _ = compressor.Write(records)
	_ = compressor.Close()
	length := uint32(stored.Len())
	return append(binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint32([]byte(head), length), ^length), stored.Bytes()...)
}

func TestEachErrorNamesItsCause(t *testing.T) {
	for want, file := range map[string][]byte{
		"the header of a tinyfps replay":     []byte("<!doctype html><title>404</title>"),
		"is of version 2":                    []byte("tinyfps replay\n\x02"),
		"at byte 16: its length is wrong":    []byte(head + "\x7f\xff\xff\xff\x80\x00\x00\x00"),
		"inflates to over 32 MiB":            fileOf(make([]byte, 33<<20)),
		"ends in the middle of a record":     fileOf([]byte("\x02\x05{}")),
		"a state has no topic":               fileOf([]byte("\x03\x01\x09")),
		"a text frame must be a JSON object": fileOf([]byte("\x02\x01?")),
		"a compact snapshot is truncated":    fileOf([]byte("\x01\x02\x03\x00")),
	} {
		if _, err := readAll(bytes.NewReader(file)); !strings.Contains(err.Error(), want) {
			t.Errorf("got %q, want it to say %q", err, want)
		}
	}
}

func TestWhatALaterReleaseAddsIsSkipped(t *testing.T) {
	is := is.New(t)
	frames, err := readAll(bytes.NewReader(fileOf([]byte("\x63\x02??" + "\x02\x0c" + `{"t":"_new"}` + "\x02\x0b" + `{"t":"hit"}` + "\x06\x00"))))
	is.Equal(err, io.EOF)
	is.Equal(len(frames), 1)
}

// The input is tried as a file, and as the records of a block, since mutation alone
// would seldom get past a checksum.
func FuzzReader(f *testing.F) {
	file := fixture(is.New(f))
	z, err := zlib.NewReader(bytes.NewReader(file[len(head)+8:]))
	is.New(f).NoErr(err)
	records, _ := io.ReadAll(z)
	f.Add(file)
	f.Add(records[:1500])
	f.Fuzz(func(t *testing.T, data []byte) {
		is := is.New(t)
		for _, file := range [][]byte{data, fileOf(data)} {
			frames, err := readAll(bytes.NewReader(file))
			known := func(e error) bool { return errors.Is(err, e) }
			is.True(slices.ContainsFunc([]error{io.EOF, replay.ErrCut, replay.ErrDamaged}, known) || strings.Contains(err.Error(), "version"))
			for i, frame := range frames {
				is.True((frame.Snapshot == nil) != (frame.Text == nil))
				is.True(i == 0 || frame.Time >= frames[i-1].Time)
			}
		}
	})
}
