package cluster

import (
	"bytes"
	"context"
	"errors"
	"io"
	"net/http"
	"strings"
	"time"

	"github.com/tinyfps/tinyfps/transport"
	"github.com/tinyfps/tinyfps/transport/internal/gate"
	"github.com/tinyfps/tinyfps/transport/internal/ws"
)

// A forwarder connects visits to rooms on other nodes.
type forwarder struct {
	gate    *gate.Gate
	visits  *visits
	leaving context.Context // when it is done, players are told to reconnect
	life    context.Context // when it is done, they are cut off
}

// forward has the owner answer a handshake, and relays the connection if it
// accepts. Nothing else of the client's request crosses.
func (f *forwarder) forward(ctx context.Context, w http.ResponseWriter, r *http.Request, a transport.Admission, v *visit, owner peer) error {
	h, err := call(ctx, owner, ticket{Admission: a}, ws.Request(ws.Key(r)))
	if err != nil {
		if ctx.Err() == nil && owner.life.Err() == nil && !errors.Is(err, errDeclined) {
			f.gate.Log.Warn("cluster: cannot reach another node", "node", owner.Name, "addr", owner.Addr, "err", err)
		}
		return err
	}
	if h.status != http.StatusSwitchingProtocols {
		h.close()
		return gate.Refusal{Status: h.status, Text: strings.TrimSuffix(string(h.body), "\n")}
	}
	reply := ws.Reply(ws.Key(r), w.Header())
	client, early, err := ws.Hijack(w, f.gate)
	if err != nil {
		h.close()
		return err
	}
	rl := &relay{
		client:     client,
		fromClient: io.MultiReader(bytes.NewReader(early), client),
		owner:      h.conn,
		fromOwner:  h.reader,
		// Even a client with no seat is pinged, up to a quarter late.
		silence: owner.Ping*5/4 + 2*time.Second,
		stall:   f.gate.Limits.PongTimeout,
	}
	f.visits.markForwarded(v, owner.id)
	go func() {
		defer f.visits.end(v)
		defer context.AfterFunc(owner.life, rl.interrupt)()
		defer context.AfterFunc(f.leaving, rl.interrupt)()
		defer context.AfterFunc(v.stay, rl.interrupt)()
		defer context.AfterFunc(f.life, rl.cut)()
		rl.run(reply)
	}()
	return nil
}
