//go:build unix

package cluster

import (
	"syscall"

	"github.com/tinyfps/tinyfps/transport/internal/ws"
)

const errNobodyListens = syscall.ECONNREFUSED

// limitReceiveBuffer runs before a hop connects, while TCP has yet to promise
// the other end a larger window.
func limitReceiveBuffer(_, _ string, c syscall.RawConn) error {
	return c.Control(func(fd uintptr) {
		// The pong timeout still bounds the wait.
		_ = syscall.SetsockoptInt(int(fd), syscall.SOL_SOCKET, syscall.SO_RCVBUF, ws.KernelBuffer)
	})
}
