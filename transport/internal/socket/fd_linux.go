package socket

import (
	"io"
	"net"
	"os"
	"syscall"
	"unsafe"
)

// A rawFD is a non-blocking socket that nothing polls. The zero value is none.
type rawFD struct {
	n    uintptr
	open bool
}

// duplicate gives a connection's socket a second descriptor. Closing the
// connection then takes it out of Go's poller. The result is not valid if the
// process is out of descriptors.
func duplicate(tcp *net.TCPConn) (fd rawFD) {
	raw, err := tcp.SyscallConn()
	if err != nil {
		return fd
	}
	_ = raw.Control(func(old uintptr) { // On failure fd stays invalid.
		n, _, errno := syscall.Syscall(syscall.SYS_FCNTL, old, syscall.F_DUPFD_CLOEXEC, 0)
		fd = rawFD{n, errno == 0}
	})
	return fd
}

func (fd rawFD) valid() bool { return fd.open }

// attach gives the socket back to the poller, as a file that owns it.
func (fd rawFD) attach() io.ReadWriteCloser { return os.NewFile(fd.n, "socket") }

// read returns 0 and no error at the end of the stream.
func (fd rawFD) read(b []byte) (int, error)  { return fd.call(syscall.SYS_READ, b) }
func (fd rawFD) write(b []byte) (int, error) { return fd.call(syscall.SYS_WRITE, b) }

// call does not tell the scheduler, since it cannot block.
func (fd rawFD) call(trap uintptr, b []byte) (int, error) {
	n, _, errno := syscall.RawSyscall(trap, fd.n, uintptr(unsafe.Pointer(unsafe.SliceData(b))), uintptr(len(b)))
	switch errno {
	case 0:
		return int(n), nil
	case syscall.EAGAIN, syscall.EINTR:
		return 0, errNotReady
	}
	return 0, errno
}
