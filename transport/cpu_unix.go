//go:build unix

package transport

import (
	"syscall"
	"time"
)

// cpuTime is the user and system time of the whole process.
func cpuTime() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // It fails only for bad arguments.
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
