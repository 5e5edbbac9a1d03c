//go:build linux

// Cost measures what a server spends per player over wss and over WebTransport, beside
// a floor for encrypted UDP.
//
//	cost [flags] EXAMPLE
//
// EXAMPLE is transport/webtransport/example, built. It runs pinned to CPU 0, once for
// each transport in each round, and the same Go clients play against it. Pin this
// program to another CPU.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"slices"
	"syscall"
	"text/tabwriter"
	"time"

	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/transport/client"
	"github.com/tinyfps/tinyfps/transport/webtransport"
)

var (
	rooms   = flag.Int("rooms", 4, "number of rooms")
	seats   = flag.Int("seats", 16, "players in each room")
	rounds  = flag.Int("rounds", 5, "runs of each transport, taken in turn; medians are reported")
	warmup  = flag.Duration("warmup", 2*time.Second, "play before measuring")
	measure = flag.Duration("measure", 4*time.Second, "measured play")
	floor   = flag.Bool("floor", false, "be the floor's server, on $PORT")
)

// A contender is a transport, and its figures in each round.
type contender struct {
	name  string
	start func() (rig, error)

	cpuMicros, kib, snapshotHz, serverLoad, clientLoad []float64
}

func main() {
	log.SetFlags(0)
	flag.Parse()
	if *floor {
		log.Fatal(serveFloor(os.Getenv("PORT")))
	}
	if flag.NArg() != 1 {
		log.Fatal("usage: cost [flags] EXAMPLE")
	}
	contenders := []*contender{
		{name: "wss", start: func() (rig, error) { return startExample(flag.Arg(0), "WebSocket", client.Dial) }},
		{name: "WebTransport", start: func() (rig, error) { return startExample(flag.Arg(0), "WebTransport", webtransport.Dial) }},
		{name: "UDP floor", start: startFloor},
	}
	for range *rounds {
		for _, c := range contenders {
			if err := c.run(); err != nil {
				log.Fatalf("%s: %v", c.name, err)
			}
		}
	}
	report(contenders)
}

func report(contenders []*contender) {
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprintln(table, "transport\tplayers\tCPU µs/player/s\tratio\tKiB/player\tratio\tleast snapshots/s\tmost server core %\tmost client core %\t")
	for _, c := range contenders {
		fmt.Fprintf(table, "%s\t%d\t%s\t%.2f\t%s\t%.2f\t%.1f\t%.0f\t%.0f\t\n", c.name, *rooms**seats,
			spread(c.cpuMicros), median(c.cpuMicros)/median(contenders[0].cpuMicros),
			spread(c.kib), median(c.kib)/median(contenders[0].kib),
			slices.Min(c.snapshotHz), 100*slices.Max(c.serverLoad), 100*slices.Max(c.clientLoad))
	}
	table.Flush()
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }

func spread(values []float64) string {
	return fmt.Sprintf("%.0f (%.0f to %.0f)", median(values), slices.Min(values), slices.Max(values))
}

// run measures one round.
func (c *contender) run() error {
	r, err := c.start()
	if err != nil {
		return err
	}
	defer r.close()
	idleKiB, players := r.server().ResidentKiB(), *rooms**seats
	for i := range players {
		if err := r.join(i % *rooms); err != nil {
			return err
		}
	}
	if err := play(r, players, *warmup); err != nil {
		return err
	}
	start, serverBefore, ownBefore := time.Now(), r.server().CPU(), ownCPU()
	if err := play(r, players, *measure); err != nil {
		return err
	}
	seconds, server, own := time.Since(start).Seconds(), r.server().CPU()-serverBefore, ownCPU()-ownBefore
	c.cpuMicros = append(c.cpuMicros, float64(server.Microseconds())/float64(players)/seconds)
	c.kib = append(c.kib, (r.server().ResidentKiB()-idleKiB)/float64(players))
	c.serverLoad = append(c.serverLoad, server.Seconds()/seconds)
	c.clientLoad = append(c.clientLoad, own.Seconds()/seconds)
	hz, err := snapshotRate(r, players)
	c.snapshotHz = append(c.snapshotHz, hz)
	return err
}

// snapshotRate plays for one more second. It comes last, since counting costs the server memory.
func snapshotRate(r rig, players int) (float64, error) {
	first, err := r.snapshots()
	if err != nil {
		return 0, err
	}
	start := time.Now()
	if err := play(r, players, time.Second); err != nil {
		return 0, err
	}
	last, err := r.snapshots()
	return (last - first) / float64(players) / time.Since(start).Seconds(), err
}

func ownCPU() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // It fails only for a bad argument.
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// play spreads the players' frames over each 1/60 s, as those of separate machines are.
func play(r rig, players int, d time.Duration) error {
	start := time.Now()
	for n := range players * int(d/proto.TickDuration) {
		time.Sleep(time.Until(start.Add(time.Duration(n) * proto.TickDuration / time.Duration(players))))
		if err := r.step(n % players); err != nil {
			return err
		}
	}
	return nil
}
