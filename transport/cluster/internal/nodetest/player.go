package nodetest

import (
	"bufio"
	"crypto/tls"
	"encoding/binary"
	"io"
	"maps"
	"net"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/transport"
	"github.com/tinyfps/tinyfps/transport/internal/ws"
)

// A Player is one WebSocket that answers pings and notes what it gets. Like the
// stock client it never reconnects.
type Player struct {
	Conn   net.Conn
	Header http.Header // of the handshake's reply
	Deaf   sync.Mutex  // stops the reading while it is locked

	mu   sync.Mutex
	seen Seen
}

// Seen is what a player has received.
type Seen struct {
	Roster    proto.Roster
	Full      bool
	Token     string
	Room      string
	Message   string // the game's latest
	Snapshots int
	Snapshot  proto.Snapshot
	Last      time.Time     // when that came
	Gap       time.Duration // the longest between two
	Closed    uint16        // the close code, once there is one
}

// Dial opens a WebSocket at an http or https URL. If the host refuses, the error
// is a [transport.Refusal].
func Dial(t testing.TB, url string, header http.Header) (*Player, error) {
	r, err := http.NewRequest(http.MethodGet, url, nil)
	if err != nil {
		return nil, err
	}
	r.Header = ws.Request("dGhlIHNhbXBsZSBub25jZQ==")
	maps.Copy(r.Header, header)
	tcp, err := net.Dial("tcp", r.URL.Host)
	if err != nil {
		return nil, err
	}
	t.Cleanup(func() { tcp.Close() })
	conn := tcp
	if r.URL.Scheme == "https" {
		conn = tls.Client(tcp, &tls.Config{InsecureSkipVerify: true})
	}
	defer time.AfterFunc(Patience, func() { tcp.Close() }).Stop()
	if err := r.Write(conn); err != nil {
		return nil, err
	}
	reader := bufio.NewReader(conn)
	reply, err := http.ReadResponse(reader, r)
	if err != nil {
		return nil, err
	}
	defer reply.Body.Close()
	p := &Player{Conn: conn, Header: reply.Header}
	if reply.StatusCode != http.StatusSwitchingProtocols {
		text, _ := io.ReadAll(reply.Body)
		tcp.Close()
		return p, transport.Refusal{Status: reply.StatusCode, Text: strings.TrimSpace(string(text))}
	}
	go func() {
		code := p.read(reader)
		tcp.Close()
		p.mu.Lock()
		defer p.mu.Unlock()
		p.seen.Closed = code
	}()
	return p, nil
}

// Play dials, joins, and waits for the first snapshot.
func Play(t testing.TB, url string, join proto.Join) *Player {
	t.Helper()
	p, err := Dial(t, url, nil)
	if err != nil {
		t.Fatal(err)
	}
	p.Join(join)
	Until(t, "the player has a seat", func() bool { s := p.Seen(); return s.Snapshots > 0 && s.Roster.Players != nil })
	return p
}

// Seen returns what has been received so far.
func (p *Player) Seen() Seen {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.seen
}

// Closed waits for the connection to end, and returns the code.
func (p *Player) Closed(t testing.TB) uint16 {
	t.Helper()
	Until(t, "the connection closes", func() bool { return p.Seen().Closed != 0 })
	return p.Seen().Closed
}

// StillPlays fails the test unless a new input comes back acknowledged.
func (p *Player) StillPlays(t testing.TB) {
	t.Helper()
	ack := func(s Seen) (uint16, bool) {
		for _, other := range s.Snapshot.Players {
			if other.ID == s.Roster.You {
				return other.Ack, true
			}
		}
		return 0, false
	}
	before, _ := ack(p.Seen())
	p.Send(ws.Binary, proto.Input{Seq: before + 1}.Append(nil))
	Until(t, "an input is acknowledged", func() bool {
		s := p.Seen()
		if s.Closed != 0 {
			t.Fatalf("the player was closed with %d", s.Closed)
		}
		now, ok := ack(s)
		return ok && now == before+1
	})
}

// Join asks for a seat.
func (p *Player) Join(j proto.Join) { p.Send(ws.Text, j.Append(nil)) }

// Leave says goodbye.
func (p *Player) Leave() { p.Send(ws.Close, proto.Normal.Append(nil)) }

// Send sends one frame. A failure shows as a close.
func (p *Player) Send(op ws.Opcode, payload []byte) {
	_, _ = p.Conn.Write(ws.AppendMasked(nil, op, payload))
}

func (p *Player) read(r *bufio.Reader) (code uint16) {
	for {
		p.Deaf.Lock()
		opcode, payload, err := readFrame(r)
		p.Deaf.Unlock()
		switch {
		case err != nil:
			return proto.Dropped.Code
		case opcode == ws.Close:
			p.Leave() // the worst answer for a seat that should be held
			return binary.BigEndian.Uint16(payload)
		case opcode == ws.Ping:
			p.Send(ws.Pong, payload)
		default:
			p.note(opcode, payload)
		}
	}
}

func readFrame(r *bufio.Reader) (ws.Opcode, []byte, error) {
	h, head, err := ws.PeekHeader(r)
	if err != nil {
		return 0, nil, err
	}
	frame := make([]byte, len(head)+int(h.Length))
	_, err = io.ReadFull(r, frame)
	return h.Opcode, frame[len(head):], err
}

func (p *Player) note(opcode ws.Opcode, payload []byte) {
	p.mu.Lock()
	defer p.mu.Unlock()
	s := &p.seen
	var snapshot proto.Snapshot
	if opcode == ws.Binary && snapshot.Decode(payload) == nil {
		if s.Snapshots > 0 {
			s.Gap = max(s.Gap, time.Since(s.Last))
		}
		s.Snapshots, s.Snapshot, s.Last = s.Snapshots+1, snapshot, time.Now()
		return
	}
	text, _ := proto.DecodeText(payload)
	switch m := text.(type) {
	case proto.Roster:
		s.Roster = m
	case proto.Full:
		s.Full = true
	case proto.Room:
		s.Room = m.Name
	case proto.Seat:
		s.Token = m.Token
	case proto.Message:
		s.Message = string(m.JSON)
	}
}
