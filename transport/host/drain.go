package host

import (
	"context"
	"os"
	"os/signal"
	"syscall"
	"time"
)

// shutdownTime is short enough for the 10 s that "docker stop" allows, with replays to finish.
const shutdownTime = 6 * time.Second

// A Drainer is a [transport.Hub], or a Node of package transport/cluster.
type Drainer interface {
	Drain(context.Context) error
	Shutdown(context.Context) error
}

// DrainOnSignal waits for SIGINT, SIGTERM or the end of ctx. It then drains the hub until its rooms have
// closed, limit has passed or a second signal arrives. Finally it shuts the hub down, and returns an error if
// that takes more than 6 s. A hub with a store suspends the rooms that it can save, and does not wait for them
// to end.
func DrainOnSignal(ctx context.Context, hub Drainer, limit time.Duration) error {
	ctx, stop := untilSignal(ctx)
	defer stop()
	<-ctx.Done()
	drain(hub, limit)
	return shutDown(hub)
}

func untilSignal(ctx context.Context) (context.Context, context.CancelFunc) {
	return signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
}

func drain(hub Drainer, limit time.Duration) {
	ctx, stop := untilSignal(context.Background())
	defer stop()
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	_ = hub.Drain(ctx) // Shutdown closes the rooms that are left.
}

func shutDown(hub Drainer) error {
	ctx, cancel := context.WithTimeout(context.Background(), shutdownTime)
	defer cancel()
	return hub.Shutdown(ctx)
}
