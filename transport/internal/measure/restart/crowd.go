//go:build linux

package main

import (
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/transport/internal/ws"
)

// A crowd is players who come back whenever their connections end.
type crowd struct {
	addr    string
	players []*player
	// epoch counts the host's restarts.
	epoch                          atomic.Int64
	snapshots, refusals, lostSeats atomic.Int64

	mu        sync.Mutex
	lostTicks int // the most that any room went back
	backAt    time.Time
}

type player struct {
	room, token string
	tick        uint16       // of its last snapshot
	away        atomic.Bool  // It does not connect.
	playingIn   atomic.Int64 // the epoch of that
}

// gather makes players, room by room, who are all away.
func gather(addr string, rooms, seats int) *crowd {
	c := &crowd{addr: addr}
	for n := range rooms * seats {
		p := &player{room: fmt.Sprint("room", n/seats)}
		p.playingIn.Store(-1)
		p.away.Store(true)
		c.players = append(c.players, p)
		go func() {
			for {
				if !p.away.Load() {
					_ = c.play(p) // Any end is followed by another try, at about the pace of our clients.
				}
				time.Sleep(400*time.Millisecond + rand.N(400*time.Millisecond))
			}
		}()
	}
	return c
}

func setAway(players []*player, away bool) {
	for _, p := range players {
		p.away.Store(away)
	}
}

// await returns once every player who is not away has had a snapshot from the process of an epoch.
func (c *crowd) await(epoch int64) error {
	deadline := time.Now().Add(3 * time.Minute)
	for _, p := range c.players {
		for ; !p.away.Load() && p.playingIn.Load() < epoch; time.Sleep(10 * time.Millisecond) {
			if time.Now().After(deadline) {
				return fmt.Errorf("a player of %s is not playing after 3 minutes", p.room)
			}
		}
	}
	return nil
}

func (c *crowd) play(p *player) error {
	conn, err := net.Dial("tcp", c.addr)
	if err != nil {
		return err
	}
	defer conn.Close()
	in := bufio.NewReader(conn)
	answer, err := ws.Ask(conn, in, c.addr, "/"+p.room, ws.Request(ws.NewKey()))
	if err != nil {
		return err
	}
	defer answer.Body.Close()
	if answer.StatusCode != http.StatusSwitchingProtocols {
		c.refusals.Add(1)
		return errors.New(answer.Status)
	}
	epoch := c.epoch.Load()
	err = send(conn, ws.Text, proto.Join{Version: proto.Version, Token: p.token}.Append(nil))
	var snapshot proto.Snapshot
	for err == nil {
		var opcode ws.Opcode
		var data []byte
		switch opcode, data, err = receive(in); opcode {
		case ws.Ping:
			err = send(conn, ws.Pong, data)
		case ws.Close:
			return send(conn, ws.Close, data)
		case ws.Text:
			if text, _ := proto.DecodeText(data); text != nil {
				c.noteText(p, text)
			}
		case ws.Binary:
			if snapshot.Decode(data) == nil {
				c.noteSnapshot(p, snapshot.Tick, epoch)
			}
		}
	}
	return err
}

// noteText counts a new token as a lost seat, since a seat keeps its own.
func (c *crowd) noteText(p *player, text proto.Text) {
	if seat, ok := text.(proto.Seat); ok {
		if p.token != "" && seat.Token != p.token {
			c.lostSeats.Add(1)
		}
		p.token = seat.Token
	}
}

func (c *crowd) noteSnapshot(p *player, tick uint16, epoch int64) {
	c.snapshots.Add(1)
	if p.playingIn.Load() != epoch {
		c.mu.Lock()
		if c.backAt = time.Now(); p.playingIn.Load() >= 0 {
			c.lostTicks = max(c.lostTicks, proto.Diff(p.tick, tick))
		}
		c.mu.Unlock()
		p.playingIn.Store(epoch)
	}
	p.tick = tick
}

func (c *crowd) mostLost() time.Duration {
	c.mu.Lock()
	defer c.mu.Unlock()
	return (time.Duration(c.lostTicks) * proto.TickDuration).Round(time.Millisecond)
}

func (c *crowd) lastBack() time.Time {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.backAt
}

// send writes a frame of at most 125 bytes, with a mask of zeros.
func send(conn net.Conn, opcode ws.Opcode, payload []byte) error {
	_, err := conn.Write(append([]byte{0x80 | byte(opcode), 0x80 | byte(len(payload)), 0, 0, 0, 0}, payload...))
	return err
}

// receive reads a frame of under 64 KiB.
func receive(in *bufio.Reader) (ws.Opcode, []byte, error) {
	var header [4]byte
	_, err := io.ReadFull(in, header[:2])
	size := int(header[1])
	if err == nil && size == 126 {
		_, err = io.ReadFull(in, header[2:])
		size = int(binary.BigEndian.Uint16(header[2:]))
	}
	data := make([]byte, size)
	if err == nil {
		_, err = io.ReadFull(in, data)
	}
	if err != nil {
		return 0, nil, err
	}
	return ws.Opcode(header[0] & 0xf), data, nil
}
