package folder

import (
	"errors"
	"os"

	"golang.org/x/sys/windows"

	"github.com/tinyfps/tinyfps/transport"
)

func lockByte(f *os.File, offset int64) error {
	const flags = windows.LOCKFILE_EXCLUSIVE_LOCK | windows.LOCKFILE_FAIL_IMMEDIATELY
	err := windows.LockFileEx(windows.Handle(f.Fd()), flags, 0, 1, 0, at(offset))
	if errors.Is(err, windows.ERROR_LOCK_VIOLATION) {
		return transport.ErrClaimed
	}
	return os.NewSyscallError("LockFileEx", err)
}

func unlockByte(f *os.File, offset int64) error {
	return windows.UnlockFileEx(windows.Handle(f.Fd()), 0, 1, 0, at(offset))
}

func at(offset int64) *windows.Overlapped {
	return &windows.Overlapped{Offset: uint32(offset), OffsetHigh: uint32(offset >> 32)}
}
