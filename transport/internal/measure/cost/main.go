//go:build linux

// Cost measures what a host spends per player over wss and over WebTransport.
//
//	cost [flags] EXAMPLE
//
// EXAMPLE is transport/webtransport/example, built. It runs pinned to CPU 0, once for
// each transport in each round, and the same Go clients play against it. Pin this
// program to another CPU.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/transport/client"
	"github.com/tinyfps/tinyfps/transport/internal/measure/child"
	"github.com/tinyfps/tinyfps/transport/webtransport"
)

var (
	rooms   = flag.Int("rooms", 4, "number of rooms")
	seats   = flag.Int("seats", 16, "players in each room")
	rounds  = flag.Int("rounds", 3, "runs of each transport, taken in turn; medians are reported")
	warmup  = flag.Duration("warmup", 2*time.Second, "play before measuring")
	measure = flag.Duration("measure", 4*time.Second, "measured play")
)

// A contender is a transport, and its figures in each round.
type contender struct {
	name string
	dial func(context.Context, string, client.Config) (*client.Client, error)

	cpuMicros, kib, frameHz []float64
}

func main() {
	log.SetFlags(0)
	flag.Parse()
	if flag.NArg() != 1 {
		log.Fatal("usage: cost [flags] EXAMPLE")
	}
	contenders := []*contender{{name: "WebSocket", dial: client.Dial}, {name: "WebTransport", dial: webtransport.Dial}}
	for range *rounds {
		for _, c := range contenders {
			if err := c.run(flag.Arg(0)); err != nil {
				log.Fatalf("%s: %v", c.name, err)
			}
		}
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprintln(table, "transport\tplayers\tCPU µs/player/s\tratio\tKiB/player\tframes/s\t")
	for _, c := range contenders {
		fmt.Fprintf(table, "%s\t%d\t%.0f\t%.2f\t%.0f\t%.1f\t\n", c.name, *rooms**seats,
			median(c.cpuMicros), median(c.cpuMicros)/median(contenders[0].cpuMicros), median(c.kib), median(c.frameHz))
	}
	table.Flush()
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }

func (c *contender) run(program string) error {
	quoted := "'" + strings.ReplaceAll(program, "'", `'\''`) + "'"
	h, err := child.StartServer(quoted+` -addr 127.0.0.1:$PORT -tls-cert "$TLS_CERT" -tls-key "$TLS_KEY"`, "wss")
	if err != nil {
		return err
	}
	defer h.Stop()
	idleKiB := h.ResidentKiB()
	players := make([]*client.Client, *rooms**seats)
	for i := range players {
		room := fmt.Sprintf("wss://127.0.0.1:%d/load%d", h.Port, i%*rooms)
		if players[i], err = c.dial(context.Background(), room, client.Config{TLS: h.TLS}); err != nil {
			return err
		}
		defer players[i].Close()
	}
	if _, err := c.play(players, *warmup); err != nil {
		return err
	}
	before := h.CPU()
	frames, err := c.play(players, *measure)
	n := float64(len(players))
	c.cpuMicros = append(c.cpuMicros, float64((h.CPU()-before).Microseconds())/n/measure.Seconds())
	c.kib = append(c.kib, (h.ResidentKiB()-idleKiB)/n)
	c.frameHz = append(c.frameHz, float64(frames)/measure.Seconds()) // Under 60, this program ran out of CPU.
	return err
}

// play has each player run and turn. Their frames are spread over each 1/60 s, as
// those of separate machines are.
func (c *contender) play(players []*client.Client, d time.Duration) (frames int, err error) {
	for start := time.Now(); time.Since(start) < d; frames++ {
		for i, p := range players {
			time.Sleep(time.Until(start.Add(time.Duration(frames*len(players)+i) * proto.TickDuration / time.Duration(len(players)))))
			p.Turn(rand.Float64()/20, 0)
			v, err := p.Update(proto.Forward)
			if err != nil {
				return frames, err
			}
			if v.Transport != c.name {
				return frames, fmt.Errorf("a player is on %q", v.Transport)
			}
		}
	}
	return frames, nil
}
