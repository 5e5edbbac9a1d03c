package transport_test

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"sync"

	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/transport/internal/ws"
)

const (
	opMore, opText, opBinary, opClose, opPing, opPong = 0, 1, 2, 8, 9, 10
	fin                                               = 0x80
)

// A wsClient speaks WebSocket by hand, so that it can also speak it badly.
type wsClient struct {
	net.Conn
	in   *bufio.Reader
	done chan struct{} // closed when listen returns

	mu  sync.Mutex
	got inbox

	answering sync.Mutex
	leaving   bool
}

// An inbox is what a client has received.
type inbox struct {
	bytes     int // of whole frames
	snapshots int
	snapshot  proto.Snapshot
	texts     []proto.Text
	pings     int
	pongs     []string
	close     *proto.Reason
	fault     error // the host broke the protocol
	ended     bool
}

func handshake(host, path string, header ...string) []byte {
	b := fmt.Appendf(nil, "GET %s HTTP/1.1\r\nHost: %s\r\n", path, host)
	for _, line := range append(header, "Upgrade: websocket", "Connection: Upgrade",
		"Sec-WebSocket-Version: 13", "Sec-WebSocket-Key: dGlueWZwcyB0ZXN0IGtleQ==", "") {
		b = append(b, line+"\r\n"...)
	}
	return b
}

// upgrade sends a request and reads the answer, whose body it consumes.
func upgrade(conn net.Conn, request []byte) (*wsClient, answer, error) {
	c := &wsClient{Conn: conn, in: bufio.NewReaderSize(conn, 1024), done: make(chan struct{})}
	if _, err := conn.Write(request); err != nil {
		return nil, answer{}, err
	}
	resp, err := http.ReadResponse(c.in, nil)
	if err != nil {
		return nil, answer{}, err
	}
	defer resp.Body.Close()
	body, err := io.ReadAll(resp.Body)
	return c, answer{resp.StatusCode, resp.Header, string(body)}, err
}

type answer struct {
	status int
	header http.Header
	body   string
}

// frame makes a client's frame, masked with 1, 2, 3, 4.
func frame(first byte, payload []byte) []byte {
	b := []byte{first, 0x80 | byte(len(payload))}
	if len(payload) > 125 {
		b = binary.BigEndian.AppendUint16([]byte{first, 0x80 | 126}, uint16(len(payload)))
	}
	b = append(b, 1, 2, 3, 4)
	for i, c := range payload {
		b = append(b, c^byte(1+i%4))
	}
	return b
}

func textFrame(m proto.Text) []byte { return frame(fin|opText, m.Append(nil)) }

func inputFrame(seq int) []byte {
	return frame(fin|opBinary, proto.Input{Seq: uint16(seq), Keys: proto.Forward, Yaw: float64(seq) / 40}.Append(nil))
}

// send ignores errors: the tests judge by what comes back.
func (c *wsClient) send(b []byte) { _, _ = c.Write(b) }

func (c *wsClient) goodbye() {
	c.answering.Lock()
	defer c.answering.Unlock()
	c.leaving = true
	c.send(frame(fin|opClose, proto.Normal.Append(nil)))
}

// answer sends nothing after a goodbye. The host reads no further, so a late pong would reset the
// connection, and a client that is behind would lose the host's own close frame.
func (c *wsClient) answer(reply []byte) {
	c.answering.Lock()
	defer c.answering.Unlock()
	if !c.leaving {
		c.send(reply)
	}
}

func readFrame(in io.Reader) (first byte, payload []byte, err error) {
	var head [10]byte
	if _, err := io.ReadFull(in, head[:2]); err != nil {
		return 0, nil, err
	}
	size := uint64(head[1])
	if extra := map[uint64]int{126: 2, 127: 8}[size]; extra > 0 {
		if _, err := io.ReadFull(in, head[10-extra:]); err != nil {
			return 0, nil, err
		}
		size = binary.BigEndian.Uint64(head[2:])
	}
	payload = make([]byte, min(size, 1<<20))
	_, err = io.ReadFull(in, payload)
	return head[0], payload, err
}

// listen reads to the end of the stream, answering pings and the close frame.
func (c *wsClient) listen() {
	defer close(c.done)
	var message []byte
	for {
		first, payload, err := readFrame(c.in)
		c.mu.Lock()
		if c.got.ended = err != nil; err != nil {
			c.mu.Unlock()
			return
		}
		c.got.bytes += len(ws.AppendFrame(nil, ws.Binary, payload))
		reply, err := c.got.take(first, payload, &message)
		c.got.fault = errors.Join(c.got.fault, err)
		c.mu.Unlock()
		if reply != nil {
			c.answer(reply)
		}
	}
}

func (in *inbox) take(first byte, payload []byte, message *[]byte) (reply []byte, err error) {
	op := first &^ fin
	switch {
	case in.close != nil:
		return nil, errors.New("a frame after the close frame")
	case op == opPing:
		in.pings++
		return frame(fin|opPong, payload), nil
	case op == opPong:
		in.pongs = append(in.pongs, string(payload))
	case op == opClose:
		in.close = &proto.Reason{Code: binary.BigEndian.Uint16(payload), Text: string(payload[2:])}
		return frame(fin|opClose, payload[:2]), nil
	case (op == opMore) != (*message != nil):
		return nil, errors.New("fragments out of order")
	default:
		if *message = append(*message, payload...); first&fin != 0 {
			whole := *message
			*message = nil
			return nil, in.takeMessage(whole)
		}
	}
	return nil, nil
}

// takeMessage tells text from binary by the first byte, which a last fragment's opcode does not.
func (in *inbox) takeMessage(whole []byte) (err error) {
	var text proto.Text
	switch {
	case proto.IsGzipMap(whole):
		text, err = proto.DecodeGzipMap(whole)
	case bytes.HasPrefix(whole, []byte("{")):
		text, err = proto.DecodeText(whole)
	default:
		in.snapshots++
		in.snapshot = proto.Snapshot{}
		return in.snapshot.Decode(whole)
	}
	in.texts = append(in.texts, text)
	return err
}

func (c *wsClient) inbox() inbox {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.got
}

// latest returns the last text message of one type.
func latest[T proto.Text](c *wsClient) (m T, ok bool) {
	for _, text := range c.inbox().texts {
		if t, is := text.(T); is {
			m, ok = t, true
		}
	}
	return m, ok
}

func has[T proto.Text](c *wsClient) bool {
	_, ok := latest[T](c)
	return ok
}

func (c *wsClient) roster() proto.Roster {
	r, _ := latest[proto.Roster](c)
	return r
}

func (c *wsClient) self() proto.Player {
	you := c.roster().You
	for _, p := range c.inbox().snapshot.Players {
		if p.ID == you {
			return p
		}
	}
	return proto.Player{ID: -1}
}
