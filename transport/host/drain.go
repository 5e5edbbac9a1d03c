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

// DrainOnSignal waits for SIGINT, SIGTERM or the end of ctx. It then drains the hub
// until its rooms have ended, limit has passed or another signal comes, and shuts it
// down. That takes at most 6 s more, and the error says that a room did not close in time.
// A hub with a store suspends the rooms that it can save, and so does not wait for them.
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
