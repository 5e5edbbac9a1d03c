package host

import (
	"context"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/tinyfps/tinyfps/transport"
)

// shutdownTime is short enough for the 10 s that "docker stop" allows, with replays to finish.
const shutdownTime = 4 * time.Second

// DrainOnSignal waits for SIGINT, SIGTERM or the end of ctx. It then drains the hub
// until its rooms have ended, limit has passed or another signal comes, and shuts it
// down. That takes at most 4 s more, and the error says that a room did not close in time.
func DrainOnSignal(ctx context.Context, hub *transport.Hub, limit time.Duration) error {
	signals := listenForSignals()
	defer signal.Stop(signals)
	select {
	case <-signals:
	case <-ctx.Done():
	}
	drain(hub, limit, signals)
	return shutDown(hub)
}

func listenForSignals() chan os.Signal {
	signals := make(chan os.Signal, 2)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	return signals
}

func drain(hub *transport.Hub, limit time.Duration, signals <-chan os.Signal) {
	ctx, cancel := context.WithTimeout(context.Background(), limit)
	defer cancel()
	go func() {
		select {
		case <-signals:
			cancel()
		case <-ctx.Done():
		}
	}()
	_ = hub.Drain(ctx) // Shutdown closes the rooms that are left.
}

func shutDown(hub *transport.Hub) error {
	ctx, cancel := context.WithTimeout(context.Background(), shutdownTime)
	defer cancel()
	return hub.Shutdown(ctx)
}
