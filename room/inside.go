package room

import (
	"runtime"
	"slices"
)

// A call that a hook or a Conn makes belongs to the call that ran them, and has
// run by the time that one returns. So a test on one goroutine goes the same way
// each time, however slow its machine. Only other goroutines' calls are left to
// someone else, and Go has no way to tell the two apart but to look at the stack.

// inside runs f under a frame that calledFromInside can find.
//
//go:noinline
func inside(f func()) { f() }

// insideMark is the return address that such a frame leaves on the stack.
var insideMark = func() uintptr {
	var pc [1]uintptr
	inside(func() { runtime.Callers(2, pc[:]) })
	return pc[0]
}()

// calledFromInside reports whether this goroutine is running a room's call.
func calledFromInside() bool {
	var pcs [64]uintptr
	return slices.Contains(pcs[:runtime.Callers(2, pcs[:])], insideMark)
}
