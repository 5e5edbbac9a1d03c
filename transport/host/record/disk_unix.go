//go:build unix && !aix && !solaris

package record

import (
	"os"
	"syscall"
)

// lock tells other hosts that a file is in use, until it is closed or the process dies.
// It fails if another has the lock.
func lock(f *os.File) error { return syscall.Flock(int(f.Fd()), syscall.LOCK_EX|syscall.LOCK_NB) }

// rename keeps the file open, and so locked.
func rename(f *os.File, path string) error { return os.Rename(f.Name(), path) }
