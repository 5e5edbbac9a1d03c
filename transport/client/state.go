package client

import (
	"errors"
	"net/url"
	"sync"

	"github.com/tinyfps/tinyfps/interp"
	"github.com/tinyfps/tinyfps/interp/predict"
	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/proto"
)

var (
	// ErrFull reports that the room has no free seat, or no room for another spectator.
	ErrFull = errors.New("client: the room is full")
	// ErrOffline reports that a message was not sent, because the client is reconnecting or its connection has
	// stalled.
	ErrOffline = errors.New("client: not connected to the server")

	errWatching = errors.New("client: a spectator cannot send game messages")
)

// A state is what a client knows of its room. It outlasts connections: each one's
// session writes it, and the caller's Update reads it.
type state struct {
	url    *url.URL
	cfg    Config
	runner *physics.Runner // of cfg.Rules
	joined chan struct{}   // closed by the first roster

	mu          sync.Mutex
	socket      *socket // nil until a connection's first roster
	cause       error   // why there is no socket
	err         error   // why the client has ended
	watch       bool
	token       string
	room        proto.Room
	place       int // in the line for a seat, or 0
	delay       proto.Delay
	level       *level.Level
	loads       int // changes of level that have been announced, and have not taken effect
	roster      proto.Roster
	timeline    interp.Timeline
	entities    predict.Entities
	actors      interp.Actors
	predictor   *predict.Predictor
	rules       *physics.Runner // the runner, while the room has rules
	stick       [2]float64
	drawn       []interp.Drawn // the others of the last view
	drawnActors []interp.Actor // and its actors
	events      []proto.Text
	unread      int // bytes of events
}

func (c *state) hasJoined() bool {
	select {
	case <-c.joined:
		return true
	default:
		return false
	}
}

// request is what a connection asks the host for. The caller holds mu.
func (c *state) request() proto.Join {
	return proto.Join{Name: c.cfg.Name, Watch: c.watch, Version: proto.Version, Token: c.token}
}

// address is where the next connection goes. If quick play chose the room, it asks
// for that one again.
func (c *state) address() *url.URL {
	c.mu.Lock()
	defer c.mu.Unlock()
	u := *c.url
	if c.room.Public {
		if u.RawQuery != "" {
			u.RawQuery += "&"
		}
		u.RawQuery += "_room=" + url.QueryEscape(c.room.Name)
	}
	return &u
}
