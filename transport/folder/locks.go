package folder

import (
	"os"
	"sync"

	"github.com/tinyfps/tinyfps/transport"
)

// locks say which rooms a process has. Each is on one byte of the same empty file, so any number
// of them take one descriptor and no space, and the system ends them when the process dies.
type locks struct {
	mu   sync.Mutex
	file *os.File
	held map[key]bool // The system does not stop a file from taking its own lock again.
	// The file stays open until the last change has ended, since a stuck disk may yet carry that out.
	changes int
	closed  bool
}

func (l *locks) take(k key) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.closed {
		return os.ErrClosed
	} else if l.held[k] {
		return transport.ErrClaimed
	}
	err := lockByte(l.file, k.offset())
	if err == nil {
		l.held[k] = true
	}
	return err
}

func (l *locks) release(k key) {
	l.mu.Lock()
	defer l.mu.Unlock()
	delete(l.held, k)
	_ = unlockByte(l.file, k.offset()) // It fails only once the file is closed.
}

// change runs f, which changes a room that the caller has taken, unless the folder has been closed.
func (l *locks) change(f func() error) error {
	l.mu.Lock()
	if l.closed {
		l.mu.Unlock()
		return transport.ErrClaimed
	}
	l.changes++
	l.mu.Unlock()
	defer func() {
		l.mu.Lock()
		defer l.mu.Unlock()
		if l.changes--; l.closed && l.changes == 0 {
			l.file.Close()
		}
	}()
	return f()
}

// free reports whether no process has a room.
func (l *locks) free(k key) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return !l.held[k] && lockByte(l.file, k.offset()) == nil && unlockByte(l.file, k.offset()) == nil
}

func (l *locks) close() error {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.closed = true; l.changes > 0 {
		return nil
	}
	return l.file.Close()
}
