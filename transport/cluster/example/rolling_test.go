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

var (
	crowd  = flag.Int("players", 0, "time the rolling restart under so many players, in rooms of 10")
	direct = flag.Bool("direct", false, "balance the rolling restart's players as they dial, which saves the CPU of a proxy")
)

// A pause is the longest time between two sightings of a game going on.
type pause struct {
	mu      sync.Mutex
	seen    time.Time
	longest time.Duration
}

func (p *pause) end() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if !p.seen.IsZero() {
		p.longest = max(p.longest, time.Since(p.seen))
	}
	p.seen = time.Now()
}

func (p *pause) read() (seen time.Time, longest time.Duration) {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.seen, p.longest.Round(10 * time.Millisecond)
}

// A regular is a Go client that runs about, and notes what a restart does to it.
type regular struct {
	client *client.Client
	own    pause
	room   *pause // which any of the room's players ends

	mu     sync.Mutex
	roster proto.Roster // the first with the whole room in it
	fault  error
}

func (r *regular) run(ctx context.Context, roomSize int) {
	defer r.client.Close()
	frames := time.NewTicker(time.Second / 15)
	defer frames.Stop()
	for tick := 0.0; ctx.Err() == nil; <-frames.C {
		r.client.Turn(0.1, 0)
		v, err := r.client.Update(proto.Forward)
		r.mu.Lock()
		if r.roster.Players == nil && len(v.Roster.Players) == roomSize && v.Playing {
			r.roster, v.Events = v.Roster, nil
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
		r.own.end()
		r.room.end()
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
			seen, _ := r.own.read()
			return seen.After(from)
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
	nats := spawn(t, "nats", "alone", t.TempDir()).says("clients at") // The players would starve one in this process.
	nodes := make([]node, 3)
	for i := range nodes {
		nodes[i] = startNode(t, nats, longLease, "-drain", "1m")
	}
	front := balance(t, nodes)
	var regulars []*regular
	rooms := make([]pause, players/roomSize)
	for i := range players {
		cfg := client.Config{Name: fmt.Sprint("P", i)}
		if *direct {
			cfg.DialContext = front.dial
		}
		c, err := client.Dial(t.Context(), fmt.Sprintf("ws://%s/room%d", front.addr, i/roomSize), cfg)
		is.NoErr(err)
		r := &regular{client: c, room: &rooms[i/roomSize]}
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

	var ofPlayer, ofRoom time.Duration
	for _, r := range regulars {
		_, own := r.own.read()
		_, room := r.room.read()
		ofPlayer, ofRoom = max(ofPlayer, own), max(ofRoom, room)
	}
	t.Logf("all %d kept their seats; the longest pause was %v for a room, and %v for a player", players, ofRoom, ofPlayer)
	is.True(*crowd == 0 || ofRoom <= 2*time.Second)
}
