package nodetest

import (
	"bufio"
	"crypto/tls"
	"encoding/binary"
	"io"
	"net"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/transport"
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
	for name, values := range header {
		r.Header[name] = values
	}
	r.Header.Set("Connection", "Upgrade")
	r.Header.Set("Upgrade", "websocket")
	r.Header.Set("Sec-WebSocket-Version", "13")
	r.Header.Set("Sec-WebSocket-Key", "dGhlIHNhbXBsZSBub25jZQ==")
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
	p.Send(2, proto.Input{Seq: before + 1}.Append(nil))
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
func (p *Player) Join(j proto.Join) { p.Send(1, j.Append(nil)) }

// Leave says goodbye.
func (p *Player) Leave() { p.Send(8, proto.Normal.Append(nil)) }

// Send sends one frame of less than 64 KiB. A failure shows as a close.
func (p *Player) Send(opcode byte, payload []byte) {
	frame := []byte{0x80 | opcode, 0x80 | byte(min(len(payload), 126))}
	if len(payload) >= 126 {
		frame = binary.BigEndian.AppendUint16(frame, uint16(len(payload)))
	}
	_, _ = p.Conn.Write(append(append(frame, 0, 0, 0, 0), payload...))
}

func (p *Player) read(r io.Reader) (code uint16) {
	for {
		p.Deaf.Lock()
		opcode, payload, err := readFrame(r)
		p.Deaf.Unlock()
		switch {
		case err != nil:
			return proto.Dropped.Code
		case opcode == 8:
			p.Leave() // the worst answer for a seat that should be held
			return binary.BigEndian.Uint16(payload)
		case opcode == 9:
			p.Send(10, payload)
		default:
			p.note(opcode, payload)
		}
	}
}

func readFrame(r io.Reader) (opcode byte, payload []byte, err error) {
	take := func(n uint64) []byte {
		b := make([]byte, n)
		if err == nil {
			_, err = io.ReadFull(r, b)
		}
		return b
	}
	head := take(2)
	length := uint64(head[1])
	switch length {
	case 126:
		length = uint64(binary.BigEndian.Uint16(take(2)))
	case 127:
		length = binary.BigEndian.Uint64(take(8))
	}
	payload = take(length)
	return head[0] & 0x0f, payload, err
}

func (p *Player) note(opcode byte, payload []byte) {
	p.mu.Lock()
	defer p.mu.Unlock()
	s := &p.seen
	var snapshot proto.Snapshot
	if opcode == 2 && snapshot.Decode(payload) == nil {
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
	case proto.Seat:
		s.Token = m.Token
	case proto.Message:
		s.Message = string(m.JSON)
	}
}
