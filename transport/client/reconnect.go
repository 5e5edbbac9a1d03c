package client

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/proto"
)

// run makes one connection after another, until the client ends.
func (c *Client) run(ctx context.Context) {
	defer close(c.done)
	defer c.stop()
	for backOff := firstBackOff; ; backOff = min(2*backOff, lastBackOff) {
		lasted, err := c.connect(ctx)
		if lasted >= settled {
			backOff = firstBackOff
		}
		if ctx.Err() != nil {
			c.end(proto.Normal)
			return
		}
		if !c.hasJoined() || !retry(err) {
			c.end(err)
			return
		}
		c.mu.Lock()
		c.cause = err
		c.mu.Unlock()
		select {
		case <-time.After(pause(backOff, err)):
		case <-ctx.Done():
			c.end(proto.Normal)
			return
		}
	}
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

func (c *Client) end(err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.err, c.place = err, 0
}

// connect runs one connection to its end, and says how long it was open.
func (c *Client) connect(ctx context.Context) (time.Duration, error) {
	s, err := dial(ctx, c.address(), c.cfg)
	if err != nil {
		return 0, err
	}
	opened := time.Now()
	defer context.AfterFunc(ctx, func() { s.close(proto.Normal, proto.Normal) })()
	in := session{state: c.state, socket: s, level: level.Hall()}
	c.mu.Lock()
	join := c.request()
	if c.place > 0 {
		in.rejoinLine()
	}
	if join.Watch || c.place == 0 {
		s.send(opText, join.Append(nil))
	}
	c.mu.Unlock()

	err = s.read(in.receive)
	in.stopAsking()
	in.pauseLine()
	c.mu.Lock()
	c.socket, c.cause, c.loads, c.delay = nil, err, 0, proto.Delay{}
	if !retry(err) || ctx.Err() != nil {
		c.cause = nil
	}
	if c.predictor != nil {
		c.predictor.Reset()
	}
	c.mu.Unlock()
	<-s.closed
	if join.Watch && !in.admitted && in.asking == nil && errors.Is(err, errSilent) {
		err = fmt.Errorf("client: no answer to a request to watch, which a stock host ignores: %w", err)
	}
	return time.Since(opened), err
}
