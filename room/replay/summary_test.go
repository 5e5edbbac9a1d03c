package replay_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/matryer/is"

	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/room/replay"
	"github.com/tinyfps/tinyfps/room/roomtest"
)

func TestASummaryHasThePeopleAndTheirLastScore(t *testing.T) {
	is := is.New(t)
	r, clock := start(is, room.Config{Hooks: room.Hooks{Tick: func(w *room.World) {
		if w.SetLabel("0:0"); w.Player(1) != nil {
			w.SetLabel(fmt.Sprintf("%d:0", w.Ticks()/second))
		}
	}}})
	roomtest.JoinAs(r, room.PeerInfo{Name: "Bot", Bot: true})
	ann := roomtest.Join(r, "Ann")
	clock.Advance(3 * time.Second) // as in a room that has been restored
	var out bytes.Buffer
	recorder := replay.Record(r, &out)
	for _, name := range []string{"Bob", "Cy", "Bob"} {
		visitor := roomtest.Join(r, name)
		clock.Advance(1100 * time.Millisecond)
		visitor.Peer.Disconnect(proto.Normal)
	}
	ann.Peer.Disconnect(proto.Normal)
	clock.Advance(time.Second)
	r.Close(proto.Normal)
	is.NoErr(recorder.Wait())

	s, err := replay.Summarize(bytes.NewReader(out.Bytes()), int64(out.Len()))
	is.NoErr(err)
	is.Equal(s, replay.Summary{Seconds: 4, Map: "Hall", Label: "6:0", Players: 2, Names: []string{"Ann", "Bob", "Cy"}})
}

// A meter counts the bytes that are read.
type meter struct {
	io.ReaderAt
	bytes int
}

func (m *meter) ReadAt(b []byte, offset int64) (int, error) {
	m.bytes += len(b)
	return m.ReaderAt.ReadAt(b, offset)
}

func TestALongFileWithNoSummaryIsTimedFromSamples(t *testing.T) {
	is := is.New(t)
	const seconds = 30 * 60 // in which the ticks wrap
	file := []byte(head)
	filler := append([]byte{99, 127}, fixture(is)[100:227]...) // a record of no kind, which will not compress
	for tick := 0; tick <= seconds*second; tick += 2 * second {
		snapshot := append(binary.BigEndian.AppendUint16([]byte{1, 5, 3}, uint16(tick)), 0, 0)
		file = append(file, fileOf(append(snapshot, filler...))[len(head):]...)
	}
	read := &meter{ReaderAt: bytes.NewReader(file)}
	s, err := replay.Summarize(read, int64(len(file)))
	is.NoErr(err)
	is.Equal(s.Seconds, seconds)
	is.True(read.bytes < len(file)/8)
}

func TestAFileThatIsCutAnywhereIsRepaired(t *testing.T) {
	is := is.New(t)
	whole, _, _ := playScript(is)
	file, err := os.Create(filepath.Join(t.TempDir(), "cut"))
	is.NoErr(err)
	defer file.Close()
	for cut := len(whole); cut > 0; cut -= 499 {
		for _, zeros := range []int{0, 4096} { // which a power cut may leave
			left := append(bytes.Clone(whole[:cut]), make([]byte, zeros)...)
			is.NoErr(os.WriteFile(file.Name(), left, 0o600))
			before, _ := readAll(bytes.NewReader(left))
			if err := replay.Repair(file); len(before) == 0 {
				is.True(err != nil)
				continue
			}
			repaired, err := os.ReadFile(file.Name())
			is.NoErr(err)
			after, err := readAll(bytes.NewReader(repaired))
			is.True(errors.Is(err, io.EOF))
			is.Equal(len(after), len(before))
			s, err := replay.Summarize(file, int64(len(repaired)))
			is.NoErr(err)
			is.Equal(time.Duration(s.Seconds)*time.Second, lengthOf(after).Round(time.Second))
		}
	}
}
