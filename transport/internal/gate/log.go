package gate

import (
	"cmp"
	"context"
	"log/slog"
	"sync"
	"time"
)

const logWindow = time.Minute

// LimitLog keeps clients from flooding a log: the result passes on at most burst records
// of one message in a minute. It limits each message on its own, so noise of one kind
// never hides another. Messages are constants: whatever a client can influence goes in an
// attribute. A nil log is [slog.Default].
func LimitLog(log *slog.Logger, burst int) *slog.Logger {
	return slog.New(logLimiter{cmp.Or(log, slog.Default()).Handler(), &logBudgets{burst: burst, byMessage: map[string]logBudget{}}})
}

type logLimiter struct {
	slog.Handler
	*logBudgets
}

type logBudgets struct {
	burst     int
	mu        sync.Mutex
	byMessage map[string]logBudget
}

type logBudget struct {
	since           time.Time
	spent, withheld int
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
	pass := b.spent < l.burst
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
