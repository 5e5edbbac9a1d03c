package transport

import (
	"context"
	"net/http"
	"runtime"
	"sync"
	"time"

	"github.com/tinyfps/tinyfps/transport/internal/share"
)

// The verdict on a host's load takes a second, in which a client could open enough
// to make every room late. So rooms and connections come in no faster than would
// fill half of the spare CPU in a second.
const (
	// usable is the share of the cores that is there to be filled, and leastSpare
	// keeps a trickle going on a host that is busy and on time.
	usable, leastSpare = 0.8, 0.05

	// These costs are in cores. A room's is a guess until some have run, and then
	// what they cost, with a margin for filling up.
	connCost                       = 0.0005
	guessedRoomCost, leastRoomCost = 0.05, 0.004
	roomMargin                     = 1.5

	longestGap  = time.Second
	longestTurn = 5 * time.Second // that anyone waits for
)

var errBusy = Refusal{http.StatusServiceUnavailable, "too many clients are connecting at once"}

// A pacer spreads out the arrival of rooms and of connections. A nil one does not,
// which suits a clock of the caller's: CPU time says nothing against that.
type pacer struct {
	rooms, conns share.Pace

	mu       sync.Mutex
	used     float64 // the share of the cores that the rooms use
	roomCost float64
	measured bool // some room has run
}

func newPacer() *pacer { return &pacer{roomCost: guessedRoomCost} }

// review takes in how the host has fared.
func (p *pacer) review(w window) {
	if p == nil {
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.used = w.used()
	if w.running > 0 {
		p.measured = true
		p.roomCost = max(roomMargin*p.used/w.running, leastRoomCost)
	} else if !p.measured { // The rooms that there are cost nothing.
		p.roomCost = leastRoomCost
	}
}

// rest notes that the host has no connection left.
func (p *pacer) rest() {
	if p != nil {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.used = 0
	}
}

// gap is the time for which one arrival holds up the next. The caller holds p.mu.
func (p *pacer) gap(cost float64) time.Duration {
	spare := max(usable-p.used, leastSpare) * float64(runtime.GOMAXPROCS(0))
	return min(time.Duration(cost/(spare/2)*float64(time.Second)), longestGap)
}

func (p *pacer) awaitConn(ctx context.Context, groups []string) error {
	if p == nil {
		return nil
	}
	return p.await(ctx, &p.conns, groups, func() float64 { return connCost })
}

func (p *pacer) awaitRoom(ctx context.Context, groups []string) error {
	if p == nil {
		return nil
	}
	return p.await(ctx, &p.rooms, groups, func() float64 { return p.roomCost })
}

func (p *pacer) await(ctx context.Context, pace *share.Pace, groups []string, cost func() float64) error {
	ctx, cancel := context.WithTimeout(ctx, longestTurn)
	defer cancel()
	if pace.Wait(ctx, groups, func() time.Duration {
		p.mu.Lock()
		defer p.mu.Unlock()
		return p.gap(cost())
	}) != nil {
		return errBusy
	}
	return nil
}
