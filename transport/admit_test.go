package transport_test

import (
	"bytes"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/matryer/is"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/transport"
)

func TestConfigErrorsNameTheField(t *testing.T) {
	for field, cfg := range map[string]transport.Config{
		"Origins":      {Origins: []string{"example.com"}},
		"MessageBytes": {Limits: transport.Limits{MessageBytes: 10}},
		"Rooms":        {Limits: transport.Limits{Rooms: -1}},
		"ByteBurst":    {Limits: transport.Limits{ByteBurst: 100}},
		"PongTimeout":  {Limits: transport.Limits{PingInterval: time.Minute}},
		"ConnsPerKey":  {Limits: transport.Limits{ConnsPerKey: -1}},
	} {
		_, err := transport.NewHub(cfg)
		is.New(t).True(err != nil && strings.Contains(err.Error(), field))
	}
}

func TestBadHandshakesAreNamed(t *testing.T) {
	onEachPath(t, func(g *rig) {
		if g.path == carried {
			g.t.Skip("the listener writes the handshake, so no client can spoil it")
		}
		g.start(transport.Config{})
		for _, c := range []struct {
			from, to string
			status   int
			says     string
		}{
			{"GET", "POST", 405, "GET"},
			{"HTTP/1.1", "HTTP/1.0", 505, "HTTP/1.1"},
			{"Upgrade: websocket", "X: y", 426, "proxy"},
			{"Connection: Upgrade", "X: y", 426, "proxy"},
			{"Version: 13", "Version: 8", 426, "13"},
			{"Sec-WebSocket-Key", "X", 400, "Key"},
			{"dGlueWZwcyB0ZXN0IGtleQ==", "c2hvcnQ=", 400, "16 bytes"},
			{"dGlueWZwcyB0ZXN0IGtleQ==", "not base64, of 24 chars", 400, "16 bytes"},
			{"Connection: Upgrade", "Connection: no-upgrade", 426, "proxy"},
		} {
			_, a := g.request(bytes.Replace(handshake(g.host(), "/r"), []byte(c.from), []byte(c.to), 1))
			g.Equal(a.status, c.status)
			g.True(strings.Contains(a.body, c.says))
		}
		g.Equal(g.hub.Stats().Refusals, map[int]uint64{400: 3, 405: 1, 426: 4, 505: 1})
		g.Equal(g.hub.Stats().Rooms, 0)

		a := g.ask("/r", "Sec-WebSocket-Protocol: chat", "Sec-WebSocket-Extensions: permessage-deflate")
		g.Equal(a.status, http.StatusSwitchingProtocols)
		g.Equal(a.header.Get("Sec-WebSocket-Protocol")+a.header.Get("Sec-WebSocket-Extensions"), "")
		g.Equal(g.ask("/r", "Connection: keep-alive", "Upgrade: h2c").status, http.StatusSwitchingProtocols) // on lines of their own
	})
}

func TestHTTP2IsRefusedNotLeftBlank(t *testing.T) {
	g := newRig(t, overTLS)
	g.start(transport.Config{})
	client := g.server.Client()
	cfg := client.Transport.(*http.Transport).TLSClientConfig.Clone()
	cfg.NextProtos = []string{"h2"}
	var only http.Protocols
	only.SetHTTP2(true)
	g.server.TLS.NextProtos[0] = "h2"
	client.Transport = &http.Transport{TLSClientConfig: cfg, Protocols: &only}
	resp, err := client.Get(g.server.URL)
	g.NoErr(err)
	defer resp.Body.Close()
	g.Equal([]int{resp.ProtoMajor, resp.StatusCode}, []int{2, http.StatusHTTPVersionNotSupported})
}

func TestOrigins(t *testing.T) {
	onEachPath(t, func(g *rig) {
		g.start(transport.Config{Origins: []string{"https://Friend.example/"}})
		for origin, status := range map[string]int{
			"http://game.example": 101, "https://GAME.example:443": 101, "https://friend.example": 101,
			"http://friend.example": 403, "http://game.example:8080": 403, "https://game.example.evil.example": 403, "null": 403,
		} {
			_, a := g.request(handshake("game.example", "/r", "Origin: "+origin))
			g.Equal(a.status, status)
		}
		g.Equal(g.ask("/r").status, 101) // no Origin
	})
	g := newRig(t, paced)
	g.start(transport.Config{Origins: []string{"*"}})
	g.Equal(g.ask("/r", "Origin: null").status, 101)
}

func TestAdmission(t *testing.T) {
	onEachPath(t, func(g *rig) {
		identities := make(chan room.Identity, 1)
		g.start(transport.Config{
			Admit: func(r *http.Request, a *transport.Admission) error {
				switch a.Room {
				case "pay":
					return fmt.Errorf("wrapped: %w", transport.Refusal{Status: 402, Text: "pay first"})
				case "pointer":
					return &transport.Refusal{Status: 429}
				case "broken":
					return errors.New("secret detail")
				case "lobby":
					*a = transport.Admission{Room: "chosen", Name: " Fixed ", Identity: room.Identity{ID: r.URL.Query().Get("id")}}
				}
				return nil
			},
			NewRoom: func(name string) (room.Config, error) {
				if name == "vetoed" {
					return room.Config{}, transport.Refusal{Status: 404, Text: "no such room"}
				}
				return room.Config{MaxPlayers: map[string]int{"misconfigured": 999}[name], Hooks: room.Hooks{
					Join: func(_ *room.World, p *room.Player) error { identities <- p.Identity(); return nil },
				}}, nil
			},
		})
		for path, want := range map[string]string{
			"/pay": "402 pay first", "/pointer": "429 Too Many Requests", "/broken": "403 refused",
			"/vetoed": "404 no such room", "/misconfigured": "500 the room is misconfigured",
		} {
			a := g.ask(path)
			g.Equal(fmt.Sprint(a.status, " ", a.body), want+"\n")
		}
		g.True(strings.Contains(g.log.String(), "secret detail") && strings.Contains(g.log.String(), "MaxPlayers"))

		c := g.join("/lobby?id=7", "Mine")
		g.Equal(c.roster().Players[0].Name, "Fixed")
		g.Equal((<-identities).ID, "7")
		g.Equal(roomNames(g), []string{"chosen"})
	})
}

func TestHangingUpDuringAuthenticationLeavesNothing(t *testing.T) {
	onEachPath(t, func(g *rig) {
		var present atomic.Int32
		entered, proceed, served := make(chan struct{}), make(chan struct{}), make(chan struct{})
		g.wrap = func(h http.Handler) http.Handler {
			return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { h.ServeHTTP(w, r); served <- struct{}{} })
		}
		cfg := withRoom(room.Config{Hooks: room.Hooks{
			Join:  func(*room.World, *room.Player) error { present.Add(1); return nil },
			Leave: func(*room.World, *room.Player, proto.Reason) { present.Add(-1) },
		}})
		cfg.Admit = func(*http.Request, *transport.Admission) error { entered <- struct{}{}; <-proceed; return nil }
		g.start(cfg)
		for i := range 10 {
			conn, err := g.connect()
			g.NoErr(err)
			request := handshake(g.host(), "/r")
			if i%2 == 0 {
				request = append(request, textFrame(proto.Join{})...)
			}
			_, err = conn.Write(request)
			g.NoErr(err)
			<-entered
			conn.Close()
			proceed <- struct{}{}
			<-served
			g.untilEmpty()
			g.Equal(present.Load(), int32(0))
		}
	})
}

type opaqueWriter struct{ http.ResponseWriter }

type unwrappingWriter struct{ http.ResponseWriter }

func (w unwrappingWriter) Unwrap() http.ResponseWriter { return w.ResponseWriter }

func TestMiddleware(t *testing.T) {
	onEachPath(t, func(g *rig) {
		returned := make(chan struct{}, 2)
		g.wrap = func(h http.Handler) http.Handler {
			return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				defer func() { returned <- struct{}{} }()
				w.Header().Set("Set-Cookie", "node=1")
				w.Header().Set("Content-Encoding", "gzip")
				if r.URL.Path == "/opaque" {
					h.ServeHTTP(opaqueWriter{w}, r)
					return
				}
				// As if the server's own timeouts were up.
				_ = http.NewResponseController(w).SetWriteDeadline(time.Unix(1, 0))
				h.ServeHTTP(unwrappingWriter{w}, r)
			})
		}
		g.start(transport.Config{})
		g.Equal(g.ask("/opaque").status, http.StatusInternalServerError)
		g.True(strings.Contains(g.log.String(), "opaqueWriter, which needs an Unwrap"))
		g.untilEmpty()

		// The join is sent right behind the handshake.
		c, a := g.request(append(handshake(g.host(), "/r"), textFrame(proto.Join{})...))
		g.Equal([]string{a.header.Get("Set-Cookie"), a.header.Get("Content-Encoding")}, []string{"node=1", ""})
		go c.listen()
		<-returned
		<-returned // The connection outlives its request.
		g.untilPlayers(1)
		g.snapshot("r", c)
	})
}

func TestAnExpiredCredentialOnlyResumes(t *testing.T) {
	t.Parallel()
	g := newRig(t, paced)
	g.start(transport.Config{Admit: func(r *http.Request, a *transport.Admission) error {
		a.Identity.ID, a.Expired = r.URL.Query().Get("id"), r.URL.Query().Get("expired")
		return nil
	}})
	ann := g.joinWith("/r?id=ann", proto.Join{Version: proto.Version})
	seat, _ := latest[proto.Seat](ann)
	for _, path := range []string{"/r?id=bob&expired=old", "/other?id=ann&expired=old"} {
		a := g.ask(path)
		g.True(a.status == http.StatusUnauthorized && a.body == "old\n")
	}
	for _, j := range []proto.Join{{}, {Watch: true, Token: seat.Token}} {
		c := g.dial("/r?id=ann&expired=old")
		c.send(textFrame(j))
		g.Equal(g.closed(c).Code, proto.Kicked.Code)
	}
	ann.Close()
	g.Equal(g.joinWith("/r?id=ann&expired=old", proto.Join{Token: seat.Token}).roster().You, 0)
}
