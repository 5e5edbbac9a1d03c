package cluster

import (
	"context"
	"errors"
	"math/rand/v2"
	"net/http"
	"slices"
	"time"

	"github.com/tinyfps/tinyfps/transport"
)

var (
	errShutDown   = transport.Refusal{Status: http.StatusServiceUnavailable, Text: "the host is shutting down"}
	errNoTaker    = transport.Refusal{Status: http.StatusServiceUnavailable, Text: "no node can open a room: all are draining or have too many rooms"}
	errOutOfReach = transport.Refusal{Status: http.StatusServiceUnavailable, Text: "the room cannot be reached just now"}
	errTooMany    = transport.Refusal{Status: http.StatusServiceUnavailable, Text: "too many connections"}
	errKeyLimit   = transport.Refusal{Status: http.StatusTooManyRequests, Text: "too many connections from this client"}
)

// A visit is a connection that the hub does not count: one that waits for its
// room, or is being forwarded.
type visit struct {
	key       string
	forwarded bool // set under Node.mu; from then on its relay ends the visit
}

// ServeHTTP admits a player as the hub does, and connects it to its room on
// whichever node that is. If the room's node has died, the request waits for
// that node's lease to run out.
func (n *Node) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	a, ok := n.hub.Admit(w, r)
	if !ok {
		return
	}
	v, err := n.beginVisit(a.Key)
	if err != nil {
		n.refuse(w, err)
		return
	}
	defer func() { // also when the user's code panics
		if !v.forwarded {
			n.endVisit(v)
		}
	}()
	ctx, cancel := context.WithTimeout(r.Context(), n.cfg.patience())
	defer cancel()
	defer context.AfterFunc(n.leaving, cancel)()

	for pause := 4 * time.Millisecond; ; pause = min(2*pause, 500*time.Millisecond) {
		err := n.route(ctx, w, r, a, v)
		if err == nil {
			return
		}
		if _, final := errors.AsType[transport.Refusal](err); !final && sleep(ctx, pause/2+rand.N(pause/2)) {
			continue
		} else if !final && r.Context().Err() == nil && n.leaving.Err() == nil {
			n.log.warn("gave up looking for a room", "err", err)
		}
		n.refuse(w, err)
		return
	}
}

// route makes one attempt. With no error the request has been answered, and any
// error but a refusal is worth another.
func (n *Node) route(ctx context.Context, w http.ResponseWriter, r *http.Request, a transport.Admission, v *visit) error {
	c, owner, err := n.locate(ctx, a.Room)
	if c != nil {
		defer n.unpin(c)
		n.endVisit(v)
		n.hub.Serve(w, r, a)
		return nil
	}
	if errors.Is(err, errNoClaims) {
		owner, err = n.taker(ctx)
	}
	if err != nil {
		return err
	}
	return n.forward(ctx, w, r, a, v, owner)
}

// taker picks another node to open a room.
func (n *Node) taker(ctx context.Context) (peer, error) {
	self := n.term.Load().id
	takers := func() []peer {
		return slices.DeleteFunc(n.peers.all(), func(p peer) bool { return !p.Open || p.id == self })
	}
	open := takers()
	if len(open) == 0 {
		// One may have started since the last look.
		sleep(ctx, min(2*n.cfg.step(), time.Second))
		if open = takers(); len(open) == 0 {
			return peer{}, errNoTaker
		}
	}
	return open[rand.N(len(open))], nil
}

func (n *Node) beginVisit(key string) (*visit, error) {
	hosted := n.hub.Stats().Conns
	n.mu.Lock()
	defer n.mu.Unlock()
	switch limits := &n.cfg.Hub.Limits; {
	case n.leaving.Err() != nil:
		return nil, errShutDown
	case hosted+len(n.visits) >= limits.Conns:
		return nil, errTooMany
	case limits.ConnsPerKey > 0 && key != "" && n.perKey[key] >= limits.ConnsPerKey:
		return nil, errKeyLimit
	}
	v := &visit{key: key}
	n.visits[v] = struct{}{}
	n.perKey[key]++
	return v, nil
}

// endVisit may be called more than once.
func (n *Node) endVisit(v *visit) {
	n.mu.Lock()
	defer n.mu.Unlock()
	if _, ok := n.visits[v]; !ok {
		return
	}
	delete(n.visits, v)
	if n.perKey[v.key]--; n.perKey[v.key] == 0 {
		delete(n.perKey, v.key)
	}
	n.changed()
}

// refuse keeps the text of NATS's and the network's errors from the client.
func (n *Node) refuse(w http.ResponseWriter, err error) {
	refusal, ok := errors.AsType[transport.Refusal](err)
	if !ok {
		refusal = errOutOfReach
	}
	if refusal.Status == http.StatusServiceUnavailable || refusal.Status == http.StatusTooManyRequests {
		w.Header().Set("Retry-After", "2")
	}
	n.mu.Lock()
	n.refusals[refusal.Status]++
	n.mu.Unlock()
	http.Error(w, refusal.Text, refusal.Status)
}
