//go:build !linux

package socket

import (
	"errors"
	"io"
	"net"
)

// A rawFD is never valid here, so every socket stays on the portable path.
type rawFD struct{}

func duplicate(*net.TCPConn) rawFD       { return rawFD{} }
func (rawFD) valid() bool                { return false }
func (rawFD) attach() io.ReadWriteCloser { return nil }
func (rawFD) read([]byte) (int, error)   { return 0, errors.ErrUnsupported }
func (rawFD) write([]byte) (int, error)  { return 0, errors.ErrUnsupported }
