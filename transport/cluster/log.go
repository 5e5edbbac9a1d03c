package cluster

import (
	"context"
	"log/slog"
	"sync"
	"time"
)

// logGap is the least time between two records of one message.
const logGap = 10 * time.Second

// A logger keeps clients and outages from flooding the log. Messages are
// constants, and none of them has a room's name.
type logger struct {
	out  *slog.Logger
	mu   sync.Mutex
	last map[string]time.Time
}

func (l *logger) info(message string, args ...any) { l.log(slog.LevelInfo, message, args) }
func (l *logger) warn(message string, args ...any) { l.log(slog.LevelWarn, message, args) }

func (l *logger) log(level slog.Level, message string, args []any) {
	l.mu.Lock()
	pass := time.Since(l.last[message]) >= logGap
	if pass {
		l.last[message] = time.Now()
	}
	l.mu.Unlock()
	if pass {
		l.out.Log(context.Background(), level, "cluster: "+message, args...)
	}
}

// Write takes what the hop's [http.Server] has to say.
func (l *logger) Write(b []byte) (int, error) {
	l.warn("serving a hop failed", "err", string(b))
	return len(b), nil
}
