package client_test

import (
	"bufio"
	"context"
	"crypto/sha1"
	"crypto/tls"
	"crypto/x509"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/matryer/is"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/transport/client"
)

// First bytes of whole frames.
const (
	textFrame   = 0x81
	binaryFrame = 0x82
	closeFrame  = 0x88
	pingFrame   = 0x89
	pongFrame   = 0x8a
)

// A rawHost speaks WebSocket by hand, so that it can do so badly.
type rawHost struct {
	net.Conn
	in *bufio.Reader
}

func raw(script func(h rawHost)) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		conn, buffered, _ := http.NewResponseController(w).Hijack()
		defer conn.Close()
		accept := sha1.Sum([]byte(r.Header.Get("Sec-WebSocket-Key") + "258EAFA5-E914-47DA-95CA-C5AB0DC85B11"))
		fmt.Fprintf(conn, "HTTP/1.1 101 OK\r\nConnection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Accept: %s\r\n\r\n",
			base64.StdEncoding.EncodeToString(accept[:]))
		script(rawHost{conn, buffered.Reader})
	})
}

func (h rawHost) send(first byte, payload []byte) {
	_, _ = h.Write(append(binary.BigEndian.AppendUint64([]byte{first, 127}, uint64(len(payload))), payload...))
}

func (h rawHost) control(first byte, payload string) {
	_, _ = h.Write(append([]byte{first, byte(len(payload))}, payload...))
}

// next returns the next frame that starts with first, or nil at the end.
func (h rawHost) next(first byte) []byte {
	for {
		var head [6]byte
		if _, err := io.ReadFull(h.in, head[:2]); err != nil {
			return nil
		}
		size := int(head[1] & 127)
		if size == 126 {
			_, _ = io.ReadFull(h.in, head[2:4])
			size = int(binary.BigEndian.Uint16(head[2:]))
		}
		payload := make([]byte, size)
		_, _ = io.ReadFull(h.in, head[2:])
		_, _ = io.ReadFull(h.in, payload)
		for i := range payload {
			payload[i] ^= head[2+i%4]
		}
		if head[0] == first {
			return payload
		}
	}
}

func (h rawHost) admit() (join []byte) {
	join = h.next(textFrame)
	h.send(textFrame, []byte(`{"t":"roster","you":0,"players":[{"id":0,"name":"Ann","color":"#e6194b"}]}`))
	return join
}

func TestAHostOfAnotherVersionIsNotAskedAgain(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		is := is.New(t)
		var joins atomic.Int32
		n := newNetwork(t, raw(func(h rawHost) {
			h.next(textFrame)
			joins.Add(1)
			h.control(closeFrame, string(proto.WrongVersion.Append(nil)))
			h.next(closeFrame)
		}))
		_, err := n.try(client.Config{Wait: true})
		is.True(errors.Is(err, proto.WrongVersion))
		is.Equal(err.Error(), "the server speaks another version of the protocol (4103)")
		time.Sleep(time.Minute)
		is.Equal(joins.Load(), int32(1))
	})
}

func TestHowAConnectionEnds(t *testing.T) {
	bytes := func(s string) func(rawHost) { return func(h rawHost) { _, _ = io.WriteString(h, s) } }
	for name, c := range map[string]struct {
		fault func(rawHost)
		cause string
		reply proto.Reason
		retry bool
	}{
		"length with the top bit set": {bytes("\x82\x7f\xff\xff\xff\xff\xff\xff\xff\x00"), "malformed frame", proto.Malformed, false},
		"message too big":             {bytes("\x82\x7f\x00\x00\x00\x00\x10\x00\x00\x00"), "message too big", proto.TooBig, false},
		"unknown opcode":              {bytes("\x8f\x00"), "malformed frame", proto.Malformed, false},
		"text that is not UTF-8":      {bytes("\x81\x01\xff"), "not UTF-8", proto.BadText, false},
		"bad map":                     {bytes("\x82\x02\x1f\x8b"), "bad map", proto.Normal, false},
		"kick":                        {bytes("\x88\x04\x10\x05no"), "no (4101)", proto.Kicked, false},
		"close with no code":          {bytes("\x88\x00"), "1005", proto.Reconnect, true},
		"bad gateway":                 {bytes("\x88\x02\x03\xf6"), "1014", proto.Reconnect, true},
		"silence":                     {bytes(""), "silent", proto.Reconnect, true},
		"silence inside a frame":      {bytes("\x82\x08ab"), "silent", proto.Reconnect, true},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				is := is.New(t)
				reply := make(chan []byte, 1)
				n := newNetwork(t, raw(func(h rawHost) {
					h.admit()
					c.fault(h)
					reply <- h.next(closeFrame)
				}))
				cl := n.dial(client.Config{})
				n.serve(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }))
				payload := <-reply
				is.Equal(binary.BigEndian.Uint16(payload), c.reply.Code)
				is.True(!strings.Contains(string(payload), "pipe")) // no address or error text of ours
				v, err := play(cl, 0, 2*time.Second)
				is.Equal(err == nil, c.retry)
				is.True(strings.Contains(errors.Join(err, v.Reconnecting).Error(), c.cause))
			})
		})
	}
}

func TestFragmentsPingsAndNonsense(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		is := is.New(t)
		l, pong := corridor(t, 2), make(chan []byte, 1)
		c := newNetwork(t, raw(func(h rawHost) {
			h.send(0x02, l.GzipMessage()[:10])
			h.control(pingFrame, "echo me")
			for _, b := range l.GzipMessage()[10:20] { // slowly, for longer than a silence may last
				time.Sleep(time.Second)
				h.send(0x00, []byte{b})
			}
			h.send(0x80, l.GzipMessage()[20:])
			h.send(textFrame, []byte(`{"t":"respawn","id":0,"yaw":1}`))
			h.send(binaryFrame, proto.Snapshot{Players: []proto.Player{{}}}.Append(nil))
			h.admit()
			for _, junk := range []string{"", "[]", `{"t":"_new"}`, `{"t":"roster"}`, `{"t":"join"}`} {
				h.send(textFrame, []byte(junk))
				h.send(binaryFrame, []byte(junk))
			}
			pong <- h.next(pongFrame)
			h.next(closeFrame)
		})).dial(client.Config{})
		is.Equal(string(<-pong), "echo me")
		v := mustPlay(t, c, 0, time.Second)
		is.Equal(v.Level.Message(), l.Message())
		is.True(v.Reconnecting == nil && len(v.Events) == 2)
	})
}

func TestHostThatStopsReading(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		is := is.New(t)
		near, far := net.Pipe() // holds nothing, unlike a network's links
		n := newNetwork(t, raw(func(h rawHost) {
			h.admit()
			for range 20 {
				h.control(pingFrame, "")
				time.Sleep(time.Second)
			}
		}))
		n.accept <- far
		c, err := client.Dial(t.Context(), "ws://game.test", client.Config{
			DialContext: func(context.Context, string, string) (net.Conn, error) { return near, nil },
		})
		is.NoErr(err)
		defer c.Close()
		start, queued := time.Now(), 0
		for ; c.Send("say", map[string]string{"text": strings.Repeat("a", 1000)}) == nil; queued++ {
		}
		is.True(queued < 200 && time.Since(start) == 0) // bounded, and with no wait
		is.True(mustPlay(t, c, 0, 7*time.Second).Reconnecting != nil)
	})
}

func TestCloseDoesNotWaitForADeadHost(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		n := newNetwork(t, newHub(t, room.Config{}))
		c := n.dial(client.Config{})
		n.silence()
		start := time.Now()
		c.Close()
		is.New(t).True(time.Since(start) <= 2*time.Second)
	})
}

func TestUnreadEventsAreBounded(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		is := is.New(t)
		c := newNetwork(t, raw(func(h rawHost) {
			h.admit()
			for range 17 {
				h.send(textFrame, []byte(`{"t":"news"`+strings.Repeat(" ", 128<<10)+"}"))
			}
			h.next(closeFrame)
		})).dial(client.Config{})
		time.Sleep(3 * time.Second)
		_, err := c.Update(0)
		is.True(err != nil && strings.Contains(err.Error(), "Update"))
	})
}

// A stock host sends rosters and snapshots, and nothing else.
func TestStockHost(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		is := is.New(t)
		hall, joins := level.Hall(), make(chan []byte, 1)
		me := proto.Player{Ack: 65535, Body: physics.Spawn(hall, hall.Spawns()[0])}
		start := me.Body
		n := newNetwork(t, raw(func(h rawHost) {
			joins <- h.admit()
			for tick := uint16(0); ; tick++ {
				if tick%2 == 0 {
					h.send(binaryFrame, proto.Snapshot{Tick: tick, Players: []proto.Player{me}}.Append(nil))
				}
				var in proto.Input
				if in.Decode(h.next(binaryFrame)) != nil {
					return
				}
				me.Body, me.Ack = physics.Step(hall, me.Body, in), in.Seq
			}
		}))
		c := n.dial(client.Config{Name: strings.Repeat("😀", 500)})
		is.True(len(<-joins) <= 256)
		v := mustPlay(t, c, proto.Forward, time.Second)
		is.True(v.Playing && v.Corrections == 0 && v.Self != start)

		n.serve(raw(func(h rawHost) { h.next(closeFrame) }))
		_, err := n.try(client.Config{Watch: true})
		is.True(err != nil && strings.Contains(err.Error(), "stock server"))
	})
}

func TestDialFails(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		is := is.New(t)
		n := newNetwork(t, refuse(http.StatusServiceUnavailable, ""))
		_, err := n.try(client.Config{})
		is.Equal(status(err), http.StatusServiceUnavailable)
		for _, url := range []string{"", "game.test:8787", "http://game.test/", "ws:///lobby"} {
			_, err = client.Dial(t.Context(), url, client.Config{DialContext: n.open})
			is.True(err != nil && strings.Contains(err.Error(), "ws://host"))
		}

		n.serve(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { w.Header().Set("Long", strings.Repeat("a", 1<<20)) }))
		_, err = n.try(client.Config{})
		is.True(err != nil && strings.Contains(err.Error(), "too long"))

		// The context covers the handshake, and the wait for a roster.
		for _, h := range []http.Handler{
			http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }),
			raw(func(h rawHost) { h.next(closeFrame) }),
		} {
			n.serve(h)
			start := time.Now()
			ctx, cancel := context.WithTimeout(t.Context(), time.Second)
			_, err = client.Dial(ctx, "ws://game.test/?secret", client.Config{DialContext: n.open})
			cancel()
			is.True(errors.Is(err, context.DeadlineExceeded) && time.Since(start) < 1100*time.Millisecond)
			is.True(!strings.Contains(err.Error(), "secret"))
		}
	})
}

func TestTLSOnARealSocket(t *testing.T) {
	t.Parallel()
	is := is.New(t)
	hub := newHub(t, room.Config{})
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Authorization") != "Bearer x" {
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		hub.ServeHTTP(w, r)
	}))
	server.EnableHTTP2, server.TLS = true, &tls.Config{NextProtos: []string{"h2", "http/1.1"}}
	server.Config.ErrorLog = log.New(io.Discard, "", 0)
	server.StartTLS()
	defer server.Close()
	url := "wss" + strings.TrimPrefix(server.URL, "https")

	cfg := client.Config{Name: "Ann", TLS: &tls.Config{RootCAs: x509.NewCertPool(), NextProtos: []string{"h2"}}}
	_, err := client.Dial(t.Context(), url, cfg)
	is.True(errors.As(err, new(*tls.CertificateVerificationError)))
	cfg.TLS.RootCAs.AddCert(server.Certificate())
	_, err = client.Dial(t.Context(), url, cfg)
	is.Equal(status(err), http.StatusUnauthorized)

	cfg.Header = http.Header{"Authorization": {"Bearer x"}}
	ctx, cancel := context.WithCancel(t.Context())
	c, err := client.Dial(ctx, url, cfg)
	cancel() // does not end the client
	is.NoErr(err)
	defer c.Close()
	for !mustPlay(t, c, 0, frame).Playing {
	}
	is.Equal(fmt.Sprint(cfg.TLS.ServerName, cfg.TLS.NextProtos, len(cfg.Header)), "[h2] 1") // as they were
}
