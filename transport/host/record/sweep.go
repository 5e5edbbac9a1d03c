package record

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/tinyfps/tinyfps/room/replay"
	"github.com/tinyfps/tinyfps/transport/internal/durable"
)

const (
	// The folder is swept every sweepPeriod, or sweepShare times as long as that takes.
	sweepPeriod = 5 * time.Second
	sweepShare  = 50

	// quietTime is how long a writer that takes no lock may leave its file unchanged.
	quietTime = time.Minute
)

func (f *Folder) sweepUntilClosed() {
	for took := time.Duration(0); f.sleep(max(sweepPeriod, sweepShare*took)); {
		began := time.Now()
		if err := f.sweep(); err != nil {
			f.limited.Error("the folder of replays cannot be read", "err", err)
		}
		f.trim()
		took = time.Since(began)
	}
}

// sweep brings the ledger up to date with what operators and other hosts have done in
// the folder, and finishes what a crash left there.
func (f *Folder) sweep() error {
	f.chores.Lock()
	defer f.chores.Unlock()
	if err := durable.MakeDir(f.dir, dirMode); err != nil {
		return err
	}
	labels, err := f.readLabels() // first, so that each label's replay is already there
	if err != nil {
		return err
	}
	files, err := os.ReadDir(f.dir)
	if err != nil {
		return err
	}
	found := map[string]entry{}
	for _, file := range files {
		name, isPart := strings.CutSuffix(file.Name(), partSuffix)
		known := f.ledger.lookUp(name)
		if !strings.HasSuffix(name, suffix) || known.live {
			continue
		}
		info, err := file.Info()
		if err != nil || !info.Mode().IsRegular() {
			continue
		}
		l, labelled := labels[name]
		found[name] = entry{label: l, labelled: labelled, released: known.released, size: leastFile + info.Size()}
		if isPart {
			f.finishIfAbandoned(name, info)
		}
	}
	for name, l := range labels {
		if _, ok := found[name]; !ok {
			_ = os.Remove(f.labelPath(name, l)) // The next sweep tries again.
		}
	}
	f.ledger.reconcile(found)
	return nil
}

// finishIfAbandoned finishes a file whose writer has died. This package locks a file
// before its first byte. Of any other file, only time can tell.
func (f *Folder) finishIfAbandoned(name string, info fs.FileInfo) {
	wasLocked := info.Size() > 0 && (strings.HasSuffix(name, publicSuffix) || strings.HasSuffix(name, privateSuffix))
	if !wasLocked && time.Since(info.ModTime()) < quietTime {
		return
	}
	path := filepath.Join(f.dir, name)
	if _, err := os.Lstat(path); !errors.Is(err, fs.ErrNotExist) {
		return // Renaming would replace it.
	}
	part, err := os.OpenFile(path+partSuffix, os.O_RDWR, 0)
	if err != nil {
		return
	}
	defer part.Close()
	if lock(part) != nil {
		return
	}
	// A file that cannot be repaired, as on a full disk, still plays up to where it stops.
	if err := replay.Repair(part); errors.Is(err, replay.ErrCut) && wasLocked {
		_ = part.Close()           // Windows removes no file that is open.
		_ = os.Remove(part.Name()) // It has nothing to play. The next sweep tries again.
		return
	}
	if part.Sync() == nil && rename(part, path) == nil {
		f.log.Info("finished a replay that another process left incomplete", "file", path)
	}
}

// trim deletes the brief replays for which there is no space.
func (f *Folder) trim() {
	f.chores.Lock()
	defer f.chores.Unlock()
	for {
		name, e, ok := f.ledger.surplus()
		if !ok {
			return
		}
		if err := os.Remove(filepath.Join(f.dir, name)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			f.limited.Error("a brief replay cannot be deleted", "err", err)
			return
		}
		_ = os.Remove(f.labelPath(name, e.label)) // The next sweep tries again.
		f.ledger.forget(name)
	}
}
