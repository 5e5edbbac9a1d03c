// Package folder saves a hub's rooms in a folder, as its [transport.Config.Store]. Several processes may share
// the folder, and will never run the same room. This requires a file system with working locks, such as any
// local file system.
//
// Each room and each map is one file, which only its owner can read. Writes are atomic, and survive a power
// failure. The 32 newest files that could not be restored are kept, with the suffix ".aside".
package folder

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"time"

	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/transport"
	"github.com/tinyfps/tinyfps/transport/internal/durable"
	"github.com/tinyfps/tinyfps/transport/internal/gate"
)

const (
	// mapLife is how long a map stays after the last save that needed it. A hub's saved rooms expire sooner.
	mapLife = 15 * time.Minute
	// draftLife is how long it takes to be sure that a file which was being written has been abandoned.
	draftLife = time.Minute
)

// A Folder is a [transport.Store]. Its methods are safe for concurrent use.
type Folder struct {
	files *files
	locks *locks
	log   *slog.Logger
}

// Open opens a folder, and creates it if necessary. A nil log means [slog.Default].
//
// On Unix systems other than Linux, locks belong to the process, so a process must open each folder only once.
func Open(dir string, log *slog.Logger) (*Folder, error) {
	if err := durable.MakeDir(dir, 0o700); err != nil {
		return nil, fmt.Errorf("folder: %w", err)
	}
	file, err := os.OpenFile(filepath.Join(dir, "lock"), os.O_RDWR|os.O_CREATE, 0o600)
	if err != nil {
		return nil, fmt.Errorf("folder: %w", err)
	}
	return &Folder{files: &files{dir: dir}, locks: &locks{file: file, held: map[key]bool{}}, log: gate.LimitLog(log, 10)}, nil
}

// Close ends all claims, so that their writes fail. Call it after the hub has shut down.
func (f *Folder) Close() error { return f.locks.close() }

// Claim implements [transport.Store]. A claim needs no disk space, and ends when the process dies.
func (f *Folder) Claim(_ context.Context, name string) (transport.Claim, error) {
	c := &claim{files: f.files, locks: f.locks, name: name, key: keyOf(name)}
	if err := f.locks.take(c.key); err != nil {
		return nil, err
	}
	return c, nil
}

// Names implements [transport.Store]. It also sets aside room files with a damaged header, and deletes unused
// maps and the temporary files that a crash has left.
func (f *Folder) Names(context.Context) (names []string, err error) {
	entries, err := os.ReadDir(f.files.dir)
	if err != nil {
		return nil, err
	}
	for _, entry := range entries {
		switch k, isRoom := keyOfFile(entry.Name()); {
		case isRoom && f.locks.free(k):
			if name, err := f.files.readName(k); err == nil {
				names = append(names, name)
			} else if !errors.Is(err, fs.ErrNotExist) {
				f.examine(k)
			}
		case mapFile.MatchString(entry.Name()):
			f.removeIfOlder(entry, mapLife)
		case draftFile.MatchString(entry.Name()):
			f.removeIfOlder(entry, draftLife)
		}
	}
	return names, nil
}

// examine sets a file aside if it is still damaged once nobody else can be using it.
func (f *Folder) examine(k key) {
	if f.locks.take(k) != nil {
		return
	}
	defer f.locks.release(k)
	_, err := f.files.readName(k)
	if errors.Is(err, room.ErrDamaged) {
		f.log.Warn("a saved room's file is damaged, so it is set aside", "err", errors.Join(err, f.files.setAside(k)))
	}
}

func (f *Folder) removeIfOlder(entry fs.DirEntry, age time.Duration) {
	if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > age {
		_ = os.Remove(filepath.Join(f.files.dir, entry.Name())) // The next call tries again.
	}
}
