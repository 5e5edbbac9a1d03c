package cluster

import (
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/matryer/is"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/transport"
	"github.com/tinyfps/tinyfps/transport/cluster/internal/nodetest"
	"github.com/tinyfps/tinyfps/transport/internal/gate"
)

func admitByQuery(r *http.Request, a *transport.Admission) error {
	if user := r.FormValue("user"); user != "" {
		a.Name, a.Key = user, user
		a.Identity = room.Identity{ID: user, Data: map[string]string{"team": "red\xff"}}
	}
	return nil
}

func TestAdmissionCrossesTheHopUnderMiddlewareAndTLS(t *testing.T) {
	t.Parallel()
	is := is.New(t)
	identities := make(chan room.Identity, 2)
	a, b := pair(t, transport.Config{Admit: admitByQuery, NewRoom: func(string) (room.Config, error) {
		return room.Config{Hooks: room.Hooks{Join: func(_ *room.World, p *room.Player) error {
			identities <- p.Identity()
			return nil
		}}}, nil
	}})
	mount := func(n testNode) string {
		s := httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if r.FormValue("user") == "" { // as a hop would not have
				http.Error(w, "log in", http.StatusUnauthorized)
				return
			}
			w.Header().Set("Set-Cookie", "node="+n.cfg.Name)
			http.StripPrefix("/rooms", n).ServeHTTP(w, r)
		}))
		t.Cleanup(s.Close)
		return s.URL + "/rooms/"
	}
	nodetest.Play(t, mount(a)+"lobby?user=cy", stock)
	<-identities
	p := nodetest.Play(t, mount(b)+"lobby?user=di", stock)
	p.StillPlays(t)

	is.Equal(<-identities, room.Identity{ID: "di", Data: map[string]string{"team": "red\xff"}})
	is.Equal(p.Seen().Roster.Players[1].Name, "di")
	is.Equal(p.Header.Get("Set-Cookie"), "node=b")
	is.Equal(p.Header.Get("Sec-WebSocket-Accept"), "s3pPLMBiTxaQ9kYGzzhZRbK+xOo=")
	is.Equal(b.Stats().Forwarded, 1)
	is.Equal(b.Stats().Rooms, 0)

	is.NoErr(b.Shutdown(t.Context()))
	is.Equal(p.Closed(t), proto.Reconnect.Code)
}

func TestResumeHoldsAcrossTheHop(t *testing.T) {
	t.Parallel()
	is := is.New(t)
	a, b := pair(t, transport.Config{Admit: admitByQuery, NewRoom: func(string) (room.Config, error) {
		return room.Config{HoldSeat: nodetest.Patience}, nil
	}})
	nodetest.Play(t, a.url, stock)
	p := nodetest.Play(t, b.url+"?user=di", resumable)
	p.Conn.Close()
	nodetest.Until(t, "the seat is held", func() bool { return a.Stats().Held == 1 })

	again := resumable
	again.Token = p.Seen().Token
	is.Equal(nodetest.Play(t, b.url+"?user=thief", again).Seen().Roster.You, 2)
	p = nodetest.Play(t, b.url+"?user=di", again)
	is.Equal(p.Seen().Roster.You, 1)

	p.Leave()
	is.Equal(p.Closed(t), proto.Normal.Code)
	nodetest.Until(t, "a goodbye frees the seat", func() bool { return a.Stats().Players == 2 && b.Stats().Forwarded == 1 })
}

func TestTheOwnersAnswersReachTheClient(t *testing.T) {
	t.Parallel()
	is := is.New(t)
	long := strings.Repeat("x", 1<<20)
	a, b := pair(t, transport.Config{
		Limits: transport.Limits{UnsentBytes: 2 << 20},
		NewRoom: func(name string) (room.Config, error) {
			if name == "vetoed" {
				return room.Config{}, transport.Refusal{Status: http.StatusMisdirectedRequest, Text: "not that one"}
			}
			return room.Config{Hooks: room.Hooks{Welcome: func(_ *room.World, _ *room.Player, send func(string, any)) {
				send("state", map[string]string{"all": long})
			}}}, nil
		},
	})
	b.knows(t, a)
	is.NoErr(b.Drain(t.Context()))

	got, _ := refusal(t, b.url+"/vetoed")
	is.Equal(got, gate.Refusal{Status: http.StatusMisdirectedRequest, Text: "not that one"})
	nodetest.Until(t, "the vetoed room's claim has gone", func() bool { return a.holds(roomPrefix, 0) })

	_, err := nodetest.Dial(t, b.url, http.Header{"Sec-Websocket-Key": {"short"}})
	is.True(strings.Contains(err.Error(), "HTTP 400"))

	p := nodetest.Play(t, b.url, stock)
	nodetest.Until(t, "a long message arrives", func() bool { return strings.Contains(p.Seen().Message, long) })
	p.Send(1, make([]byte, 5<<10))
	is.Equal(p.Closed(t), proto.TooBig.Code)
}

func TestLimitsBoundWhatANodeForwards(t *testing.T) {
	t.Parallel()
	is := is.New(t)
	url := newNATS(t)
	a := start(t, Config{NATS: url})
	b := start(t, Config{NATS: url, Hub: transport.Config{Admit: admitByQuery, Limits: transport.Limits{Conns: 3, ConnsPerKey: 1}}})
	nodetest.Play(t, a.url, stock)

	first := nodetest.Play(t, b.url+"?user=cy", stock)
	got, header := refusal(t, b.url+"?user=cy")
	is.Equal(got, gate.Refusal{Status: http.StatusTooManyRequests, Text: "too many connections from this client"})
	is.Equal(header.Get("Retry-After"), "2")

	// A key's forwarded and hosted connections count together, whichever came first.
	nodetest.Play(t, b.url+"/hosted?user=di", stock)
	for _, path := range []string{"/hosted?user=cy", "?user=di"} {
		got, _ = refusal(t, b.url+path)
		is.Equal(got.Status, http.StatusTooManyRequests)
	}

	nodetest.Play(t, b.url, stock)
	got, _ = refusal(t, b.url+"?user=ed")
	is.Equal(got, gate.Refusal{Status: http.StatusServiceUnavailable, Text: "too many connections"})
	is.Equal(b.Stats().Refusals[429], uint64(3))
	is.Equal(b.Stats().Refusals[503], uint64(1))

	first.Leave()
	nodetest.Until(t, "its place is free", func() bool { return b.Stats().Forwarded == 1 })
	nodetest.Play(t, b.url+"?user=cy", stock)
}

func TestTheOwnerFeelsASlowClient(t *testing.T) {
	t.Parallel()
	is := is.New(t)
	a, b := pair(t, transport.Config{})
	b.knows(t, a)
	is.NoErr(b.Drain(t.Context()))
	p := nodetest.Play(t, b.url, stock)
	is.NoErr(p.Conn.(*net.TCPConn).SetReadBuffer(16 << 10))
	p.Deaf.Lock()
	defer p.Deaf.Unlock()

	// Left alone, the kernel's buffers on the way take megabytes. They are full
	// once the room has woken twenty times in a row and could write nothing.
	r := a.Hub().Room("default")
	for wrote := a.Stats(); a.Stats().Wakes < wrote.Wakes+20; time.Sleep(time.Millisecond) {
		for range 200 {
			r.Tick()
		}
		if now := a.Stats(); now.BytesOut != wrote.BytesOut {
			wrote = now
		}
		is.True(wrote.BytesOut < 256<<10 && p.Seen().Closed == 0)
	}
	is.True(a.Stats().SkippedSnapshots > 0)
	t.Log("bytes on the way:", a.Stats().BytesOut)
}
