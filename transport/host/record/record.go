// Package record saves a replay of each room in a folder, which the page can serve.
//
// Only the replays of public rooms are listed. A private room's replay has an unguessable name, which the
// room's players receive. Several servers may use one folder at once. The name of an unfinished file ends in
// ".part". Each running room keeps one file open, and each finished file is synced to disk.
//
// Each address gets a share of the folder, so that one client cannot fill it. When space runs short, only
// replays with less than a minute of play are deleted. docs/guides/replays.md has the rules.
package record

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"github.com/tinyfps/tinyfps/transport/internal/gate"
)

// closeTime is what is left for the disk when a host stops.
const closeTime = 3 * time.Second

// Config configures a [Folder].
type Config struct {
	// Dir is the folder's path. The folder is created if necessary, even if it is removed later.
	Dir string
	// MaxBytes limits the total size of the replays in the folder. Zero means 1,000 MB.
	MaxBytes int64
	// Logger records each replay's room and file, and any failures. Nil means [slog.Default].
	Logger *slog.Logger
}

// Stats holds a folder's counters, for a server's metrics.
type Stats struct {
	Recorded uint64 // replays finished since Open
	Failures uint64 // times since Open that a recording could not be started, continued or finished
	Bytes    int64  // the space that the folder's replays take now, with 4 KiB for each file
}

// A Folder stores a server's replays. Its methods are safe for concurrent use.
type Folder struct {
	dir     string
	log     *slog.Logger
	limited *slog.Logger // for failures, since a full disk fails every room
	ledger  *ledger
	opened  time.Time

	longestEmbargo     atomic.Int64 // of any room so far, as a time.Duration
	served             atomic.Bool
	recorded, failures atomic.Uint64

	// chores is held to list the folder, and to rename or delete in it, so that the
	// ledger and the disk agree. No room ever waits for it.
	chores sync.Mutex

	mu      sync.Mutex      // keeps work from starting while life is ending
	life    context.Context // ends with Close
	end     context.CancelFunc
	working sync.WaitGroup
}

// Open prepares the folder, and finishes any replays that a crash left incomplete.
func Open(cfg Config) (*Folder, error) {
	if cfg.Dir == "" || cfg.MaxBytes < 0 {
		return nil, fmt.Errorf("record: Config has Dir %q and MaxBytes %d, want a folder and a size that is not negative", cfg.Dir, cfg.MaxBytes)
	}
	f := &Folder{
		dir:     cfg.Dir,
		log:     cmp.Or(cfg.Logger, slog.Default()),
		limited: gate.LimitLog(cfg.Logger, 10),
		ledger:  newLedger(cmp.Or(cfg.MaxBytes, 1e9)),
		opened:  time.Now(),
	}
	if err := f.sweep(); err != nil {
		return nil, fmt.Errorf("record: %w", err)
	}
	probe, err := os.CreateTemp(f.dir, ".probe")
	if err == nil {
		err = errors.Join(probe.Close(), os.Remove(probe.Name()))
	}
	if err != nil {
		return nil, fmt.Errorf("record: the folder cannot be written to: %w", err)
	}
	f.life, f.end = context.WithCancel(context.Background())
	f.start(f.sweepUntilClosed)
	return f, nil
}

// Stats returns the folder's counters.
func (f *Folder) Stats() Stats {
	return Stats{Recorded: f.recorded.Load(), Failures: f.failures.Load(), Bytes: f.ledger.bytes()}
}

// Close stops new recordings, and waits up to 3 s for the last ones to be written. Call it after the rooms
// have closed. The next server to use the folder finishes any replay that is left incomplete.
func (f *Folder) Close() {
	f.mu.Lock()
	f.end()
	f.mu.Unlock()

	written := make(chan struct{})
	go func() {
		f.working.Wait()
		close(written)
	}()
	select {
	case <-written:
	case <-time.After(closeTime):
		f.log.Warn("a recording was not written in time, so its replay will be cut short")
	}
}

// start runs work on a goroutine that Close waits for, unless the folder is closed.
func (f *Folder) start(work func()) (started bool) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.life.Err() != nil {
		return false
	}
	f.working.Go(work)
	return true
}

// sleep waits for d, or until the folder is closed, and reports whether it is still open.
func (f *Folder) sleep(d time.Duration) bool {
	select {
	case <-time.After(d):
		return true
	case <-f.life.Done():
		return false
	}
}

// fail counts a failure to record, and logs it.
func (f *Folder) fail(msg string, args ...any) {
	f.failures.Add(1)
	f.limited.Error(msg, args...)
}
