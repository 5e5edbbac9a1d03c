package gate

import (
	"context"
	"log/slog"
	"sync"
	"time"
)

const (
	logBurst  = 10
	logWindow = time.Minute
)

// A logLimiter keeps clients from flooding the log. It limits each message on
// its own, so noise of one kind never hides another. Messages are constants:
// whatever a client can influence goes in an attribute.
type logLimiter struct {
	slog.Handler
	*logBudgets
}

type logBudgets struct {
	mu        sync.Mutex
	byMessage map[string]logBudget
}

type logBudget struct {
	since           time.Time
	spent, withheld int
}

func newLogLimiter(h slog.Handler) logLimiter {
	return logLimiter{h, &logBudgets{byMessage: map[string]logBudget{}}}
}

func (l logLimiter) Handle(ctx context.Context, r slog.Record) error {
	l.mu.Lock()
	b := l.byMessage[r.Message]
	if r.Time.Sub(b.since) >= logWindow {
		if b.withheld > 0 {
			r = r.Clone()
			r.AddAttrs(slog.Int("withheld_before", b.withheld))
		}
		b = logBudget{since: r.Time}
	}
	pass := b.spent < logBurst
	if pass {
		b.spent++
	} else {
		b.withheld++
	}
	l.byMessage[r.Message] = b
	l.mu.Unlock()
	if !pass {
		return nil
	}
	return l.Handler.Handle(ctx, r)
}

func (l logLimiter) WithAttrs(attrs []slog.Attr) slog.Handler {
	return logLimiter{l.Handler.WithAttrs(attrs), l.logBudgets}
}

func (l logLimiter) WithGroup(name string) slog.Handler {
	return logLimiter{l.Handler.WithGroup(name), l.logBudgets}
}
