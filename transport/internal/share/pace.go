package share

import (
	"context"
	"slices"
	"sync"
	"time"
)

// paceBurst is how much unused time a pace saves up, so that a few arrivals at once
// do not wait at all.
const paceBurst = 250 * time.Millisecond

// A Pace spreads arrivals over real time, and serves groups in turn. A client queues
// with the others of its narrowest group, and once it is their first, with the firsts
// of the next wider one, and so on. So however many of one group wait, only one of
// them is ahead of a stranger. The zero value is ready, and safe for concurrent use.
type Pace struct {
	paidUntil time.Time // belongs to the first in everyone's queue

	mu     sync.Mutex
	queues map[string]*queue // by group; only those in use
}

// everyone is the group around all others.
const everyone = ""

type queue struct {
	front chan struct{} // holds a token while someone is first; senders wait in order
	users int
}

// Wait returns when it is the turn of a client of the given groups, or with ctx's
// error. gap is asked at that turn, and is the least time until the next.
func (p *Pace) Wait(ctx context.Context, groups []string, gap func() time.Duration) error {
	for _, group := range slices.Concat(groups, []string{everyone}) {
		q := p.use(group, +1)
		defer p.use(group, -1)
		select {
		case q.front <- struct{}{}:
			defer func() { <-q.front }()
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	if earliest := time.Now().Add(-paceBurst); p.paidUntil.Before(earliest) {
		p.paidUntil = earliest
	}
	if early := time.Until(p.paidUntil); early > 0 {
		select {
		case <-time.After(early):
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	p.paidUntil = p.paidUntil.Add(gap())
	return nil
}

// use counts a user of a group's queue in or out.
func (p *Pace) use(group string, n int) *queue {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.queues == nil {
		p.queues = map[string]*queue{}
	}
	q := p.queues[group]
	if q == nil {
		q = &queue{front: make(chan struct{}, 1)}
		p.queues[group] = q
	}
	if q.users += n; q.users == 0 {
		delete(p.queues, group)
	}
	return q
}
