package gate

import (
	"context"
	"sync"
)

// A Monitor is a mutex under which one can wait for a condition, and give up
// with a context. The zero value is ready.
type Monitor struct {
	sync.Mutex
	change chan struct{} // nil while nobody waits
}

// Wait returns when done, which runs under the lock, holds. The caller does not
// hold the lock.
func (m *Monitor) Wait(ctx context.Context, done func() bool) error {
	for {
		m.Lock()
		if done() {
			m.Unlock()
			return nil
		}
		if m.change == nil {
			m.change = make(chan struct{})
		}
		change := m.change
		m.Unlock()
		select {
		case <-change:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// Changed has those who wait look again. The caller holds the lock.
func (m *Monitor) Changed() {
	if m.change != nil {
		close(m.change)
		m.change = nil
	}
}

// Change runs f under the lock, and has those who wait look again.
func (m *Monitor) Change(f func()) {
	m.Lock()
	defer m.Unlock()
	f()
	m.Changed()
}
