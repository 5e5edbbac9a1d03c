package serve

import (
	"log/slog"
	"strings"
	"sync"
	"time"
)

// A Warning is a line of the log that clients can cause, so it appears at most
// once a minute. The zero value is ready for use.
type Warning struct {
	mu       sync.Mutex
	last     time.Time
	withheld int
}

// Log takes the arguments of [slog.Warn], and adds how many were withheld.
func (w *Warning) Log(message string, args ...any) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if time.Since(w.last) < time.Minute {
		w.withheld++
		return
	}
	if w.withheld > 0 {
		args = append(args, "withheld_before", w.withheld)
	}
	w.last, w.withheld = time.Now(), 0
	slog.Warn(message, args...)
}

// A serverLog takes what an [http.Server] has to say. Every scanner fails a TLS
// handshake, so those have a budget of their own, and hide nothing else.
type serverLog struct{ handshakes, others Warning }

func (l *serverLog) Write(b []byte) (int, error) {
	if text := strings.TrimSpace(string(b)); strings.HasPrefix(text, "http: TLS handshake error") {
		l.handshakes.Log("a TLS handshake failed", "err", text)
	} else {
		l.others.Log("serving HTTP failed", "err", text)
	}
	return len(b), nil
}
