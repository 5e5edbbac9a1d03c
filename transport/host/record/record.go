// Package record keeps a folder with a replay of each room, which the page may serve.
//
// Only public rooms' replays are listed. A private room's has a name that cannot be
// guessed, which its players are told. Several hosts may use one folder at once.
//
// The folder is shared out by the players' addresses, so that one visitor cannot
// fill it. The only replays that are ever deleted are those of brief visits, when
// space runs short. docs/guides/replays.md has the rules.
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

// Config says where replays go.
type Config struct {
	// Dir is the folder. It is made if need be, and again if it is removed.
	Dir string
	// MaxBytes is the most that the replays in the folder may take. Zero is 1,000 MB.
	MaxBytes int64
	// Logger hears which file has which room, and of failures. Nil is [slog.Default].
	Logger *slog.Logger
}

// Stats are a folder's counts, for a host's metrics.
type Stats struct {
	Recorded uint64 // replays finished since Open
	Failures uint64 // times since Open that a recording could not start, go on or be finished
	Bytes    int64  // the space that the folder's replays take now, with 4 KiB for each file
}

// A Folder is where a host's replays go. Its methods are safe for concurrent use.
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

// Open makes the folder ready, and finishes the replays that a crash left in it.
func Open(cfg Config) (*Folder, error) {
	if cfg.Dir == "" || cfg.MaxBytes < 0 {
		return nil, errors.New("record: Config needs a Dir, and a MaxBytes that is not negative")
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

// Stats returns the folder's counts.
func (f *Folder) Stats() Stats {
	return Stats{Recorded: f.recorded.Load(), Failures: f.failures.Load(), Bytes: f.ledger.bytes()}
}

// Close waits up to 3 s for the last recordings to be written, and starts no more.
// Call it once the rooms have closed. What it leaves unfinished is finished by the
// next host to use the folder.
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
		f.log.Warn("a recording was not written in time, and will play up to where it stops")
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
