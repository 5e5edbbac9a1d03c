//go:build linux

package main

import (
	"bufio"
	"bytes"
	"crypto/tls"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"syscall"
	"time"

	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/transport/internal/measure/child"
	"github.com/tinyfps/tinyfps/transport/internal/ws"
)

// tally is what the players saw during one stretch of play.
type tally struct {
	inputs, snapshots    int
	bytes, listed        int // received, and players in snapshots
	ackMillis, gapMillis []float64
	snapshot             proto.Snapshot // scratch
}

// player is one simulated client on a raw socket. It runs forward, turning and jumping.
type player struct {
	fd      int
	conn    io.ReadWriter // fd, or TLS over it
	id      int           // -1 until the roster arrives
	unread  []byte
	rng     *rand.Rand
	seq     uint16
	acked   uint16
	yaw     uint16
	sentAt  [1024]time.Duration // by seq
	lastHit time.Duration       // arrival of the previous snapshot
}

func dial(at *child.Server, room string, n int) (*player, error) {
	fd, err := syscall.Socket(syscall.AF_INET, syscall.SOCK_STREAM|syscall.SOCK_CLOEXEC, 0)
	if err != nil {
		return nil, err
	}
	p := &player{fd: fd, conn: socket{fd: fd}, id: -1, acked: 0xffff, rng: rand.New(rand.NewPCG(1, uint64(n)))}
	if err := p.handshake(at, room); err != nil {
		syscall.Close(fd)
		return nil, err
	}
	return p, nil
}

func (p *player) handshake(at *child.Server, room string) error {
	err := errors.Join(
		syscall.SetsockoptInt(p.fd, syscall.IPPROTO_TCP, syscall.TCP_NODELAY, 1),
		syscall.SetsockoptTimeval(p.fd, syscall.SOL_SOCKET, syscall.SO_RCVTIMEO, &syscall.Timeval{Sec: 5}),
		syscall.Connect(p.fd, &syscall.SockaddrInet4{Port: at.Port, Addr: [4]byte{127, 0, 0, 1}}),
	)
	if err != nil {
		return err
	}
	if at.TLS != nil {
		p.conn = tls.Client(socket{fd: p.fd}, at.TLS)
	}
	reader := bufio.NewReader(p.conn)
	answer, err := ws.Ask(p.conn, reader, fmt.Sprint("127.0.0.1:", at.Port), "/"+room, ws.Request(ws.NewKey()))
	if err != nil {
		return fmt.Errorf("no handshake reply: %w", err)
	}
	defer answer.Body.Close()
	if answer.StatusCode != http.StatusSwitchingProtocols {
		text, _ := io.ReadAll(answer.Body)
		return fmt.Errorf("refused with %s: %q", answer.Status, text)
	}
	early, _ := reader.Peek(reader.Buffered()) // It is there.
	p.unread = bytes.Clone(early)
	return syscall.SetNonblock(p.fd, true)
}

// send writes one masked frame of at most 125 bytes.
func (p *player) send(opcode ws.Opcode, payload []byte) error {
	frame := [6 + 125]byte{0x80 | byte(opcode), 0x80 | byte(len(payload))}
	binary.BigEndian.PutUint32(frame[2:], p.rng.Uint32())
	for i, b := range payload {
		frame[6+i] = b ^ frame[2+i%4]
	}
	_, err := p.conn.Write(frame[:6+len(payload)])
	return err
}

func (p *player) step(now time.Duration) error {
	keys := byte(proto.Forward)
	if p.rng.IntN(90) == 0 {
		keys |= byte(proto.Jump)
	}
	p.yaw += 37
	if p.rng.IntN(60) == 0 {
		p.yaw = uint16(p.rng.Uint32())
	}
	input := [8]byte{1, byte(p.seq >> 8), byte(p.seq), keys, byte(p.yaw >> 8), byte(p.yaw)}
	p.sentAt[int(p.seq)%len(p.sentAt)] = now
	p.seq++
	return p.send(ws.Binary, input[:])
}

// receive reads what has arrived and handles every whole frame in it.
func (p *player) receive(scratch []byte, now time.Duration, t *tally) error {
	// TLS hands over one record at a time, and epoll cannot see those that it holds.
	_, buffers := p.conn.(*tls.Conn)
	for {
		kept := copy(scratch, p.unread)
		n, err := p.conn.Read(scratch[kept:])
		if errors.Is(err, syscall.EAGAIN) {
			return nil
		} else if err != nil {
			return fmt.Errorf("the server dropped a player: %w", err)
		}
		t.bytes += n
		if err := p.handleFrames(scratch[:kept+n], now, t); err != nil || !buffers {
			return err
		}
	}
}

// handleFrames keeps the start of a frame that b ends with.
func (p *player) handleFrames(b []byte, now time.Duration, t *tally) error {
	for len(b) >= 2 {
		head, size := 2, int(b[1])
		if size == 126 && len(b) >= 4 {
			head, size = 4, int(binary.BigEndian.Uint16(b[2:]))
		}
		if len(b) < head+size {
			break
		}
		if err := p.handle(ws.Opcode(b[0]&0xf), b[head:head+size], now, t); err != nil {
			return err
		}
		b = b[head+size:]
	}
	p.unread = append(p.unread[:0], b...)
	return nil
}

func (p *player) handle(opcode ws.Opcode, payload []byte, now time.Duration, t *tally) error {
	switch opcode {
	case ws.Text:
		if _, you, ok := bytes.Cut(payload, []byte(`"you":`)); ok && p.id < 0 {
			_, err := fmt.Sscanf(string(you), "%d", &p.id)
			return err
		}
	case ws.Binary:
		if !proto.IsGzipMap(payload) {
			return p.snapshot(payload, now, t)
		}
	case ws.Ping:
		return p.send(ws.Pong, payload)
	case ws.Close:
		return fmt.Errorf("the server closed a player: %q", payload)
	}
	return nil
}

// snapshot takes a stock or a compact frame, whichever the server chose.
func (p *player) snapshot(frame []byte, now time.Duration, t *tally) error {
	if err := t.snapshot.Decode(frame); err != nil {
		return err
	}
	t.snapshots++
	t.listed += len(t.snapshot.Players)
	t.gapMillis = append(t.gapMillis, millis(now-p.lastHit))
	p.lastHit = now
	for _, entry := range t.snapshot.Players {
		for entry.ID == p.id && proto.Diff(entry.Ack, p.acked) > 0 {
			p.acked++
			t.ackMillis = append(t.ackMillis, millis(now-p.sentAt[int(p.acked)%len(p.sentAt)]))
		}
	}
	return nil
}

func millis(d time.Duration) float64 { return float64(d) / float64(time.Millisecond) }
