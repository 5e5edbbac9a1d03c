package host

import (
	"cmp"
	"net"
	"net/http"
	"sync"

	"github.com/tinyfps/tinyfps/transport/host/internal/network"
	"github.com/tinyfps/tinyfps/transport/internal/gate"
	"github.com/tinyfps/tinyfps/transport/internal/ws"
)

// These bound the connections that are not, or not yet, the hub's.
const leastCrowd, mostCrowd = 32, 10000

// newCrowd lets those connections have the descriptors that the hub is not using.
// Of what a full hub would leave, half stays free for replays, operators and the like.
func (r *running) newCrowd() *crowd {
	files := gate.FileLimit()
	reserve := max(files-cmp.Or(r.Hub.Limits.Conns, gate.DefaultConns(1)), 0) / 2
	return &crowd{least: min(max(reserve, leastCrowd), mostCrowd), limit: func() int {
		return min(files-reserve-r.hub.Stats().Conns, mostCrowd)
	}}
}

// A crowd bounds a server's connections that no hub has taken over. A hub cannot see
// those, so silent ones could otherwise use up the process's files. Anyone may use what is
// spare. Once it is full, each new connection closes one of the place that has the most.
type crowd struct {
	least int        // connections that there is always room for
	limit func() int // asked past that, at each new one, for how many there may be

	mu    sync.Mutex
	conns gate.Crowd[net.Conn, net.Conn]
}

// track is [http.Server.ConnState].
func (c *crowd) track(conn net.Conn, state http.ConnState) {
	c.mu.Lock()
	defer c.mu.Unlock()
	switch state {
	case http.StateNew:
		// A place is an IPv4 address or an IPv6 /48, which is the most that one site gets.
		addr, _ := network.Parse(conn.RemoteAddr().String())
		place, _ := addr.Prefix(min(addr.BitLen(), 48)) // The length is in range.
		c.conns.Add(conn, place, conn)
		for c.conns.Len() > c.least && c.conns.Len() > c.limit() {
			ws.Innermost(c.conns.Evict()).Close() // TLS's own Close could wait for the client.
		}
	case http.StateHijacked, http.StateClosed:
		c.conns.Remove(conn)
	default: // A browser opens a connection between two requests again unnoticed.
		c.conns.SetIdle(conn, state == http.StateIdle)
	}
}
