//go:build !386

package socket

import (
	"errors"
	"io"
	"math/rand/v2"
	"net"
	"syscall"
	"testing"
	"time"
	"unsafe"

	"github.com/matryer/is"

	"github.com/tinyfps/tinyfps/transport/internal/ws"
)

// detachedWire returns both ends of a connection on loopback.
func detachedWire(t *testing.T) (w *wire, client net.Conn) {
	is := is.New(t)
	l, err := net.Listen("tcp", "127.0.0.1:0")
	is.NoErr(err)
	defer l.Close()
	client, err = net.Dial("tcp", l.Addr().String())
	is.NoErr(err)
	is.NoErr(client.SetDeadline(time.Now().Add(time.Minute)))
	conn, err := Listener{l}.Accept()
	is.NoErr(err)
	w = conn.(*wire)
	is.True(w.Detach())
	t.Cleanup(func() { client.Close(); w.Close() })
	return w, client
}

// take polls a detached wire, as a room's timer does, until it has n bytes.
func take(is *is.I, w *wire, n int) []byte {
	b := make([]byte, n)
	for got, start := 0, time.Now(); got < n; {
		is.True(time.Since(start) < time.Minute)
		w.Wake(1)
		more, err := w.Read(b[got:])
		is.True(err == nil || errors.Is(err, ws.ErrNotReady))
		got += more
	}
	return b
}

func TestAWireGivesEachByteOnceInAndOutOfThePoller(t *testing.T) {
	is := is.New(t)
	w, client := detachedWire(t)
	source := rand.NewChaCha8([32]byte{1})
	sent := make([]byte, 40_000)
	_, _ = source.Read(sent)
	_, err := client.Write(sent)
	is.NoErr(err)
	is.NoErr(client.(*net.TCPConn).CloseWrite())

	var got []byte
	for random := rand.New(source); len(got) < 30_000; {
		if random.IntN(2) == 0 {
			_, err = w.Write([]byte("snapshot"))
			is.NoErr(err)
		}
		got = append(got, take(is, w, 1+random.IntN(2*pacedBuffer))...)
	}
	w.Attach()
	rest, err := io.ReadAll(w)
	is.NoErr(err)
	is.Equal(append(got, rest...), sent)
}

func TestASnapshotAcknowledgesTheInputsBeforeIt(t *testing.T) {
	is := is.New(t)
	w, client := detachedWire(t)
	const rounds = 200
	frame := make([]byte, 14)
	for range rounds {
		for range 2 {
			_, err := client.Write(frame)
			is.NoErr(err)
		}
		take(is, w, 2*len(frame))
		_, err := w.Write(frame)
		is.NoErr(err)
		_, err = io.ReadFull(client, frame)
		is.NoErr(err)
	}
	// A plain read sends one each round. A new connection sends a few in any case.
	is.True(bareAcks(t, w) < rounds/4)
}

// bareAcks counts the segments that a detached wire has sent with no data.
func bareAcks(t *testing.T, w *wire) uint32 {
	const segsOut, dataSegsOut = 34, 39 // places in struct tcp_info
	var info [40]uint32
	size := uint32(unsafe.Sizeof(info))
	_, _, errno := syscall.Syscall6(syscall.SYS_GETSOCKOPT, w.fd.n, syscall.IPPROTO_TCP, syscall.TCP_INFO,
		uintptr(unsafe.Pointer(&info)), uintptr(unsafe.Pointer(&size)), 0)
	if errno != 0 || info[dataSegsOut] == 0 {
		t.Skip("this kernel does not count segments")
	}
	return info[segsOut] - info[dataSegsOut]
}
