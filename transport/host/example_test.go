package host_test

import (
	"context"
	"flag"
	"fmt"
	"log"
	"net/http"
	"sync/atomic"
	"time"

	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/transport"
	"github.com/tinyfps/tinyfps/transport/host"
	"github.com/tinyfps/tinyfps/transport/host/metrics"
	"github.com/tinyfps/tinyfps/transport/web"
)

// A public game's main function, with a flag and a metric of its own.
func Example() {
	seats := 8
	flag.Var(host.Between(&seats, 2, 64), "seats", "`players` in a room")
	var joins atomic.Int64
	hooks := room.Hooks{Join: func(*room.World, *room.Player) error { joins.Add(1); return nil }}
	hooks.Save, hooks.Restore = room.Keep("mygame", new(struct{})) // This game has no state to save.

	server := host.Server{
		Hub: transport.Config{
			Pools:   []string{"quick"},
			NewRoom: func(string) (room.Config, error) { return room.Config{MaxPlayers: seats, Hooks: hooks}, nil },
		},
		Page: web.Config{Title: "My game", Pool: "quick"},
		Metrics: func(m *metrics.Report) {
			m.Counter("mygame_joins_total", "Players who have joined.", float64(joins.Load()))
		},
	}
	server.Main(nil)
}

// A program with settings of its own needs no flags.
func ExampleServer_Run() {
	ctx, stop := context.WithCancel(context.Background())
	defer stop()
	server := host.Server{Addr: "127.0.0.1:0", Drain: time.Minute}
	server.Ready = func(url string) {
		defer stop()
		answer, err := http.Get(url + "readyz")
		if err != nil {
			log.Fatal(err)
		}
		defer answer.Body.Close()
		fmt.Println(answer.Status)
	}
	fmt.Println(server.Run(ctx))
	// Output:
	// 200 OK
	// <nil>
}

// Quick play needs the same pool in the hub and in the page.
func Example_quickPlay() {
	server := host.Server{
		Hub:  transport.Config{Pools: []string{"quick"}},
		Page: web.Config{Pool: "quick"},
	}
	server.Main(nil)
}
