package client

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"time"

	"github.com/tinyfps/tinyfps/proto"
)

// This file's JavaScript twin is transport/web/client/net/connection.js.

// hangTime is the least that a dial gets before another starts beside it.
const hangTime = 900 * time.Millisecond

// An attempt is one dial.
type attempt struct {
	began  time.Time
	cancel context.CancelFunc
	socket *socket
	err    error
}

// redial dials until a socket opens, or there is an error that is final. cause ended the last
// connection.
//
// A dial that hangs holds up no other. The oldest goes on, since the link or the host may only be
// slow, and beside it there is one more, which each new try replaces.
func (c *state) redial(ctx context.Context, b *backOff, cause error) (*socket, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	ended := make(chan *attempt)
	var running []*attempt // oldest first
	next := b.after(cause)
	timer := time.NewTimer(next.length)
	defer timer.Stop()
	for {
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-timer.C:
			if n := len(running); n > 0 && time.Since(running[n-1].began) < hangTime {
				timer.Reset(hangTime - time.Since(running[n-1].began))
				continue
			}
			if len(running) > 1 {
				running[1].cancel()
				running = running[:1]
			}
			running = append(running, c.try(ctx, ended))
			b.spend(next)
			next = b.after(nil)
			timer.Reset(next.length)
		case a := <-ended:
			if a.err == nil || !retry(a.err) {
				return a.socket, a.err
			}
			c.mu.Lock()
			c.cause = a.err
			c.mu.Unlock()
			running = slices.DeleteFunc(running, func(other *attempt) bool { return other == a })
			if p := b.after(a.err); p.refused {
				next = p
				timer.Reset(next.length)
			}
		}
	}
}

// try starts an attempt, which is sent on ended unless it has been cancelled.
func (c *state) try(ctx context.Context, ended chan<- *attempt) *attempt {
	a := &attempt{began: time.Now()}
	ctx, a.cancel = context.WithCancel(ctx)
	go func() {
		defer a.cancel()
		if a.socket, a.err = dial(ctx, c.address(), c.cfg); ctx.Err() == nil {
			select {
			case ended <- a:
				return
			case <-ctx.Done():
			}
		}
		if a.socket != nil {
			a.socket.close(proto.Normal, proto.Normal)
			_ = a.socket.read(nil) // It takes no message once it is closing.
		}
	}()
	return a
}

func retry(err error) bool {
	if refused, ok := errors.AsType[*RefusedError](err); ok {
		return refused.Status == http.StatusTooManyRequests || refused.Status >= 500
	}
	if reason, ok := errors.AsType[proto.Reason](err); ok {
		return reason.Retry()
	}
	return !errors.Is(err, errUnread) && !errors.Is(err, errMap) && !errors.Is(err, ErrRules)
}
