//go:build unix

package main

import (
	"context"
	"flag"
	"fmt"
	"slices"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/matryer/is"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/transport/client"
	"github.com/tinyfps/tinyfps/transport/cluster/internal/nodetest"
)

var crowd = flag.Int("players", 0, "time the rolling restart under so many players, in rooms of 10")

// A regular is a Go client that runs about, and notes what a restart does to it.
type regular struct {
	client *client.Client

	mu      sync.Mutex
	roster  proto.Roster  // the first with the whole room in it
	played  time.Time     // when it last saw the game go on
	longest time.Duration // between two such times, since it has had that roster
	fault   error
}

func (r *regular) run(ctx context.Context, roomSize int) {
	frames := time.NewTicker(time.Second / 20)
	defer frames.Stop()
	for tick := 0.0; ctx.Err() == nil; <-frames.C {
		r.client.Turn(0.1, 0)
		v, err := r.client.Update(proto.Forward)
		r.mu.Lock()
		if r.roster.Players == nil && len(v.Roster.Players) == roomSize && v.Playing {
			r.roster, r.played, v.Events = v.Roster, time.Now(), nil
		}
		if r.roster.Players != nil {
			r.note(v, err, v.Tick != tick)
		}
		r.mu.Unlock()
		tick = v.Tick
	}
}

func (r *regular) note(v client.View, err error, ticked bool) {
	if err != nil {
		r.fault = err
	}
	for _, event := range v.Events {
		if now, ok := event.(proto.Roster); ok && (now.You != r.roster.You || !slices.Equal(now.Players, r.roster.Players)) {
			r.fault = fmt.Errorf("the roster was %v, and then %v", r.roster, now)
		}
	}
	if v.Playing && v.Reconnecting == nil && ticked { // A room that stands still sends no snapshot.
		r.longest, r.played = max(r.longest, time.Since(r.played)), time.Now()
	}
}

// awaitPlay waits until all have seen their games go on.
func awaitPlay(t *testing.T, regulars []*regular) {
	t.Helper()
	from := time.Now()
	for _, r := range regulars {
		nodetest.Until(t, "each player plays", func() bool {
			r.mu.Lock()
			defer r.mu.Unlock()
			is.New(t).NoErr(r.fault)
			return r.played.After(from)
		})
	}
}

func TestARollingRestartLosesNoSeat(t *testing.T) {
	t.Parallel()
	is := is.New(t)
	players, roomSize, rest := 9, 3, time.Duration(0)
	if *crowd > 0 {
		players, roomSize, rest = *crowd/10*10, 10, 5*time.Second
	}
	nats, nodes := threeNodes(t, longLease, "-drain", "1m")
	front := balance(t, nodes)
	var regulars []*regular
	for i := range players {
		c, err := client.Dial(t.Context(), fmt.Sprintf("ws://%s/room%d", front.addr, i/roomSize), client.Config{Name: fmt.Sprint("P", i)})
		is.NoErr(err)
		defer c.Close()
		r := &regular{client: c}
		regulars = append(regulars, r)
		go r.run(t.Context(), roomSize)
	}
	awaitPlay(t, regulars)
	time.Sleep(rest)

	for i, old := range nodes {
		old.signal(syscall.SIGTERM)
		is.Equal(old.exitCode(), 0)
		awaitPlay(t, regulars)
		nodes[i] = startNode(t, nats, longLease, "-drain", "1m")
		front.use(nodes)
		time.Sleep(rest)
		perNode := map[string]int{}
		for _, r := range nodes[i].rooms() {
			perNode[r.Node]++
			is.Equal([]int{r.Players, r.Held}, []int{roomSize, 0})
		}
		t.Logf("after restart %d the nodes have %d, %d and %d rooms", i+1, perNode[nodes[0].url], perNode[nodes[1].url], perNode[nodes[2].url])
	}
	awaitPlay(t, regulars)

	var waits []time.Duration
	for _, r := range regulars {
		r.mu.Lock()
		waits = append(waits, r.longest.Round(10*time.Millisecond))
		r.mu.Unlock()
	}
	slices.Sort(waits)
	t.Logf("all %d kept their seats; a player's longest pause was %v at the median, and %v at most", players, waits[players/2], waits[players-1])
	is.True(*crowd == 0 || waits[players-1] <= 2*time.Second)
}
