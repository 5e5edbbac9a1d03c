//go:build unix && !aix && !solaris

package record

import (
	"errors"
	"os"
	"syscall"
)

// lock tells other hosts that a file is in use, until it is closed or the process dies.
// It fails if another has the lock.
func lock(f *os.File) error { return syscall.Flock(int(f.Fd()), syscall.LOCK_EX|syscall.LOCK_NB) }

// rename keeps the file open, and so locked.
func rename(f *os.File, path string) error { return os.Rename(f.Name(), path) }

// syncDir makes the names in a folder survive a power cut.
func syncDir(path string) error {
	dir, err := os.Open(path)
	if err != nil {
		return err
	}
	defer dir.Close()
	if err := dir.Sync(); !errors.Is(err, syscall.EINVAL) { // Some network file systems cannot.
		return err
	}
	return nil
}
