package host

import (
	"fmt"
	"net"
	"net/http"
	"testing"

	"github.com/matryer/is"
)

type conn struct {
	net.Conn
	from   string
	closed bool
}

func (c *conn) RemoteAddr() net.Addr { return &net.TCPAddr{IP: net.ParseIP(c.from), Port: 1} }
func (c *conn) Close() error         { c.closed = true; return nil }

func arrive(c *crowd, from string, then ...http.ConnState) *conn {
	arrival := &conn{from: from}
	for _, state := range append([]http.ConnState{http.StateNew}, then...) {
		c.track(arrival, state)
	}
	return arrival
}

func TestTheLargestPlaceGivesWay(t *testing.T) {
	for _, rude := range []func(int) string{
		func(int) string { return "192.0.2.1" },
		func(i int) string { return fmt.Sprintf("2001:db8:0:%x::1", i) },
	} {
		is, c := is.New(t), &crowd{least: 2, limit: func() int { return 10 }}
		honest := []*conn{arrive(c, "198.51.100.1"), arrive(c, "198.51.100.1"), arrive(c, "2001:db8:1::1")}
		player := arrive(c, rude(0), http.StateActive, http.StateHijacked)
		var flood []*conn
		for i := range 1000 {
			flood = append(flood, arrive(c, rude(i)))
		}
		for _, kept := range append(honest, player, arrive(c, "198.51.100.2")) {
			is.True(!kept.closed)
		}
		for i, conn := range flood {
			is.Equal(conn.closed, i < 1000-6)
			c.track(conn, http.StateClosed)
		}
		is.Equal(c.conns.Len(), 4)
	}
}

func TestADownloadOutlastsAnIdleConnection(t *testing.T) {
	c := &crowd{least: 2, limit: func() int { return 0 }}
	download, idle := arrive(c, "192.0.2.1", http.StateActive), arrive(c, "192.0.2.1", http.StateActive, http.StateIdle)
	newcomer := arrive(c, "192.0.2.1")
	is.New(t).True(idle.closed && !download.closed && !newcomer.closed)
}
