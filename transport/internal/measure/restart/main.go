//go:build linux

// Restart measures what saving rooms costs a host, and what a restart costs its players.
//
//	restart [flags] kill|deploy|full STANDALONE [its flags]
//
// It runs the standalone host with -state on loopback, and fills its rooms with players who stand
// still and come back by themselves.
//
// kill sends SIGKILL at seeded moments: every other one as a checkpoint's file is being written.
// After every fourth, it also kills the next process as that restores the rooms.
// deploy sends SIGTERM, and times the saving, the restoring and the players' return.
// full needs -dir on a small file system of its own, which it fills for a while.
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"syscall"
	"time"
)

var (
	rooms  = flag.Int("rooms", 8, "number of rooms")
	seats  = flag.Int("seats", 2, "players in each room")
	rounds = flag.Int("rounds", 3, "restarts")
	seed   = flag.Uint64("seed", 1, "chooses the moments of kill")
	port   = flag.Int("port", 8790, "`port` for players; the next is for the admin routes")
	parent = flag.String("dir", "", "`folder` in which to make the state folder (default the temporary one)")
)

func main() {
	log.SetFlags(0)
	flag.Parse()
	scenario := map[string]func(*host, *crowd) error{"kill": kill, "deploy": deploy, "full": full}[flag.Arg(0)]
	if scenario == nil || flag.NArg() < 2 {
		log.Fatal("usage: restart [flags] kill|deploy|full STANDALONE [its flags]")
	}
	if err := run(scenario); err != nil {
		log.Fatal(err)
	}
}

func run(scenario func(*host, *crowd) error) error {
	dir, err := os.MkdirTemp(*parent, "tinyfps-restart-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	h := &host{argv: flag.Args()[1:], state: dir, port: *port}
	c := gather(h.addr(), *rooms, *seats)
	// The rooms open a batch at a time, since a host may refuse to open as many as it must restore.
	const batch = 100
	for players := range slices.Chunk(c.players, batch**seats) {
		if err := h.start(); err != nil {
			return err
		}
		setAway(players, false)
		err := c.await(0)
		setAway(players, true)
		if h.stop(syscall.SIGTERM); err != nil {
			return err
		}
	}
	setAway(c.players, false)
	defer h.stop(syscall.SIGKILL)
	if err := restart(h, c); err != nil {
		return err
	}
	time.Sleep(5 * time.Second) // Every room has a checkpoint.
	return scenario(h, c)
}

// restart starts the host again, and waits until all the players are back in their own seats.
func restart(h *host, c *crowd) error {
	epoch := c.epoch.Add(1)
	if err := h.start(); err != nil {
		return err
	}
	if err := c.await(epoch); err != nil {
		return err
	}
	restored, aside := h.metric("restored_rooms_total"), h.metric("set_aside_rooms_total")
	if lost := c.lostSeats.Load(); lost > 0 || aside > 0 || int(restored) != *rooms {
		return fmt.Errorf("%d seats were lost, %v rooms restored and %v set aside", lost, restored, aside)
	}
	return nil
}

func kill(h *host, c *crowd) error {
	dice, midWrite, early := rand.New(rand.NewPCG(*seed, 0)), 0, 0
	for round := range *rounds {
		time.Sleep(time.Duration(dice.Int64N(int64(5 * time.Second))))
		before := h.drafts()
		if round%2 == 1 {
			if err := h.awaitDraft(); err != nil {
				return err
			}
		}
		h.stop(syscall.SIGKILL)
		if slices.ContainsFunc(h.drafts(), func(file string) bool { return !slices.Contains(before, file) }) {
			midWrite++
		}
		if round%4 == 0 {
			if err := h.start(); err != nil {
				return err
			}
			time.Sleep(time.Duration(dice.Int64N(int64(10 * time.Millisecond))))
			h.stop(syscall.SIGKILL)
			early++
		}
		if err := restart(h, c); err != nil {
			return fmt.Errorf("restart %d: %w", round+1, err)
		}
	}
	fmt.Printf("%d kills, of which %d left a file half written, and %d more just after a start.\nNo seat was lost. The most play that a room lost was %v.\n",
		*rounds, midWrite, early, c.mostLost())
	return nil
}

func deploy(h *host, c *crowd) error {
	for range *rounds {
		told, cpu := time.Now(), h.cpu()
		cpu = h.stop(syscall.SIGTERM) - cpu
		exited, saved := time.Since(told), h.lastWrite().Sub(told)
		refused := c.refusals.Load()
		if err := restart(h, c); err != nil {
			return err
		}
		fmt.Printf("saved in %v, exited in %v with %v of CPU; restored in %v; all were back %v after it listened, with %v of CPU and %d refusals; lost %v of play\n",
			rounded(saved), rounded(exited), rounded(cpu), h.restoreTime(), rounded(c.lastBack().Sub(h.listened)), rounded(h.cpu()), c.refusals.Load()-refused, c.mostLost())
		time.Sleep(5 * time.Second)
	}
	return nil
}

func full(h *host, c *crowd) error {
	const most = 64 << 20
	filler := filepath.Join(h.state, "filler")
	if err := os.WriteFile(filler, make([]byte, most), 0o600); !errors.Is(err, syscall.ENOSPC) {
		return errors.New("-dir must be on a file system with less than 64 MiB free")
	}
	snapshots, checkpoints := c.snapshots.Load(), h.metric("checkpoints_total")
	const length = 10 * time.Second
	time.Sleep(length)
	fmt.Printf("On a full disk each player got %.1f snapshots a second. %v checkpoints were written and %v failed, and %d lines were logged.\n",
		float64(c.snapshots.Load()-snapshots)/length.Seconds()/float64(len(c.players)),
		h.metric("checkpoints_total")-checkpoints, h.metric("store_failures_total"), h.logged("cannot save"))
	h.stop(syscall.SIGKILL)
	if err := restart(h, c); err != nil {
		return err
	}
	fmt.Printf("A restart on that disk kept every seat, and lost %v of play.\n", c.mostLost())
	if err := os.Remove(filler); err != nil {
		return err
	}
	time.Sleep(5 * time.Second)
	fmt.Printf("With space again, %v checkpoints were written in 5 s.\n", h.metric("checkpoints_total"))
	return nil
}

func rounded(d time.Duration) time.Duration { return d.Round(time.Millisecond) }
