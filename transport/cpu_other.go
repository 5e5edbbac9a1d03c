//go:build !unix

package transport

import "time"

// cpuTime is unknown here, so lateness alone shows an overload.
func cpuTime() time.Duration { return 0 }
