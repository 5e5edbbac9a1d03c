package transport

import (
	"context"
	"log/slog"
	"maps"
	"sync"
	"sync/atomic"
	"time"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/transport/internal/gate"
)

const (
	// storeCalls is how many reads, and how many writes, a store is given at once.
	storeCalls = 32
	// storeTime is how long the hub waits for one call.
	storeTime = 5 * time.Second
	// savedLife is how long after it last ran a room may be restored.
	savedLife = 10 * time.Minute
)

// storage is a hub's store, and the state that the hub's rooms share in using it.
type storage struct {
	store Store
	log   *slog.Logger
	// faults takes one record of a kind in a minute, since a store that fails does so for every room.
	faults *slog.Logger
	// Reads have slots of their own, so that rooms still open while writes are slow.
	reads, writes slots
	// suspect is for the one room at a time that runs after a crash was counted against it.
	suspect slots

	checkpoints, failures, restored, setAsides atomic.Uint64

	mu sync.Mutex
	// undeleted says when those rooms ended whose state the store failed to delete.
	undeleted map[string]time.Time
	// levels are the maps that were loaded lately, so that restored rooms share them.
	levels map[string]func() (*level.Level, error)
}

func newStorage(store Store, log *slog.Logger) *storage {
	return &storage{
		store: store, log: log, faults: gate.LimitLog(log, 1),
		reads: make(slots, storeCalls), writes: make(slots, storeCalls), suspect: make(slots, 1),
		undeleted: map[string]time.Time{}, levels: map[string]func() (*level.Level, error){},
	}
}

// fail counts and logs a failure.
func (v *storage) fail(message string, args ...any) {
	v.failures.Add(1)
	v.faults.Error(message, args...)
}

// noteUndeleted keeps a room that has just ended from being restored.
func (v *storage) noteUndeleted(name string) {
	v.mu.Lock()
	defer v.mu.Unlock()
	v.undeleted[name] = time.Now()
}

// outdated reports whether a room that last ran at some time has expired or ended.
func (v *storage) outdated(name string, played time.Time) bool {
	v.mu.Lock()
	defer v.mu.Unlock()
	return time.Since(played) > savedLife || !played.After(v.undeleted[name])
}

// level returns the map with an id, and calls load only if no other room has.
func (v *storage) level(id string, load func() (*level.Level, error)) (*level.Level, error) {
	v.mu.Lock()
	if v.levels[id] == nil {
		v.levels[id] = sync.OnceValues(load)
	}
	once := v.levels[id]
	v.mu.Unlock()
	return once()
}

// tidy drops what is no longer needed.
func (v *storage) tidy() {
	v.mu.Lock()
	defer v.mu.Unlock()
	clear(v.levels)
	maps.DeleteFunc(v.undeleted, func(_ string, ended time.Time) bool { return time.Since(ended) > savedLife })
}

// slots bound how many do something at once.
type slots chan struct{}

func (s slots) take(ctx context.Context) error {
	select {
	case s <- struct{}{}:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (s slots) free() { <-s }

// callStore runs f once it has one of each of the slots, and waits no longer than limit for all of that. A call
// to a file system cannot be cancelled, so f may go on afterwards. It keeps its slots until it ends.
func callStore(limit time.Duration, f func(context.Context) error, needs ...slots) error {
	ctx, cancel := context.WithTimeout(context.Background(), limit)
	defer cancel()
	free := func(taken []slots) {
		for _, s := range taken {
			s.free()
		}
	}
	for i, s := range needs {
		if err := s.take(ctx); err != nil {
			free(needs[:i])
			return err
		}
	}
	result := make(chan error, 1)
	go func() {
		err := f(ctx)
		free(needs)
		result <- err
	}()
	select {
	case err := <-result:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}
