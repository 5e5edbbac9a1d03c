//go:build linux

package child

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"time"
)

// Processes are the started commands that count as one server.
type Processes []*exec.Cmd

// Stop kills them, and waits until they have gone.
func (ps Processes) Stop() {
	for _, cmd := range ps {
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
	}
}

// CPU is the user and system time of all their threads.
func (ps Processes) CPU() time.Duration { return time.Duration(ps.sum("task/*/schedstat", 0)) }

// ResidentKiB is the size of their resident sets.
func (ps Processes) ResidentKiB() float64 {
	return float64(ps.sum("statm", 1)) * float64(os.Getpagesize()) / 1024
}

// sum adds up one column of the files that match pattern in each process's folder.
func (ps Processes) sum(pattern string, column int) (total int64) {
	for _, cmd := range ps {
		files, _ := filepath.Glob(fmt.Sprintf("/proc/%d/%s", cmd.Process.Pid, pattern))
		for _, f := range files {
			var columns [2]int64
			b, _ := os.ReadFile(f) // A thread may have ended since the listing.
			_, _ = fmt.Sscan(string(b), &columns[0], &columns[1])
			total += columns[column]
		}
	}
	return total
}
