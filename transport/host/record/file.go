package record

import (
	"errors"
	"io"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"

	"github.com/tinyfps/tinyfps/transport/internal/durable"
)

// A file is one replay on its way to the disk. It is made by its first Write, so that
// no room waits for that.
type file struct {
	folder *Folder
	name   string
	writes atomic.Int64 // that succeeded; the first is only the format's head
	// released, set before finish, says that the replay may be served as soon as it is finished.
	released bool

	mu     sync.Mutex // A recording can end while a Write is stuck.
	ended  bool
	synced bool
	part   *os.File // open and locked until it is finished
	info   fs.FileInfo
}

func (f *file) path() string { return filepath.Join(f.folder.dir, f.name) }

func (f *file) hasFrames() bool { return f.writes.Load() > 1 }

func (f *file) Write(b []byte) (n int, err error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.ended {
		return 0, fs.ErrClosed
	}
	overfull, err := f.folder.ledger.grow(f.name, int64(len(b)))
	if err != nil {
		return 0, err
	}
	if overfull {
		f.folder.trim()
	}
	if f.part == nil {
		if f.part, f.info, err = createPart(f.path()); err != nil {
			return 0, err
		}
	}
	if n, err = f.part.Write(b); err == nil {
		f.writes.Add(1)
	}
	return n, err
}

// end refuses further writes, after which one goroutine has the file to itself.
func (f *file) end() {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.ended = true
}

// finish puts the file on the disk for good, under its final name. After an error it
// may be called again.
func (f *file) finish() error {
	if !f.isAt(f.path()+partSuffix) && !f.isAt(f.path()) {
		if err := f.restore(); err != nil {
			return err
		}
	}
	if !f.synced {
		if err := f.part.Sync(); err != nil {
			return err
		}
		f.synced = true
	}
	if err := f.enter(); err != nil {
		return err
	}
	if err := durable.SyncDir(f.folder.dir); err != nil {
		f.folder.fail("cannot sync the folder, so a replay may not survive a power failure", "file", f.path(), "err", err)
	}
	return nil
}

// enter gives the file its final name and its label.
func (f *file) enter() error {
	folder := f.folder
	folder.chores.Lock()
	defer folder.chores.Unlock()
	if !f.isAt(f.path()) {
		if err := rename(f.part, f.path()); err != nil {
			return err
		}
	}
	if err := folder.writeLabel(f.name, folder.ledger.finish(f.name, f.released)); err != nil {
		folder.limited.Error("cannot write a replay's label, so the replay counts against no address's share", "err", err)
	}
	return nil
}

func (f *file) isAt(path string) bool {
	info, err := os.Stat(path)
	return err == nil && os.SameFile(info, f.info)
}

// restore copies a file that has been removed, but is still open, back to the folder.
func (f *file) restore() error {
	_ = os.Remove(f.path() + partSuffix) // an earlier try, or a copy that someone made in mid-game
	part, info, err := createPart(f.path())
	if err != nil {
		return err
	}
	if _, err := io.Copy(part, io.NewSectionReader(f.part, 0, math.MaxInt64)); err != nil {
		return errors.Join(err, part.Close(), os.Remove(part.Name()))
	}
	f.close()
	f.part, f.info, f.synced = part, info, false
	return nil
}

// discard removes a file with nothing to play.
func (f *file) discard() {
	if f.part != nil {
		f.close()
		_ = os.Remove(f.part.Name()) // A sweep counts it if it stays.
	}
	f.folder.ledger.forget(f.name)
}

// close has no error to give, since only Sync says that a file is safe.
func (f *file) close() { _ = f.part.Close() }

func createPart(path string) (*os.File, fs.FileInfo, error) {
	if err := durable.MakeDir(filepath.Dir(path), dirMode); err != nil {
		return nil, nil, err
	}
	part, err := os.OpenFile(path+partSuffix, os.O_RDWR|os.O_CREATE|os.O_EXCL, fileMode)
	if err != nil {
		return nil, nil, err
	}
	info, err := part.Stat()
	if err != nil {
		return nil, nil, errors.Join(err, part.Close())
	}
	_ = lock(part) // Where files cannot be locked, no other host can take this one's lock either.
	return part, info, nil
}
