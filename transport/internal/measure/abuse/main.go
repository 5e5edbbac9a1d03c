//go:build linux

// Abuse measures what rude clients and greedy games cost the players who are seated.
//
//	abuse [-cores 1,2] [-tls false,true] [-for 4s] [scenario ...]
//
// For each case it starts a host of its own on loopback, seats honest players, and
// notes the longest wait of any of them for a snapshot: first in peace, and then
// under the abuse. On one core the host has CPU 0 and all clients CPU 1; on two
// they share both. The rude client is a process of low priority, as if it were on
// another machine, so that it takes no CPU from the honest ones.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tinyfps/tinyfps/transport/internal/measure/child"
)

var (
	cores  = flag.String("cores", "1,2", "the host's cores: 1, 2 or both")
	secure = flag.String("tls", "false,true", "whether to use TLS: false, true or both")
	length = flag.Duration("for", 4*time.Second, "how long the abuse lasts; the peace before it is half of that")
	part   = flag.String("part", "", `for the processes that it starts: "host", or the address of the host to abuse`)
)

func main() {
	log.SetFlags(0)
	flag.Parse()
	for _, s := range scenarios {
		if flag.NArg() > 0 && !slices.Contains(flag.Args(), s.name) {
			continue
		}
		switch *part {
		case "":
			compare(s)
		case "host":
			log.Fatal(host(s, *secure == "true"))
		default:
			ctx, cancel := context.WithTimeout(context.Background(), *length)
			fmt.Println(s.abuse(ctx, endpoint{address: *part, secure: *secure == "true"}))
			<-ctx.Done()
			cancel()
		}
	}
}

func compare(s scenario) {
	for n := range strings.SplitSeq(*cores, ",") {
		for tls := range strings.SplitSeq(*secure, ",") {
			result, err := measure(s, n == "1", tls)
			if err != nil {
				log.Fatalf("%s: %v", s.name, err)
			}
			fmt.Printf("%s, cores %s, TLS %s: %s\n", s.name, n, tls, result)
		}
	}
}

func measure(s scenario, oneCore bool, tls string) (result string, err error) {
	hostCPUs, clientCPUs := "0,1", "0,1"
	if oneCore {
		hostCPUs, clientCPUs = "0", "1"
	}
	if err := exec.Command("taskset", "-a", "-p", "-c", clientCPUs, strconv.Itoa(os.Getpid())).Run(); err != nil {
		return "", fmt.Errorf("abuse needs taskset and two CPUs: %w", err)
	}
	play := func(part string) []string {
		return []string{os.Args[0], "-part", part, "-tls", tls, "-for", length.String(), s.name}
	}
	server := child.Pinned(hostCPUs, play("host")...)
	address, err := child.FirstLine(server)
	if err != nil {
		return "", fmt.Errorf("the host did not start: %w", err)
	}
	defer child.Processes{server}.Stop()

	at := endpoint{address: address, secure: tls == "true"}
	seated, err := seat(at, s.players, s.seats, s.link)
	defer seated.close()
	if err != nil {
		return "", err
	}
	time.Sleep(2 * time.Second) // for the joins' rosters to cross the slowest link
	seated.longestWait()
	time.Sleep(*length / 2)
	peace := seated.longestWait()
	arrivals := make(chan string, 1)
	if s.newcomers {
		ctx, cancel := context.WithTimeout(context.Background(), *length)
		defer cancel()
		go func() { arrivals <- "; " + newcomers(ctx, at) }()
	} else {
		arrivals <- ""
	}
	done, err := child.Command("nice", append([]string{"-n", "19"}, play(address)...)...).Output()
	time.Sleep(2 * time.Second) // for the host to see the rude client's connections out
	return fmt.Sprintf("%d dropped; longest wait %d ms in peace and %d ms under %s%s", seated.dropped.Load(),
		peace.Milliseconds(), seated.longestWait().Milliseconds(), strings.TrimSpace(string(done)), <-arrivals), err
}
