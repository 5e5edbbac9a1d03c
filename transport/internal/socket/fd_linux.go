package socket

import (
	"cmp"
	"io"
	"net"
	"os"
	"syscall"
	"unsafe"

	"github.com/tinyfps/tinyfps/transport/internal/ws"
)

// A rawFD is a non-blocking socket that nothing polls. The zero value is none.
type rawFD struct {
	n      uintptr
	open   bool
	peeked int // bytes that read has returned, and the kernel still has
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
		fd = rawFD{n: n, open: errno == 0}
	})
	return fd
}

func (fd *rawFD) valid() bool { return fd.open }

// attach gives the socket back to the poller, as a file that owns it.
func (fd *rawFD) attach() io.ReadWriteCloser {
	_ = fd.dropPeeked() // The file's first Read will fail too.
	return os.NewFile(fd.n, "socket")
}

// read returns 0 and no error at the end of the stream.
//
// When a read takes the last of two or more small segments, Linux acknowledges
// them at once, in a packet of its own. The snapshot that follows would do that
// for nothing. So read only peeks, and the bytes are taken out after the next
// write, or else before the next read.
func (fd *rawFD) read(b []byte) (n int, err error) {
	if err = fd.dropPeeked(); err != nil {
		return 0, err
	}
	fd.peeked, err = fd.call(sysRecvfrom, b, syscall.MSG_PEEK)
	return fd.peeked, err
}

// write uses sendto, which skips the file system's checks and their cache misses.
func (fd *rawFD) write(b []byte) (int, error) {
	n, err := fd.call(sysSendto, b, syscall.MSG_NOSIGNAL)
	_ = fd.dropPeeked() // The next read tries again.
	return n, err
}

// sink is the buffer of calls that discard what they receive. Nothing is written to it.
var sink [2 << 10]byte

func (fd *rawFD) dropPeeked() error {
	for fd.peeked > 0 {
		n, err := fd.call(sysRecvfrom, sink[:min(fd.peeked, len(sink))], syscall.MSG_TRUNC)
		if n == 0 {
			return cmp.Or(err, io.EOF)
		}
		fd.peeked -= n
	}
	return nil
}

// call does not tell the scheduler, since it cannot block.
func (fd *rawFD) call(trap uintptr, b []byte, flags uintptr) (int, error) {
	n, _, errno := syscall.RawSyscall6(trap, fd.n, uintptr(unsafe.Pointer(unsafe.SliceData(b))), uintptr(len(b)), flags, 0, 0)
	switch errno {
	case 0:
		return int(n), nil
	case syscall.EAGAIN, syscall.EINTR:
		return 0, ws.ErrNotReady
	}
	return 0, errno
}
