package transport_test

import (
	"bytes"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/transport"
)

func TestBadFramesCostOneConnection(t *testing.T) {
	policy := func(text string) proto.Reason { return proto.Reason{Code: 1008, Text: text} }
	cases := map[string]struct {
		bytes []byte
		want  proto.Reason
	}{
		"too big":            {frame(fin|opBinary, make([]byte, 4097)), proto.TooBig},
		"too big in pieces":  {append(frame(opBinary, make([]byte, 4000)), frame(fin|opMore, make([]byte, 97))...), proto.TooBig},
		"length's top bit":   {[]byte{fin | opBinary, 0xff, 0x80, 0, 0, 0, 0, 0, 0, 1, 1, 2, 3, 4}, proto.TooBig},
		"not UTF-8":          {frame(fin|opText, []byte{'"', 0xff, '"'}), proto.BadText},
		"not masked":         {[]byte{fin | opBinary, 0}, proto.Malformed},
		"unknown opcode":     {frame(fin|3, nil), proto.Malformed},
		"reserved bit":       {frame(fin|0x40|opText, nil), proto.Malformed},
		"stray continuation": {frame(fin|opMore, nil), proto.Malformed},
		"input flood":        {bytes.Repeat(inputFrame(0), 2000), policy("too many frames")},
		"ping flood":         {bytes.Repeat(frame(fin|opPing, nil), 2000), policy("too many frames")},
		"empty fragments":    {append(frame(opText, nil), bytes.Repeat(frame(opMore, nil), 2000)...), policy("too many frames")},
		"byte flood":         {bytes.Repeat(frame(fin|opBinary, make([]byte, 4096)), 50), policy("too many bytes")},
	}
	onEachPath(t, func(g *rig) {
		g.start(transport.Config{})
		honest := g.join("/r", "")
		for name, c := range cases {
			bad := g.joinWith("/r", proto.Join{Version: proto.Version})
			go bad.send(c.bytes)
			g.until(name+" is refused", func() bool { return bad.inbox().close != nil })
			g.Equal(*bad.inbox().close, c.want) // though the client was still sending
			g.untilPlayers(1)                   // and no seat is held
			bad.Close()
			g.snapshot("r", honest)
		}
	})
}

func TestHonestTrafficStaysWithinTheLimits(t *testing.T) {
	onEachPath(t, func(g *rig) {
		heard := make(chan string, 2)
		g.start(withRoom(room.Config{Hooks: room.Hooks{
			Message: func(_ *room.World, _ *room.Player, m proto.Message) { heard <- string(m.JSON) },
		}}))
		c := g.join("/r", "")
		largest := `{"t":"x","pad":"` + strings.Repeat("x", 4096-18) + `"}`
		c.send(frame(fin|opText, []byte(largest)))
		for _, b := range bytes.Join([][]byte{frame(opText, []byte(`{"t":`)), frame(fin|opPing, []byte("echo")), frame(fin|opMore, []byte(`"y"}`))}, nil) {
			c.send([]byte{b})
		}
		g.until("both messages arrive", func() bool { return len(heard) == 2 && len(c.inbox().pongs) == 3 })
		g.Equal([]string{<-heard, <-heard, c.inbox().pongs[2]}, []string{largest, `{"t":"y"}`, "echo"})

		c.send(bytes.Repeat(inputFrame(0), 900))
		g.settle(c)
		for range 8 {
			g.pass(time.Second, c)
			c.send(bytes.Repeat(inputFrame(0), 230))
		}
		g.settle(c)
		g.True(c.inbox().close == nil)
	})
}

func TestHalfSentMessagesOfOneRoomDoNotMix(t *testing.T) {
	onEachPath(t, func(g *rig) {
		heard := make(chan string, 3)
		g.start(withRoom(room.Config{Hooks: room.Hooks{
			Message: func(_ *room.World, p *room.Player, m proto.Message) { heard <- p.Name() + " " + m.Type },
		}}))
		ann, bob, cy := g.join("/r", "Ann"), g.join("/r", "Bob"), g.join("/r", "Cy")
		send := func(c *wsClient, b []byte) {
			before := g.hub.Stats().BytesIn
			c.send(b)
			g.until("the bytes arrive", func() bool { return g.hub.Stats().BytesIn == before+uint64(len(b)) })
		}
		cut := frame(fin|opText, []byte(`{"t":"cut"}`))
		send(ann, cut[:9])
		send(bob, frame(opText, []byte(`{"t":"frag`)))
		send(cy, frame(fin|opText, []byte(`{"t":"whole"}`)))
		g.Equal(<-heard, "Cy whole")
		send(bob, frame(fin|opMore, []byte(`ments"}`)))
		g.Equal(<-heard, "Bob fragments")
		send(ann, cut[9:])
		g.Equal(<-heard, "Ann cut")
		send(ann, cut[:1]) // left unfinished, for the rig to look for its goroutine
	})
}

func TestTimeToJoinRestartsWithEachFull(t *testing.T) {
	onEachPath(t, func(g *rig) {
		g.start(withRoom(room.Config{MaxPlayers: 1}))
		seated, watcher := g.join("/r", ""), g.joinWith("/r", proto.Join{Watch: true})
		silent, asking := g.dial("/r"), g.dial("/r")
		g.settle(silent, asking)
		g.pass(9*time.Second, seated, watcher, silent, asking)
		asking.send(textFrame(proto.Join{}))
		g.until("the room says full", func() bool { return has[proto.Full](asking) })
		g.pass(1500*time.Millisecond, seated, watcher, asking)
		g.Equal(g.closed(silent), proto.Reason{Code: 1008, Text: "no join in time"})
		g.pass(8*time.Second, seated, watcher, asking)
		g.pass(time.Second, seated, watcher)
		g.Equal(g.closed(asking).Code, proto.Policy.Code)
	})
}

func TestAClientInLineNeedNotAskAgain(t *testing.T) {
	onEachPath(t, func(g *rig) {
		g.start(withRoom(room.Config{MaxPlayers: 1}))
		seated, waiting := g.join("/r", ""), g.dial("/r")
		waiting.send(textFrame(proto.Join{Version: proto.Version}))
		g.until("it is in line", func() bool { return has[proto.Wait](waiting) })
		g.pass(12*time.Second, seated, waiting)
		seated.goodbye()
		g.until("it is seated", func() bool { return has[proto.Roster](waiting) })
	})
}

func TestCaps(t *testing.T) {
	onEachPath(t, func(g *rig) {
		g.start(transport.Config{
			Limits: transport.Limits{Rooms: 2, Conns: 4, ConnsPerKey: 2},
			Admit:  func(r *http.Request, a *transport.Admission) error { a.Key = r.URL.RawQuery; return nil },
		})
		refused := func(path, want string) {
			a := g.ask(path)
			g.Equal(fmt.Sprint(a.status, " ", a.body), want+"\n")
			g.True(a.header.Get("Retry-After") != "")
		}
		first := g.join("/a?k", "")
		g.join("/b?k", "")
		refused("/a?k", "429 too many connections from this client")
		g.join("/b?l", "")
		refused("/c", "503 too many rooms")
		g.join("/b?l", "")
		refused("/b", "503 too many connections")
		first.Close()
		g.until("its place is free", func() bool { s := g.hub.Stats(); return s.Conns == 3 && s.Rooms == 1 })
		g.dial("/c?k")
	})
}

func TestConnsPerKeyGoesByIdentityOrElseByAddress(t *testing.T) {
	t.Parallel()
	g := newRig(t, paced)
	g.start(fromQuery(transport.Config{Limits: transport.Limits{ConnsPerKey: 1}}))
	for _, c := range []struct {
		query string
		fits  bool
	}{
		{"id=ann&from=192.0.2.1", true}, {"id=bob&from=192.0.2.1", true}, {"id=ann&from=192.0.2.2", false},
		{"from=192.0.2.1", true}, {"from=192.0.2.1", false}, {"from=::ffff:192.0.2.1", false},
		{"from=2001:db8::1", true}, {"from=2001:db8::2", false},
	} {
		g.Equal(g.ask("/r?"+c.query).status == http.StatusSwitchingProtocols, c.fits)
	}
}

func TestHeldSeatsCountAgainstTheirKey(t *testing.T) {
	onEachPath(t, func(g *rig) {
		g.start(transport.Config{
			Limits: transport.Limits{ConnsPerKey: 1},
			Admit:  func(_ *http.Request, a *transport.Admission) error { a.Key = "one"; return nil },
		})
		joinAndDrop := func(path, token string) string {
			c := g.joinWith(path, proto.Join{Version: proto.Version, Token: token})
			c.Close()
			g.until("it has dropped", func() bool { return g.hub.Stats().Conns == 0 })
			seat, _ := latest[proto.Seat](c)
			return seat.Token
		}
		token := ""
		for range 3 { // Resuming uses nothing up.
			token = joinAndDrop("/a", token)
		}
		joinAndDrop("/b", "")
		g.Equal(g.ask("/c").status, http.StatusTooManyRequests)
		g.advance(11 * time.Second)
		g.untilEmpty()
		g.dial("/c")
	})
}

func TestClientsCannotFloodOrForgeTheLog(t *testing.T) {
	g := newRig(t, paced)
	g.start(transport.Config{})
	for range 40 {
		c := g.dial("/r%0Alevel=ERROR")
		c.send([]byte{fin | opBinary, 0})
		g.Equal(g.closed(c), proto.Malformed)
	}
	g.ask("/r", "Origin: http://"+strings.Repeat("x", 9000))
	g.untilEmpty()
	log := g.log.String()
	g.Equal(strings.Count(log, "\n"), 10+1) // ten of one kind, which hide no other
	g.True(len(log) < 3000 && !strings.Contains(log, "\nlevel=ERROR"))
}
