package udp

import (
	"cmp"
	"os"
	"syscall"

	"golang.org/x/sys/unix"
)

// A bell lets a goroutine wait in Go's poller for a socket that is not registered there.
// It is an epoll instance, which holds the socket only during the wait.
type bell struct {
	*os.File
	raw syscall.RawConn
}

func newBell() (bell, error) {
	fd, err := unix.EpollCreate1(unix.EPOLL_CLOEXEC)
	if err != nil {
		return bell{}, os.NewSyscallError("epoll_create1", err)
	}
	_ = unix.SetNonblock(fd, true) // If this failed, await would report it.
	file := os.NewFile(uintptr(fd), "epoll")
	raw, err := file.SyscallConn()
	return bell{file, raw}, err
}

// expired fails once the bell is closed or its deadline has passed.
func (b bell) expired() error { return b.raw.Read(func(uintptr) bool { return true }) }

// await returns when the socket is readable, or the bell has expired.
func (b bell) await(socket int) error {
	if err := b.watch(unix.EPOLL_CTL_ADD, socket); err != nil {
		return err
	}
	err := b.raw.Read(func(epoll uintptr) (done bool) {
		n, _ := unix.EpollWait(int(epoll), make([]unix.EpollEvent, 1), 0)
		return n != 0
	})
	return cmp.Or(err, b.watch(unix.EPOLL_CTL_DEL, socket))
}

func (b bell) watch(op, socket int) (err error) {
	closed := b.raw.Control(func(epoll uintptr) {
		err = unix.EpollCtl(int(epoll), op, socket, &unix.EpollEvent{Events: unix.EPOLLIN})
	})
	return cmp.Or(closed, os.NewSyscallError("epoll_ctl", err))
}
