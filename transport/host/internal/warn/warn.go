// Package warn keeps clients from flooding a host's log.
package warn

import (
	"cmp"
	"log/slog"
	"sync"
	"time"
)

// A Line is a warning that clients can cause, so it appears at most once a
// minute. The zero value is ready for use.
type Line struct {
	mu       sync.Mutex
	last     time.Time
	withheld int
}

// Log takes the arguments of [slog.Warn], and adds how many were withheld. A nil
// logger is the default one.
func (l *Line) Log(to *slog.Logger, message string, args ...any) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if time.Since(l.last) < time.Minute {
		l.withheld++
		return
	}
	if l.withheld > 0 {
		args = append(args, "withheld_before", l.withheld)
	}
	l.last, l.withheld = time.Now(), 0
	cmp.Or(to, slog.Default()).Warn(message, args...)
}
