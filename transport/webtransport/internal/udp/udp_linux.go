package udp

import (
	"cmp"
	"net"
	"os"
	"sync"
	"syscall"
	"time"

	"golang.org/x/net/ipv4"
	"golang.org/x/sys/unix"

	"github.com/tinyfps/tinyfps/transport/internal/phase"
)

// A socket has the methods that quic-go looks for in a [net.UDPConn]. Only one goroutine
// may read it.
type socket struct {
	// The embedded connection is closed. It answers LocalAddr, and fails the calls that
	// quic-go does not make.
	*net.UDPConn
	bell bell

	mu   sync.RWMutex // keeps fd open while it is used
	fd   int          // -1 once closed
	file *os.File     // owns fd

	epoch   time.Time // of the phases in which the socket is read
	batch   batch
	drained bool // the last read took all that had arrived
}

// Listen opens a socket for a quic.Transport.
func Listen(addr string) (net.PacketConn, error) {
	conn, err := net.ListenPacket("udp", addr)
	if err != nil {
		return nil, err
	}
	defer conn.Close()
	s := &socket{UDPConn: conn.(*net.UDPConn), epoch: phase.Epoch().Add(-phase.Length / 2)}
	if s.fd, err = duplicate(s.UDPConn); err != nil {
		return nil, err
	}
	s.file = os.NewFile(uintptr(s.fd), "udp")
	if s.bell, err = newBell(); err != nil {
		s.file.Close()
		return nil, err
	}
	return s, nil
}

// duplicate returns a second descriptor in blocking mode, which os.NewFile does not poll.
func duplicate(conn *net.UDPConn) (fd int, err error) {
	raw, err := conn.SyscallConn()
	if err != nil {
		return 0, err
	}
	closed := raw.Control(func(old uintptr) {
		if err = unix.SetNonblock(int(old), false); err == nil {
			fd, err = unix.FcntlInt(old, unix.F_DUPFD_CLOEXEC, 0)
		}
	})
	return fd, cmp.Or(closed, err)
}

// use calls f with the descriptor. Unlike the file's own Control, it does not allocate.
func (s *socket) use(f func(fd int) error) error {
	s.mu.RLock()
	defer s.mu.RUnlock()
	if s.fd < 0 {
		return net.ErrClosed
	}
	return f(s.fd)
}

// ReadBatch waits for at least one packet.
func (s *socket) ReadBatch(messages []ipv4.Message, _ int) (n int, err error) {
	for {
		waited := s.drained
		if waited {
			time.Sleep(phase.Until(s.epoch))
		}
		if err := s.bell.expired(); err != nil {
			return 0, err
		}
		err = s.use(func(fd int) (err error) {
			n, err = s.batch.receive(fd, messages)
			return err
		})
		if s.drained = n < batchSize; n > 0 || err != nil {
			return n, err
		}
		if waited { // A whole phase has brought nothing, so the timer stops.
			if err := s.use(s.bell.await); err != nil {
				return 0, err
			}
			s.drained = false
		}
	}
}

// WriteMsgUDP never blocks.
func (s *socket) WriteMsgUDP(b, oob []byte, to *net.UDPAddr) (n, oobn int, err error) {
	if err := s.use(func(fd int) error { return send(fd, b, oob, to) }); err != nil {
		return 0, 0, err
	}
	return len(b), len(oob), nil
}

func (s *socket) SyscallConn() (syscall.RawConn, error) { return s.file.SyscallConn() }

func (s *socket) SetReadDeadline(t time.Time) error { return s.bell.SetReadDeadline(t) }

func (s *socket) SetReadBuffer(bytes int) error { return s.setOption(unix.SO_RCVBUF, bytes) }

func (s *socket) SetWriteBuffer(bytes int) error { return s.setOption(unix.SO_SNDBUF, bytes) }

func (s *socket) setOption(option, value int) error {
	return s.use(func(fd int) error { return unix.SetsockoptInt(fd, unix.SOL_SOCKET, option, value) })
}

func (s *socket) Close() error {
	s.bell.Close() // This ends any wait, which holds s.mu.
	s.mu.Lock()
	defer s.mu.Unlock()
	s.fd = -1
	return s.file.Close()
}
