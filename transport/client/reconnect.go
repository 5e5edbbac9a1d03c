package client

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/proto"
)

// settled is the age at which a connection starts the back-off afresh.
const settled = 10 * time.Second

// run makes one connection after another, until the client ends.
func (c *Client) run(ctx context.Context) {
	defer close(c.done)
	defer c.stop()
	var b backOff
	s, err := dial(ctx, c.address(), c.cfg)
	for err == nil {
		opened := time.Now()
		if err = c.connect(ctx, s); ctx.Err() != nil || !c.hasJoined() || !retry(err) {
			break
		}
		// A rolling restart may suspend a room several times in a row, so that resets the back-off too.
		if time.Since(opened) >= settled || errors.Is(err, proto.Suspended) {
			b = backOff{}
		}
		c.mu.Lock()
		c.cause = err
		c.mu.Unlock()
		s, err = c.redial(ctx, &b, err)
	}
	if ctx.Err() != nil {
		err = proto.Normal
	}
	c.end(err)
}

func (c *Client) end(err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.err, c.place = err, 0
}

// connect runs one connection to its end.
func (c *Client) connect(ctx context.Context, s *socket) error {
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

	err := s.read(in.receive)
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
		err = fmt.Errorf("client: no answer to a request to watch, which a stock server ignores: %w", err)
	}
	return err
}
