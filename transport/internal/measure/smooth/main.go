// Smooth measures how one player sees another over a bad link, on each transport.
//
//	lossy -loss 2 -- smooth [flags]
//
// It hosts a room for each transport. In each, a Go client runs in a circle and another
// draws it 60 times a second. Both reach the host by -via, which suits ../lossy.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"net"
	"net/http"
	"os"
	"sync"
	"text/tabwriter"
	"time"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/transport"
	"github.com/tinyfps/tinyfps/transport/client"
	"github.com/tinyfps/tinyfps/transport/webtransport"
)

var (
	via     = flag.String("via", "127.0.0.1", "`address` by which the clients reach this process; 10.9.0.2 inside lossy")
	idlers  = flag.Int("idlers", 0, "more `players` in each room; with any, snapshots come 30 times a second, not 60")
	warmup  = flag.Duration("warmup", 5*time.Second, "play before measuring")
	measure = flag.Duration("measure", time.Minute, "measured play")
)

type dialFunc func(context.Context, string, client.Config) (*client.Client, error)

func main() {
	log.SetFlags(0)
	flag.Parse()
	port, err := host()
	if err != nil {
		log.Fatal(err)
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprintln(table, "transport\tframes\tms behind\thitches %\tcorrections\t")
	names, dials := []string{"WebSocket", "WebTransport"}, []dialFunc{client.Dial, webtransport.Dial}
	scores := make([]score, len(names))
	var runs sync.WaitGroup
	for i, name := range names {
		runs.Go(func() {
			var err error
			if scores[i], err = run(name, dials[i], port); err != nil {
				log.Fatalf("%s: %v", name, err)
			}
		})
	}
	runs.Wait()
	for i, s := range scores {
		frames := float64(s.frames)
		fmt.Fprintf(table, "%s\t%d\t%.1f\t%.2f\t%d\t\n", names[i], s.frames, s.behind.Seconds()*1000/frames, 100*float64(s.hitches)/frames, s.corrections)
	}
	table.Flush()
}

// host serves rooms on an open floor, over both transports.
func host() (port string, err error) {
	floor, err := level.Compile(level.Map{
		Sectors: []level.Sector{{Pts: [][2]float64{{-50, -50}, {50, -50}, {50, 50}, {-50, 50}}, Ceil: 4}},
		Spawns:  []level.Spawn{{}, {X: 30}, {X: -30}},
	})
	if err != nil {
		return "", err
	}
	hub, err := transport.NewHub(transport.Config{NewRoom: func(string) (room.Config, error) { return room.Config{Level: floor}, nil }})
	if err != nil {
		return "", err
	}
	listenOn := ":0"
	if net.ParseIP(*via).IsLoopback() {
		listenOn = net.JoinHostPort(*via, "0")
	}
	tcp, err := net.Listen("tcp", listenOn)
	if err != nil {
		return "", err
	}
	udp, err := webtransport.Listen(tcp.Addr().String(), webtransport.Config{})
	if err != nil {
		return "", err
	}
	server := &http.Server{Handler: udp.Offer(hub), ReadTimeout: 10 * time.Second}
	go func() { log.Fatal(server.Serve(tcp)) }()
	_, port, err = net.SplitHostPort(tcp.Addr().String())
	return port, err
}

func run(name string, dial dialFunc, port string) (score, error) {
	var players []*client.Client
	for i := range 2 + *idlers {
		address := *via
		if i >= 2 {
			address = "127.0.0.1"
		}
		c, err := join(name, dial, "ws://"+net.JoinHostPort(address, port)+"/"+name)
		if err != nil {
			return score{}, err
		}
		defer c.Close()
		players = append(players, c)
	}
	return watch(name, players[0], players[1], *warmup, *measure)
}

// join tries again if a lost packet of the handshake has made the client fall back.
func join(name string, dial dialFunc, url string) (*client.Client, error) {
	for range 10 {
		c, err := dial(context.Background(), url, client.Config{})
		if err != nil {
			return nil, err
		}
		if v, _ := c.Update(0); v.Transport == name {
			return c, nil
		}
		log.Printf("%s: a client fell back, and is dialled again", name)
		c.Close()
	}
	return nil, errors.New("no client gets it")
}
