//go:build unix

package folder

import (
	"errors"
	"os"
	"runtime"
	"syscall"

	"github.com/tinyfps/tinyfps/transport"
)

// setOpenFileLock is Linux's F_OFD_SETLK. Unlike F_SETLK's, its locks last when the process closes
// another descriptor of the same file.
const setOpenFileLock = 37

func lockByte(f *os.File, offset int64) error {
	err := setLock(f, syscall.Flock_t{Type: syscall.F_WRLCK, Start: offset, Len: 1})
	if errors.Is(err, syscall.EAGAIN) || errors.Is(err, syscall.EACCES) {
		return transport.ErrClaimed
	}
	return err
}

func unlockByte(f *os.File, offset int64) error {
	return setLock(f, syscall.Flock_t{Type: syscall.F_UNLCK, Start: offset, Len: 1})
}

func setLock(f *os.File, lock syscall.Flock_t) error {
	command := syscall.F_SETLK
	if runtime.GOOS == "linux" {
		command = setOpenFileLock
	}
	return os.NewSyscallError("fcntl", syscall.FcntlFlock(f.Fd(), command, &lock))
}
