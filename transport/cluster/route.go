package cluster

import (
	"context"
	"encoding/gob"
	"errors"
	"math/rand/v2"
	"net/http"
	"slices"
	"time"

	"github.com/tinyfps/tinyfps/transport"
	"github.com/tinyfps/tinyfps/transport/internal/gate"
	"github.com/tinyfps/tinyfps/transport/internal/ws"
)

var (
	errNoTaker    = gate.Refusal{Status: http.StatusServiceUnavailable, Text: "no node can open a room: all are draining, overloaded or have too many rooms"}
	errOutOfReach = gate.Refusal{Status: http.StatusServiceUnavailable, Text: "the room is temporarily unreachable"}
)

// A router takes each connection to its room, here or on another node.
type router struct {
	forwarder
	cfg     *Config
	hub     *transport.Hub
	claims  *claims
	peers   *peers
	lease   *lease
	archive *archive
}

// servePlayer answers a request from outside the cluster.
func (rt *router) servePlayer(w http.ResponseWriter, r *http.Request) {
	a, ok := rt.hub.Admit(w, r)
	if !ok {
		return
	}
	if err := ws.CheckKey(r); err != nil { // The hub would, but only after a claim or a hop.
		rt.refuse(w, r, err)
		return
	}
	v, err := rt.visits.begin(a)
	if err != nil {
		rt.refuse(w, r, err)
		return
	}
	defer func() { // also when the user's code panics
		if !v.forwarded.Load() {
			rt.visits.end(v)
		}
	}()
	// Asked once the visit counts, so that Shutdown cannot miss it.
	if rt.leaving.Err() != nil {
		rt.refuse(w, r, gate.ErrShutDown)
		return
	}
	ctx, cancel := context.WithTimeout(r.Context(), rt.cfg.patience())
	defer cancel()
	defer context.AfterFunc(rt.leaving, cancel)()
	defer context.AfterFunc(v.stay, cancel)()

	for pause := 4 * time.Millisecond; ; pause = min(2*pause, 500*time.Millisecond) {
		err := rt.route(ctx, w, r, a, v)
		if err == nil {
			return
		}
		if _, final := errors.AsType[gate.Refusal](err); !final && sleep(ctx, pause/2+rand.N(pause/2)) {
			continue
		} else if !final && r.Context().Err() == nil && rt.leaving.Err() == nil {
			rt.gate.Log.Warn("cluster: gave up looking for a room", "err", err)
		}
		rt.refuse(w, r, err)
		return
	}
}

// route makes one attempt. With no error the request has been answered, and any
// error but a refusal is worth another.
func (rt *router) route(ctx context.Context, w http.ResponseWriter, r *http.Request, a transport.Admission, v *visit) error {
	if a.Pool != "" {
		return rt.quickPlay(ctx, w, r, a, v)
	}
	c, owner, err := rt.locate(ctx, a.Room)
	if c != nil {
		defer rt.claims.unpin(c)
		rt.visits.end(v)
		rt.hub.Serve(w, r, a)
		return nil
	}
	if errors.Is(err, errNoClaims) {
		owner, err = rt.taker(ctx)
	}
	if err != nil {
		return err
	}
	return rt.forward(ctx, w, r, a, v, owner)
}

// locate is that of the claims. Before a room opens here it also waits for the archive,
// since the hub would refuse the player sooner than an election ends.
func (rt *router) locate(ctx context.Context, name string) (*claim, peer, error) {
	c, owner, err := rt.claims.locate(ctx, name)
	if c != nil && rt.hub.Room(name) == nil {
		if err := rt.archive.await(ctx); err != nil {
			rt.claims.unpin(c)
			return nil, peer{}, err
		}
	}
	return c, owner, err
}

// quickPlay keeps a player in this node's own pool, which saves a hop, for as long
// as the node could open a room for it.
func (rt *router) quickPlay(ctx context.Context, w http.ResponseWriter, r *http.Request, a transport.Admission, v *visit) error {
	if !rt.lease.term.Load().held() {
		return errNoLease
	}
	if !rt.claims.open() {
		taker, err := rt.taker(ctx)
		if err == nil {
			return rt.forward(ctx, w, r, a, v, taker)
		}
		if rt.claims.isDraining() {
			return err
		}
		// A running room may still have a seat.
	}
	rt.visits.end(v)
	rt.hub.Serve(w, r, a)
	return nil
}

// taker picks another node to open a room.
func (rt *router) taker(ctx context.Context) (peer, error) {
	self := rt.lease.term.Load().id
	takers := func() []peer {
		return slices.DeleteFunc(rt.peers.all(), func(p peer) bool { return !p.Open || p.id == self })
	}
	open := takers()
	if len(open) == 0 {
		// One may have started since the last look.
		sleep(ctx, min(2*rt.cfg.step(), time.Second))
		if open = takers(); len(open) == 0 {
			return peer{}, errNoTaker
		}
	}
	return open[rand.N(len(open))], nil
}

// serveHop reports whether it has answered another node. It never forwards.
func (rt *router) serveHop(w http.ResponseWriter, r *http.Request, t ticket) bool {
	if t.Purpose == toList {
		_ = gob.NewEncoder(w).Encode(rt.hub.Rooms()) // Only a reader that has left can fail it.
		return true
	}
	if rt.leaving.Err() != nil {
		return false
	}
	if t.Admission.Pool != "" {
		open := rt.claims.open()
		if open {
			rt.hub.Serve(w, r, t.Admission)
		}
		return open
	}
	c, _, _ := rt.locate(r.Context(), t.Admission.Room)
	if c == nil {
		return false
	}
	defer rt.claims.unpin(c)
	rt.hub.Serve(w, r, t.Admission)
	return true
}

// refuse keeps the text of NATS's and the network's errors from the client.
func (rt *router) refuse(w http.ResponseWriter, r *http.Request, err error) {
	refusal, ok := errors.AsType[gate.Refusal](err)
	if !ok {
		refusal = errOutOfReach
	}
	rt.gate.Log.Info("refused a connection", "err", refusal)
	ws.Refuse(w, r, rt.gate, refusal)
}
