//go:build linux

package main

import (
	"context"
	"fmt"
	"io"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/tinyfps/tinyfps/proto"
)

// A scenario is honest players, all at one address, and something that is done beside them.
type scenario struct {
	name                 string
	seats, players, bots int
	link                 float64 // of each honest player, in Mbit/s; 0 is no limit
	newcomers            bool    // strangers ask for rooms of their own meanwhile
	// abuse goes on until ctx ends at the latest, and says how much it did.
	abuse func(ctx context.Context, at endpoint) string
}

var scenarios = []scenario{
	{name: "churn8", seats: 16, players: 8, abuse: churn(32)},
	{name: "churn200", seats: 255, players: 200, abuse: churn(16)},
	{name: "chat", seats: 16, players: 15, link: 10, abuse: chat},
	{name: "state", seats: 255, players: 254, link: 2.5, abuse: points},
	{name: "rooms", seats: 16, players: 1, bots: 15, abuse: manyRooms},
	hoarding("hoard-rooms", hoard{from: oneAddress, perRoom: 1, most: 1200}),
	hoarding("hoard-rooms48", hoard{from: oneNetwork, perRoom: 1, most: 1200}),
	hoarding("hoard-empty", hoard{from: oneAddress, perRoom: 1, most: 1200, watch: true}),
	hoarding("hoard-conns", hoard{from: oneAddress, perRoom: 200, most: 11000}),
	hoarding("hoard-conns48", hoard{from: oneNetwork, perRoom: 200, most: 11000}),
	hoarding("hoard-seats", hoard{from: oneAddress, perRoom: 16, most: 11000}),
	{name: "school", seats: 16, players: 300, abuse: hoard{from: strangers, perRoom: 200, most: 10000}.abuse},
}

func hoarding(name string, h hoard) scenario {
	return scenario{name: name, seats: 16, players: 8, newcomers: true, abuse: h.abuse}
}

// churn has loops that connect, send a join and close without waiting.
func churn(loops int) func(context.Context, endpoint) string {
	return func(ctx context.Context, at endpoint) string {
		var joins atomic.Int64
		var looping sync.WaitGroup
		for range loops {
			looping.Go(func() {
				for ctx.Err() == nil {
					if c, err := at.join(ctx, honestRoom, 0); err == nil {
						c.Close()
						joins.Add(1)
					}
				}
			})
		}
		looping.Wait()
		return fmt.Sprint(joins.Load(), " joins")
	}
}

// chat sends the largest burst that the limits allow, of the character that JSON
// encoders like to escape.
func chat(ctx context.Context, at endpoint) string {
	return say(ctx, at, 31, 0, `{"t":"chat","text":"`+strings.Repeat("<", 4000-22)+`"}`)
}

// points has the game change its state 100 times a second.
func points(ctx context.Context, at endpoint) string {
	return say(ctx, at, 1<<30, 10*time.Millisecond, `{"t":"point"}`)
}

func say(ctx context.Context, at endpoint, times int, pause time.Duration, text string) string {
	c, err := at.join(ctx, honestRoom, 0)
	if err != nil {
		return err.Error()
	}
	defer c.Close()
	go func() { _, _ = io.Copy(io.Discard, c) }()
	time.Sleep(10 * proto.TickDuration) // to be seated
	sent := 0
	for ; sent < times && ctx.Err() == nil && c.text([]byte(text)) == nil; sent++ {
		time.Sleep(pause)
	}
	<-ctx.Done()
	return fmt.Sprint(sent, " messages")
}

// manyRooms asks for up to 990 rooms, one after another, each of which fills with bots.
func manyRooms(ctx context.Context, at endpoint) string {
	opened, refused := 0, 0
	for ; opened+refused < 990 && ctx.Err() == nil; time.Sleep(time.Millisecond) {
		c, err := at.join(ctx, fmt.Sprint("room", opened), 0)
		if err != nil {
			refused++
			continue
		}
		opened++
		context.AfterFunc(ctx, func() { c.Close() })
		go func() { _, _ = io.Copy(io.Discard, c) }()
	}
	return fmt.Sprintf("%d rooms opened, %d refused", opened, refused)
}
