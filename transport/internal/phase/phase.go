// Package phase is the schedule on which a process's rooms wake. Rooms that share a phase
// share one wake-up of the process, and spreading rooms over the phases keeps each from
// waiting behind all the others.
package phase

import (
	"time"

	"github.com/tinyfps/tinyfps/proto"
)

const (
	// Cycle is the usual time between two snapshots.
	Cycle = 2 * proto.TickDuration
	// Count is the number of phases in a cycle.
	Count = 8
	// Length is the time from one phase to the next.
	Length = Cycle / Count
)

// Epoch returns the start of the current cycle. It is aligned to the wall clock, so a
// hub and a UDP listener agree on the phases without knowing each other.
func Epoch() time.Time {
	now := time.Now()
	return now.Add(-time.Duration(now.UnixNano()) % Cycle) // Truncate would drop the monotonic reading.
}

// Until returns the time until the next phase, in cycles that started at epoch.
func Until(epoch time.Time) time.Duration { return Length - time.Since(epoch)%Cycle%Length }
