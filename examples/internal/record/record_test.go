package record

import (
	"errors"
	"flag"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/matryer/is"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/room/replay"
	"github.com/tinyfps/tinyfps/room/roomtest"
)

func open(args ...string) (*Folder, fs.FS, error) {
	flags := flag.NewFlagSet("", flag.PanicOnError)
	f := Flags(flags)
	_ = flags.Parse(args)
	served, err := f.Open()
	return f, served, err
}

// play has one player stand in a room for a time, and returns the files in the folder.
func play(is *is.I, f *Folder, name string, d time.Duration) []string {
	r, err := room.New(f.Room(name, room.Config{Name: name, CloseWhenEmpty: true, StockRate: true}))
	is.NoErr(err)
	var clock roomtest.Clock
	r.Start(clock.Every)
	ann := roomtest.Join(r, "Ann")
	clock.Advance(d)
	ann.Peer.Disconnect(proto.Normal)
	f.writing.Wait()
	paths, err := filepath.Glob(filepath.Join(f.dir, "*"))
	is.NoErr(err)
	return paths
}

func length(is *is.I, path string) (d time.Duration) {
	file, err := os.Open(path)
	is.NoErr(err)
	defer file.Close()
	r, err := replay.NewReader(file)
	is.NoErr(err)
	for {
		frame, err := r.Next()
		if errors.Is(err, io.EOF) {
			return d
		}
		is.NoErr(err)
		d = frame.Time
	}
}

func TestARoomsNameIsInNoPath(t *testing.T) {
	is := is.New(t)
	f, served, err := open("-record", filepath.Join(t.TempDir(), "new"))
	is.NoErr(err)
	is.Equal(served, nil) // unless asked for
	paths := play(is, f, "../secret", 3*time.Second)
	is.Equal(len(paths), 1)
	is.True(regexp.MustCompile(`^[\d-]+[a-z\d]{8}\.replay$`).MatchString(filepath.Base(paths[0])))
	is.Equal(length(is, paths[0]).Round(time.Second), 3*time.Second)
}

func TestALongRoomTakesSeveralFiles(t *testing.T) {
	is := is.New(t)
	f, _, err := open("-record", t.TempDir())
	is.NoErr(err)
	f.fileTicks = 30 * proto.TickRate
	paths := play(is, f, "a", 35*time.Second)
	is.Equal(len(paths), 2)
	is.Equal((length(is, paths[0]) + length(is, paths[1])).Round(time.Second), 35*time.Second)
}

func TestWhatACrashLeftIsServedAndCounted(t *testing.T) {
	is, dir := is.New(t), t.TempDir()
	is.NoErr(os.WriteFile(filepath.Join(dir, "cut.replay.part"), make([]byte, 1e6), 0o600))
	f, served, err := open("-record", dir, "-serve-replays", "-record-max", "1")
	is.NoErr(err)
	_, err = fs.Stat(served, "cut.replay")
	is.NoErr(err)
	is.Equal(len(play(is, f, "a", time.Second)), 1) // The folder is full.
}

func TestBadFlagsSayWhy(t *testing.T) {
	is := is.New(t)
	_, _, err := open("-serve-replays")
	is.Equal(err.Error(), "-serve-replays needs -record")
	_, _, err = open("-record", "record.go")
	is.True(strings.HasPrefix(err.Error(), "-record: mkdir record.go"))
}
