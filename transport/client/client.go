// Package client plays tiny-fps from Go, for custom front ends, bots and tests.
//
// [Dial] joins a room. Then call [Client.Update] once a frame with the keys that are held, and draw the [View]
// that it returns. The client predicts its own player, interpolates the other players, and reconnects to its
// seat automatically. It also plays on a stock server.
//
// The client pings every 2 s, and reconnects after 5 s of silence. It retries at least once a second for the
// first 30 s of an outage, and honours Retry-After from a server that keeps refusing.
//
// The client runs on fake time inside testing/synctest, given a [Config.DialContext] that returns a net.Pipe.
package client

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"time"

	"github.com/tinyfps/tinyfps/interp"
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/proto"
)

// A Client is one player or spectator in one room. Its methods are safe for concurrent use, and only Close
// blocks.
type Client struct {
	*state
	stop context.CancelFunc
	done chan struct{} // closed when the last connection has gone
}

// Dial connects to the room at a ws or wss URL, joins it, and returns once the server has admitted the client.
// ctx applies only to this first connection, which is not retried. A percent-encoded user and password in the
// URL are sent as Basic authentication, unless [Config.Header] has an Authorization.
//
// The error may be [ErrFull], a [*RefusedError], or the [proto.Reason] with which the server closed the
// connection, such as [proto.WrongVersion].
func Dial(ctx context.Context, roomURL string, cfg Config) (*Client, error) {
	u, err := url.Parse(roomURL)
	if err != nil || u.Scheme != "ws" && u.Scheme != "wss" || u.Hostname() == "" {
		return nil, errors.New("client: the room's URL is invalid, want ws://host:port/room or wss://host/room")
	}
	cfg.Name, cfg.Header = proto.CleanName(cfg.Name, proto.MaxName), cfg.Header.Clone()
	var runner *physics.Runner
	if cfg.Rules != nil {
		if runner, err = cfg.Rules.Runner(); err != nil {
			return nil, fmt.Errorf("client: Config.Rules: %w", err)
		}
	}
	life, stop := context.WithCancel(context.WithoutCancel(ctx))
	c := &Client{state: &state{url: u, cfg: cfg, runner: runner, watch: cfg.Watch, joined: make(chan struct{})}, stop: stop, done: make(chan struct{})}
	go c.run(life)
	select {
	case <-c.joined:
		return c, nil
	case <-ctx.Done():
		c.Close()
		return nil, fmt.Errorf("client: joining a room on %s: %w", u.Host, context.Cause(ctx))
	case <-c.done:
		if c.hasJoined() {
			return c, nil // Update has the last messages and the reason
		}
		return nil, c.err
	}
}

// Update predicts the steps that are due with the given keys held, sends their inputs, and returns what to
// draw now. Call it once a frame, at least 10 times a second.
//
// An error means that the client has ended, and the view is then its last. The error is a [proto.Reason] if
// the server closed the connection, and [proto.Normal] after Close. If [Config.Rules] panicked, the error
// includes the stack, and the caller should call Close.
func (c *Client) Update(keys proto.Keys) (View, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	now := time.Now()
	var inputs [8]proto.Input
	var frame [16]byte
	// With no socket the predictor has no seat, and so no inputs.
	if c.loads == 0 {
		c.predictor.Stick(c.stick[0], c.stick[1])
		for _, in := range c.predictor.Advance(now, keys, inputs[:0]) {
			if in.Aim != nil { // The player answers to what it was last shown.
				self, _ := c.predictor.View()
				*in.Aim = View{Self: self, Others: c.drawn, Actors: c.drawnActors}.Aim()
			}
			c.socket.send(opBinary, in.Append(frame[:0]))
		}
	}
	v := View{
		Level:       c.level,
		Loading:     c.loads > 0,
		Roster:      proto.Roster{You: c.roster.You, Players: slices.Clone(c.roster.Players)},
		Others:      slices.DeleteFunc(c.timeline.At(now, nil), c.isNoOther),
		Room:        c.room.Name,
		Place:       c.place,
		WatchDelay:  time.Duration(c.delay.Seconds) * time.Second,
		Buffering:   c.delay.Buffering,
		Events:      c.events,
		Delay:       c.timeline.Delay(),
		Jitter:      c.timeline.Jitter(),
		Corrections: c.predictor.Corrections(),
	}
	v.Self, v.Playing = c.predictor.View()
	v.Actors = c.actors.At(c.timeline.Tick(now), nil)
	v.Live, v.Motion = c.predictor.Scene(v.Others, v.Actors), c.predictor.Motion()
	v.Tick, v.Gear, v.Emitted = c.timeline.Tick(now), c.predictor.Gear(), c.emitted(now)
	v.Entities, c.drawn = c.entities.At(c.predictor, v.Live, now, v.Tick, v.body), append(c.drawn[:0], v.Others...)
	c.drawnActors = append(c.drawnActors[:0], v.Actors...)
	if c.err == nil {
		v.Reconnecting = c.cause
	}
	if c.socket != nil {
		v.Transport = c.socket.transport
	}
	c.events, c.unread = nil, 0
	return v, cmp.Or(c.predictor.Err(), c.err)
}

// isNoOther is true of the client's own player, and of one who has left. A room
// whose last player has gone sends no snapshot to say so.
func (c *Client) isNoOther(d interp.Drawn) bool {
	return d.ID == c.roster.You || !slices.ContainsFunc(c.roster.Players, func(m proto.Member) bool { return m.ID == d.ID })
}

// Turn turns the camera by the given angles, in radians. Left and up are positive. It has no effect until
// [View.Playing] is true.
func (c *Client) Turn(yaw, pitch float64) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.predictor.Turn(yaw, pitch)
}

// Stick sets the position of an analogue stick, which lasts until the next call. Each axis is from -1 to 1.
// Unless both axes are zero, the stick replaces the direction keys, and also sets the speed.
func (c *Client) Stick(forward, right float64) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.stick = [2]float64{forward, right}
}

// Join asks for a seat for a spectator, and does nothing for a player. The answer arrives in [View.Events], as
// a roster with the seat or as [proto.Full]. After Full the client remains a spectator, and with [Config.Wait]
// it also waits in the queue.
func (c *Client) Join() error {
	return c.say(proto.Join{Name: c.cfg.Name, Version: proto.Version, NoWait: !c.cfg.Wait})
}

// Send sends the game a message of type t with the fields of v: see [proto.NewMessage]. While the client is
// reconnecting, Send drops the message and returns [ErrOffline]. It also returns an error for a spectator, and
// for a message over the server's size limit, which is 4 KiB by default.
func (c *Client) Send(t string, v any) error {
	m, err := proto.NewMessage(t, v)
	if err != nil {
		return err
	}
	c.mu.Lock()
	limit := min(cmp.Or(c.room.MessageBytes, maxSend), maxSend)
	c.mu.Unlock()
	if len(m.JSON) > limit {
		return fmt.Errorf("client: message %q is %d bytes, over the limit of %d", t, len(m.JSON), limit)
	}
	return c.say(m)
}

func (c *Client) say(m proto.Text) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if _, forGame := m.(proto.Message); forGame && c.watch && c.socket != nil {
		return errWatching
	}
	if _, forSeat := m.(proto.Join); forSeat && c.place > 0 && c.socket != nil {
		return nil // The line does its own asking.
	}
	if c.err == nil && (c.socket == nil || !c.socket.send(opText, m.Append(nil))) {
		return ErrOffline
	}
	return c.err
}

// Close sends any queued messages, gives up the seat and ends the client. It waits at most two seconds for the
// server, and may be called more than once.
func (c *Client) Close() {
	c.stop()
	<-c.done
}
