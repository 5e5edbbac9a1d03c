//go:build unix

package gate

import "syscall"

// FileLimit is how many descriptors the process may have open. Go has already
// raised it as far as it can go.
func FileLimit() int {
	var limit syscall.Rlimit
	if syscall.Getrlimit(syscall.RLIMIT_NOFILE, &limit) != nil {
		return manyFiles
	}
	return int(min(limit.Cur, manyFiles))
}

const manyFiles = 1 << 30
