//go:build linux

package main

import (
	"crypto/aes"
	"crypto/cipher"
	"encoding/binary"
	"net"
	"os"
	"strconv"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/transport/internal/measure/child"
)

// The floor exchanges datagrams of the same size and number as WebTransport's inputs and
// snapshots, with QUIC's encryption and nothing else: no handshake, acknowledgements or game.
const (
	headerSize   = 7   // flags, a connection ID and a packet number
	inputsSize   = 40  // an input, and a repeat of the one before
	snapshotSize = 200 // of 16 players
	floorPeriod  = 2 * proto.TickDuration
)

// keys protect the packets of one player in one direction, as in RFC 9001.
type keys struct {
	payload cipher.AEAD
	header  cipher.Block
	mask    [aes.BlockSize]byte
	nonce   [12]byte
	number  uint16
}

func newKeys() *keys {
	// These fail only for a key of the wrong size. The floor has no secret to keep.
	payload, _ := aes.NewCipher(make([]byte, 16))
	header, _ := aes.NewCipher(make([]byte, 16))
	gcm, _ := cipher.NewGCM(payload)
	return &keys{payload: gcm, header: header}
}

// seal makes a packet in buf, with a payload of so many bytes.
func (k *keys) seal(buf []byte, player, size int) []byte {
	k.number++
	binary.BigEndian.PutUint32(buf[1:], uint32(player))
	binary.BigEndian.PutUint16(buf[5:], k.number)
	copy(k.nonce[:], buf[5:headerSize])
	body := buf[headerSize : headerSize+size]
	packet := buf[:headerSize+len(k.payload.Seal(body[:0], k.nonce[:], body, buf[:headerSize]))]
	k.maskNumber(packet)
	return packet
}

func (k *keys) open(packet []byte) error {
	k.maskNumber(packet)
	copy(k.nonce[:], packet[5:headerSize])
	body := packet[headerSize:]
	_, err := k.payload.Open(body[:0], k.nonce[:], body, packet[:headerSize])
	return err
}

func (k *keys) maskNumber(packet []byte) {
	k.header.Encrypt(k.mask[:], packet[headerSize:])
	packet[5] ^= k.mask[0]
	packet[6] ^= k.mask[1]
}

// serveFloor reads all that has arrived and answers each player, 30 times a second.
func serveFloor(port string) error {
	number, _ := strconv.Atoi(port)
	fd, err := syscall.Socket(syscall.AF_INET, syscall.SOCK_DGRAM|syscall.SOCK_NONBLOCK, 0)
	if err != nil {
		return err
	}
	if err := syscall.Bind(fd, &syscall.SockaddrInet4{Port: number, Addr: [4]byte{127, 0, 0, 1}}); err != nil {
		return err
	}
	ready, err := net.Listen("tcp", "127.0.0.1:"+port) // The caller waits for this.
	if err != nil {
		return err
	}
	defer ready.Close()

	type player struct {
		address syscall.Sockaddr
		in, out *keys
	}
	players, buf := map[int]player{}, make([]byte, 1500)
	for range time.Tick(floorPeriod) {
		for {
			n, from, err := syscall.Recvfrom(fd, buf, 0)
			if err != nil {
				break
			}
			id := int(binary.BigEndian.Uint32(buf[1:]))
			if _, known := players[id]; !known {
				players[id] = player{from, newKeys(), newKeys()}
			}
			if err := players[id].in.open(buf[:n]); err != nil {
				return err
			}
		}
		for id, p := range players {
			_ = syscall.Sendto(fd, p.out.seal(buf, id, snapshotSize), 0, p.address) // The players count what arrives.
		}
	}
	return nil
}

// A floorRig is this program run again as the floor's server, and its players.
type floorRig struct {
	host     *child.Server
	players  []*floorPlayer
	received atomic.Int64
	buf      [1500]byte
}

type floorPlayer struct {
	net.Conn
	keys *keys
}

func startFloor() (rig, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	host, err := child.StartServer(quote(self)+" -floor", "")
	return &floorRig{host: host}, err
}

func (r *floorRig) server() *child.Server { return r.host }

func (r *floorRig) join(int) error {
	conn, err := net.Dial("udp", "127.0.0.1:"+strconv.Itoa(r.host.Port))
	if err != nil {
		return err
	}
	r.players = append(r.players, &floorPlayer{Conn: conn, keys: newKeys()})
	go func() {
		for in, buf := newKeys(), make([]byte, 1500); ; r.received.Add(1) {
			if n, err := conn.Read(buf); err != nil || in.open(buf[:n]) != nil {
				return
			}
		}
	}()
	return nil
}

func (r *floorRig) step(player int) error {
	p := r.players[player]
	_, err := p.Write(p.keys.seal(r.buf[:], player, inputsSize))
	return err
}

func (r *floorRig) snapshots() (float64, error) { return float64(r.received.Load()), nil }

func (r *floorRig) close() {
	for _, p := range r.players {
		p.Close()
	}
	r.host.Stop()
}
