//go:build linux

package main

import (
	"io"
	"net"
	"syscall"
)

// A socket reads and writes a descriptor without Go's poller. Once that is
// non-blocking, a read may fail with EAGAIN, which crypto/tls takes as temporary.
type socket struct {
	net.Conn // nil: TLS needs only Read and Write
	fd       int
}

func (s socket) Read(b []byte) (int, error) {
	for {
		switch n, err := syscall.Read(s.fd, b); {
		case err == syscall.EINTR:
		case err != nil:
			return 0, err
		case n == 0:
			return 0, io.EOF
		default:
			return n, nil
		}
	}
}

func (s socket) Write(b []byte) (int, error) {
	n, err := syscall.Write(s.fd, b)
	if err == nil && n < len(b) {
		err = io.ErrShortWrite
	}
	return max(n, 0), err
}
