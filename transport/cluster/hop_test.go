package cluster

import (
	"bufio"
	"io"
	"net"
	"net/http"
	"strings"
	"testing"

	"github.com/matryer/is"
	"github.com/tinyfps/tinyfps/transport"
	"github.com/tinyfps/tinyfps/transport/cluster/internal/nodetest"
)

// knock makes a hop by hand, and returns the status.
func knock(t *testing.T, n testNode, sealed func(challenge []byte) string) int {
	t.Helper()
	is := is.New(t)
	conn, err := net.Dial("tcp", n.cfg.Advertise)
	is.NoErr(err)
	t.Cleanup(func() { conn.Close() })
	challenge := make([]byte, challengeSize)
	_, err = io.ReadFull(conn, challenge)
	is.NoErr(err)
	_, err = io.WriteString(conn, "GET / HTTP/1.1\r\nHost: hop\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"+
		"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\n"+ticketHeader+": "+sealed(challenge)+"\r\n\r\n")
	is.NoErr(err)
	reply, err := http.ReadResponse(bufio.NewReader(conn), nil)
	is.NoErr(err)
	defer reply.Body.Close()
	return reply.StatusCode
}

func TestATicketCannotBeForgedOrReplayed(t *testing.T) {
	t.Parallel()
	is := is.New(t)
	a, b := pair(t, transport.Config{Admit: func(*http.Request, *transport.Admission) error {
		return transport.Refusal{Status: http.StatusUnauthorized}
	}})
	pass := ticket{Admission: transport.Admission{Room: "vip"}}
	var used string
	is.Equal(knock(t, a, func(challenge []byte) string {
		used = pass.seal(a.lease.term.Load().secret, challenge)
		return used
	}), http.StatusSwitchingProtocols)

	for range 5 {
		for _, sealed := range []func([]byte) string{
			func([]byte) string { return used },
			func([]byte) string { return "" },
			func([]byte) string { return "?!" },
			func(challenge []byte) string { return pass.seal("", challenge) },
			func(challenge []byte) string { return pass.seal(b.lease.term.Load().secret, challenge) },
			func(challenge []byte) string { return pass.seal(a.lease.term.Load().secret, challenge) + "AAAA" },
		} {
			is.Equal(knock(t, a, sealed), http.StatusMisdirectedRequest)
		}
	}
	is.True(strings.Count(a.out.String(), "declined a hop") == 10) // of thirty

	_, err := nodetest.Dial(t, a.url+"/vip", http.Header{ticketHeader: {used}})
	is.Equal(err, transport.Refusal{Status: http.StatusUnauthorized, Text: "Unauthorized"})
	is.Equal(a.Stats().Conns, 1)
}

func TestAHopIsNeverForwarded(t *testing.T) {
	t.Parallel()
	is := is.New(t)
	a, b := pair(t, transport.Config{})
	nodetest.Play(t, a.url+"/taken", stock)
	status := func(room string) int {
		return knock(t, b, func(challenge []byte) string {
			return ticket{Admission: transport.Admission{Room: room}}.seal(b.lease.term.Load().secret, challenge)
		})
	}
	is.Equal(status("taken"), http.StatusMisdirectedRequest)
	is.NoErr(b.Drain(t.Context()))
	is.Equal(status("free"), http.StatusMisdirectedRequest)
	is.Equal(a.Stats().Conns, 1)
}
