// Package record keeps a folder with a replay of each room, which the page may serve.
package record

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/room/replay"
)

const (
	suffix = ".replay"
	// unfinished follows the suffix while a file is being written. It keeps the file
	// from being served, which would show a player where everyone is.
	unfinished = ".part"

	// closeTime is what is left for the disk when a host stops.
	closeTime = 900 * time.Millisecond
	// leastFile is about what an empty file costs a disk.
	leastFile = 4 << 10
)

var errFull = errors.New("the folder is full")

// Config says where replays go.
type Config struct {
	// Dir is the folder. It is made if need be.
	Dir string
	// MaxBytes is the most that the replays may take. Zero is 1,000 MB.
	MaxBytes int64
	// Logger hears of finished and failed recordings. Nil is slog.Default().
	Logger *slog.Logger
}

// Stats are a folder's counts, for a host's metrics.
type Stats struct {
	Recorded uint64 // replays finished since Open
	Failures uint64 // recordings that ended early since Open
	Bytes    int64  // what the replays in the folder take
}

// A Folder is where a host's replays go. Its methods are safe for concurrent use.
type Folder struct {
	dir       string
	maxBytes  int64
	log       *slog.Logger
	fileTicks uint64 // the most that one file holds, since a page loads all of it

	recorded, failures atomic.Uint64

	used     atomic.Int64 // bytes
	loggedAt atomic.Int64 // the Unix time of the last failure that was logged
	writing  sync.WaitGroup
}

// Open makes the folder ready.
func Open(cfg Config) (*Folder, error) {
	f := &Folder{dir: cfg.Dir, maxBytes: cmp.Or(cfg.MaxBytes, 1e9), log: cmp.Or(cfg.Logger, slog.Default()), fileTicks: 30 * 60 * proto.TickRate}
	if err := f.prepare(); err != nil {
		return nil, fmt.Errorf("record: %w", err)
	}
	return f, nil
}

// Replays returns the finished replays, for web.Config.Replays.
func (f *Folder) Replays() fs.FS { return os.DirFS(f.dir) }

// Stats returns the folder's counts.
func (f *Folder) Stats() Stats { return Stats{f.recorded.Load(), f.failures.Load(), f.used.Load()} }

// prepare counts what is in the folder, and finishes what a crash left there.
func (f *Folder) prepare() error {
	if err := os.MkdirAll(f.dir, 0o750); err != nil {
		return err
	}
	entries, err := os.ReadDir(f.dir)
	if err != nil {
		return err
	}
	for _, e := range entries {
		name, wasCut := strings.CutSuffix(e.Name(), unfinished)
		info, err := e.Info()
		if err != nil || !strings.HasSuffix(name, suffix) {
			continue
		}
		f.used.Add(max(info.Size(), leastFile))
		if wasCut {
			if err := os.Rename(filepath.Join(f.dir, e.Name()), filepath.Join(f.dir, name)); err != nil {
				return err
			}
		}
	}
	probe, err := os.CreateTemp(f.dir, ".probe")
	if err != nil {
		return fmt.Errorf("the folder cannot be written to: %w", err)
	}
	return errors.Join(probe.Close(), os.Remove(probe.Name()))
}

// Room returns a room's config with recording added, from its first tick on. The
// room's name goes only to the log.
func (f *Folder) Room(name string, cfg room.Config) room.Config {
	var recorder *replay.Recorder
	tick := cfg.Hooks.Tick
	cfg.Hooks.Tick = func(w *room.World) {
		if recorder != nil && w.Ticks()%f.fileTicks == 0 {
			recorder.Stop()
			recorder = nil
		}
		if recorder == nil {
			recorder = f.record(w.Room(), name)
		}
		if tick != nil {
			tick(w)
		}
	}
	return cfg
}

func (f *Folder) record(r *room.Room, name string) *replay.Recorder {
	stem := time.Now().UTC().Format("2006-01-02-150405-") + strings.ToLower(rand.Text()[:8])
	out := &file{folder: f, path: filepath.Join(f.dir, stem+suffix)}
	recorder := replay.Record(r, out)
	f.writing.Go(func() {
		err := errors.Join(recorder.Wait(), out.finish())
		if err == nil {
			f.recorded.Add(1)
			f.log.Info("recorded a room", "room", name, "file", out.path)
			return
		}
		f.failures.Add(1)
		if now := time.Now().Unix(); f.loggedAt.Swap(now) != now { // A full disk fails every room.
			f.log.Error("a recording ended early", "room", name, "file", out.path, "err", err)
		}
	})
	return recorder
}

// Close gives the last recordings a moment to be written. Call it once the rooms
// have closed.
func (f *Folder) Close() {
	written := make(chan struct{})
	go func() {
		f.writing.Wait()
		close(written)
	}()
	select {
	case <-written:
	case <-time.After(closeTime):
		f.log.Warn("a recording was not written in time, and will play up to where it stops")
	}
}

// A file is made by its first Write, so that no room waits for the disk.
type file struct {
	folder *Folder
	path   string
	open   atomic.Pointer[os.File] // finish may come while a Write is stuck
}

func (f *file) Write(b []byte) (int, error) {
	if f.folder.used.Load() >= f.folder.maxBytes {
		return 0, errFull
	}
	if f.open.Load() == nil {
		created, err := os.OpenFile(f.path+unfinished, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o640)
		if err != nil {
			return 0, err
		}
		f.open.Store(created)
		f.folder.used.Add(leastFile)
	}
	f.folder.used.Add(int64(len(b)))
	return f.open.Load().Write(b)
}

func (f *file) finish() error {
	open := f.open.Load()
	if open == nil {
		return nil
	}
	return errors.Join(open.Close(), os.Rename(f.path+unfinished, f.path))
}
