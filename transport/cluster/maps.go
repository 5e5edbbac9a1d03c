package cluster

import (
	"context"
	"maps"
	"sync"
	"time"
)

const (
	// roomLife is how long a checkpoint is kept. It is a little longer than a hub would restore one.
	roomLife = 11 * time.Minute
	// Each node writes the maps that it needs again after mapRefresh, so they outlive all that refers to them.
	mapRefresh = 10 * time.Minute
	mapLife    = mapRefresh + roomLife + time.Minute
)

func mapKey(id string) string { return "map." + id }

// A mapStore keeps the maps of saved rooms in the archive. A map's id is its hash, so any node may write it.
type mapStore struct {
	archive *archive

	mu   sync.Mutex
	byID map[string]*mapWrite
}

// A mapWrite is this node's one write of a map.
type mapWrite struct {
	stream, began time.Time // the first as [archive.created] has it
	done          chan struct{}
	err           error // set before done is closed
}

// keep returns nil once the archive has a map, and will have it for as long as a checkpoint lasts.
func (s *mapStore) keep(ctx context.Context, id string, data []byte) error {
	stream := s.archive.created()
	s.mu.Lock()
	stale := func(_ string, m *mapWrite) bool { return !m.stream.Equal(stream) || time.Since(m.began) > mapRefresh }
	m := s.byID[id]
	mine := m == nil || stale(id, m)
	if mine {
		maps.DeleteFunc(s.byID, stale)
		m = &mapWrite{stream: stream, began: time.Now(), done: make(chan struct{})}
		s.byID[id] = m
	}
	s.mu.Unlock()

	if mine {
		if m.err = s.archive.put(ctx, mapKey(id), data, mapLife); m.err != nil {
			s.forget(id)
		}
		close(m.done)
	}
	select {
	case <-m.done:
		return m.err
	case <-ctx.Done():
		return ctx.Err()
	}
}

// forget has the next checkpoint that needs a map write it again.
func (s *mapStore) forget(id string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.byID, id)
}

func (s *mapStore) load(ctx context.Context, id string) ([]byte, error) {
	h, err := s.archive.head(ctx, mapKey(id))
	if err != nil {
		return nil, err
	}
	return s.archive.read(ctx, h)
}
