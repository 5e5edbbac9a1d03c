//go:build linux || darwin || freebsd

package main

import (
	"syscall"
	"unsafe"
)

func terminalSize() (cols, rows int) {
	var size struct{ rows, cols, _, _ uint16 }
	_, _, errno := syscall.Syscall(syscall.SYS_IOCTL, uintptr(syscall.Stdout), syscall.TIOCGWINSZ, uintptr(unsafe.Pointer(&size)))
	if errno != 0 || size.cols == 0 {
		return 80, 24
	}
	return int(size.cols), int(size.rows)
}
