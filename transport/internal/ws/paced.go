package ws

import "syscall"

// ErrNotReady reports that a detached connection would have had to wait. It is a
// temporary net.Error, the only kind after which crypto/tls can continue to read.
var ErrNotReady error = syscall.EAGAIN

// A Detachable is a connection that can stop blocking, so that its room's timer can
// read and write it. While it is detached, Read fails with [ErrNotReady] instead of
// waiting, and Write buffers whatever cannot be sent at once.
type Detachable interface {
	// Detach reports whether the connection has stopped blocking. A Read that is
	// waiting then fails with ErrNotReady. It is called once at most.
	Detach() bool
	// Attach makes the connection block again.
	Attach()
	// Wake starts one wake-up of the room, in which Read may make up to reads system calls.
	Wake(reads int)
	// Flush tries to send what Write has buffered. It fails with ErrNotReady if the
	// caller should write no more for now.
	Flush() error
}
