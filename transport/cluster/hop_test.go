package cluster

import (
	"errors"
	"io"
	"net"
	"net/http"
	"net/netip"
	"reflect"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/matryer/is"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/transport"
	"github.com/tinyfps/tinyfps/transport/cluster/internal/nodetest"
	"github.com/tinyfps/tinyfps/transport/internal/ws"
)

// knock makes a hop to a room by hand, with what a record says.
func knock(t *testing.T, r record, name string) error {
	h, err := call(t.Context(), peer{record: r, life: t.Context()}, ticket{Admission: transport.Admission{Room: name}}, ws.Request(ws.NewKey()))
	if err == nil {
		t.Cleanup(h.close)
		is.New(t).Equal(h.status, http.StatusSwitchingProtocols)
	}
	return err
}

// A tap stands before a node's hop listener, and records all that crosses.
type tap struct {
	addr   string
	seen   nodetest.Log
	silent atomic.Bool // new connections get no answer, as across a partition
	close  func() error
}

// startTapped starts a node that advertises a tap.
func startTapped(t *testing.T, cfg Config) (testNode, *tap) {
	front, err := net.Listen("tcp", "127.0.0.1:0")
	is.New(t).NoErr(err)
	t.Cleanup(func() { front.Close() })
	tp := &tap{addr: front.Addr().String(), close: front.Close}
	cfg.Advertise = tp.addr
	n := start(t, cfg)
	pass := func(to, from net.Conn) {
		_, _ = io.Copy(io.MultiWriter(&tp.seen, to), from)
		to.Close()
	}
	go func() {
		for {
			near, err := front.Accept()
			if err != nil {
				return
			}
			if tp.silent.Load() {
				go func() { _, _ = io.Copy(io.Discard, near); near.Close() }()
			} else if far, err := net.Dial("tcp", n.cfg.HopAddr); err == nil {
				go pass(near, far)
				go pass(far, near)
			} else {
				near.Close()
			}
		}
	}()
	return n, tp
}

func TestNothingCrossesAHopInTheClear(t *testing.T) {
	t.Parallel()
	is := is.New(t)
	url := newNATS(t)
	a, tp := startTapped(t, Config{NATS: url})
	b := start(t, Config{NATS: url, Hub: transport.Config{Admit: func(_ *http.Request, a *transport.Admission) error {
		a.Identity = room.Identity{ID: "account-7"}
		return nil
	}}})
	nodetest.Play(t, a.url+"/hideout", stock)
	p := nodetest.Play(t, b.url+"/hideout", resumable)
	nodetest.Until(t, "the player has a token", func() bool { return p.Seen().Token != "" })
	p.StillPlays(t)

	seen := tp.seen.String()
	is.True(len(seen) > 1000)
	for _, private := range []string{p.Seen().Token, "account-7", "hideout", "roster", ticketHeader} {
		is.True(!strings.Contains(seen, private))
	}
	direct := start(t, Config{NATS: newNATS(t)})
	nodetest.Play(t, direct.url, stock)
	is.Equal(a.Stats().PacedConns, 2*direct.Stats().PacedConns) // TLS keeps it on the paced path.
}

func TestBothEndsOfAHopMustBeNodes(t *testing.T) {
	t.Parallel()
	is := is.New(t)
	a, b := pair(t, transport.Config{Admit: func(*http.Request, *transport.Admission) error {
		return transport.Refusal{Status: http.StatusUnauthorized}
	}})
	is.NoErr(knock(t, a.describe(), "vip"))

	impostor := a.describe()
	impostor.Addr = b.cfg.Advertise
	is.True(errors.Is(knock(t, impostor, "vip"), errWrongKey))

	for _, secret := range []string{"", b.keys.secret, a.keys.public()} {
		outsider := a.describe()
		outsider.Secret = secret
		is.True(knock(t, outsider, "vip") != nil)
	}
	header := http.Header{ticketHeader: {ticket{Admission: transport.Admission{Room: "vip"}}.text()}}
	for range 10 {
		for _, scheme := range []string{"http://", "https://"} { // in the clear, and with no certificate
			_, err := nodetest.Dial(t, scheme+a.cfg.Advertise, header)
			is.True(err != nil)
		}
	}
	is.Equal(strings.Count(a.out.String(), "serving a hop failed"), 10) // of twenty-three

	_, err := nodetest.Dial(t, a.url+"/vip", header)
	is.Equal(err, transport.Refusal{Status: http.StatusUnauthorized, Text: "Unauthorized"})
	is.Equal([]int{a.Stats().Conns, b.Stats().Conns}, []int{1, 0})
}

func TestAllOfAnAdmissionCrossesTheHop(t *testing.T) {
	is := is.New(t)
	want := transport.Admission{Addr: netip.MustParseAddr("2001:db8::9"), Identity: room.Identity{ID: "\xff"}}
	for field, value := range reflect.ValueOf(&want).Elem().Fields() {
		switch value.Kind() {
		case reflect.String:
			value.SetString(field.Name)
		case reflect.Bool:
			value.SetBool(true)
		default:
			is.True(!value.IsZero()) // A new kind of field needs a value above.
		}
	}
	got, err := parseTicket(ticket{Admission: want}.text())
	is.NoErr(err)
	is.Equal(got.Admission, want)
}

func TestAHopIsNeverForwarded(t *testing.T) {
	t.Parallel()
	is := is.New(t)
	a, b := pair(t, transport.Config{})
	nodetest.Play(t, a.url+"/taken", stock)
	is.Equal(knock(t, b.describe(), "taken"), errDeclined)
	is.NoErr(b.Drain(t.Context()))
	is.Equal(knock(t, b.describe(), "free"), errDeclined)
	is.Equal(a.Stats().Conns, 1)
}
