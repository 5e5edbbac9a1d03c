// Package crowd bounds an HTTP server's connections that no hub has taken over. A hub
// cannot see those, so silent ones could otherwise use up the process's files.
package crowd

import (
	"net"
	"net/http"
	"net/netip"
	"sync"

	"github.com/tinyfps/tinyfps/transport/host/internal/network"
	"github.com/tinyfps/tinyfps/transport/internal/ws"
)

// A Crowd lets anyone use what is spare. Once it is full, each new connection closes
// one of the place that has the most.
type Crowd struct {
	least int
	limit func() int

	mu       sync.Mutex
	members  map[net.Conn]*member
	places   map[netip.Prefix]*place
	arrivals uint64
}

// A place is an IPv4 address or an IPv6 /48, which is the most that one site gets.
type place struct {
	prefix netip.Prefix
	conns  int
}

type member struct {
	*place
	state   http.ConnState
	arrival uint64
}

// New returns a crowd that always has room for least connections. Past that, it asks
// limit at each new one for how many there may be.
func New(least int, limit func() int) *Crowd {
	return &Crowd{least: least, limit: limit, members: map[net.Conn]*member{}, places: map[netip.Prefix]*place{}}
}

// Track is [http.Server.ConnState].
func (c *Crowd) Track(conn net.Conn, state http.ConnState) {
	c.mu.Lock()
	defer c.mu.Unlock()
	switch m := c.members[conn]; {
	case state == http.StateNew:
		c.add(conn)
		for len(c.members) > c.least && len(c.members) > c.limit() {
			c.evict()
		}
	case m == nil: // It was evicted.
	case state == http.StateHijacked, state == http.StateClosed:
		c.remove(conn)
	default:
		m.state = state
	}
}

func (c *Crowd) add(conn net.Conn) {
	addr, _ := network.Parse(conn.RemoteAddr().String())
	prefix, _ := addr.Prefix(min(addr.BitLen(), 48)) // The length is in range.
	if c.places[prefix] == nil {
		c.places[prefix] = &place{prefix: prefix}
	}
	c.places[prefix].conns++
	c.arrivals++
	c.members[conn] = &member{c.places[prefix], http.StateNew, c.arrivals}
}

func (c *Crowd) remove(conn net.Conn) {
	p := c.members[conn].place
	delete(c.members, conn)
	if p.conns--; p.conns == 0 {
		delete(c.places, p.prefix)
	}
}

func (c *Crowd) evict() {
	var conn net.Conn
	var first *member
	for candidate, m := range c.members {
		if first == nil || m.goesBefore(first) {
			conn, first = candidate, m
		}
	}
	c.remove(conn)
	ws.Innermost(conn).Close() // TLS's own Close could wait for the client.
}

// goesBefore prefers the larger place, then a connection between two requests, which
// a browser opens again unnoticed, and then the older.
func (m *member) goesBefore(other *member) bool {
	if m.conns != other.conns {
		return m.conns > other.conns
	}
	if idle := m.state == http.StateIdle; idle != (other.state == http.StateIdle) {
		return idle
	}
	return m.arrival < other.arrival
}
