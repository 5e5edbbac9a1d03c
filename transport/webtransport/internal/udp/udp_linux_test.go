package udp

import (
	"errors"
	"net"
	"os"
	"strconv"
	"testing"
	"time"

	"github.com/matryer/is"
	"golang.org/x/net/ipv4"
	"golang.org/x/sys/unix"
)

func listen(t *testing.T, addr string) *socket {
	conn, err := Listen(addr)
	if err != nil {
		t.Skip("this machine lacks the address:", err)
	}
	t.Cleanup(func() { conn.Close() })
	is.New(t).NoErr(conn.SetReadDeadline(time.Now().Add(time.Minute)))
	return conn.(*socket)
}

func newBatch() []ipv4.Message {
	messages := make([]ipv4.Message, batchSize)
	for i := range messages {
		messages[i].Buffers = [][]byte{make([]byte, 16)}
	}
	return messages
}

func TestPacketsAreAnsweredInOrderOnEachIPVersion(t *testing.T) {
	for _, c := range [][2]string{{"127.0.0.1:0", "127.0.0.1"}, {"[::1]:0", "::1"}, {":0", "127.0.0.1"}} {
		t.Run(c[0], func(t *testing.T) {
			is := is.New(t)
			s := listen(t, c[0])
			client, err := net.Dial("udp", net.JoinHostPort(c[1], strconv.Itoa(s.LocalAddr().(*net.UDPAddr).Port)))
			is.NoErr(err)
			defer client.Close()
			is.NoErr(client.SetDeadline(time.Now().Add(time.Minute)))
			const count = 2*batchSize + 3
			for n := range count {
				_, err := client.Write([]byte{byte(n)})
				is.NoErr(err)
			}
			for messages, seen := newBatch(), 0; seen < count; {
				n, err := s.ReadBatch(messages, 0)
				is.NoErr(err)
				for _, m := range messages[:n] {
					is.Equal(m.Addr.String(), client.LocalAddr().String())
					_, _, err := s.WriteMsgUDP(m.Buffers[0][:m.N], nil, m.Addr.(*net.UDPAddr))
					is.NoErr(err)
				}
				seen += n
			}
			for n := range count {
				echo := make([]byte, 2)
				size, err := client.Read(echo)
				is.NoErr(err)
				is.Equal(echo[:size], []byte{byte(n)})
			}
		})
	}
}

// quic-go answers from the address that a packet came to, by passing its control message back.
func TestAServerWithTwoAddressesAnswersFromTheRightOne(t *testing.T) {
	is := is.New(t)
	s := listen(t, ":0")
	is.NoErr(unix.SetsockoptInt(s.fd, unix.IPPROTO_IP, unix.IP_PKTINFO, 1))
	client, err := net.DialUDP("udp", nil, &net.UDPAddr{IP: net.IPv4(127, 0, 0, 2), Port: s.LocalAddr().(*net.UDPAddr).Port})
	is.NoErr(err)
	defer client.Close()
	is.NoErr(client.SetDeadline(time.Now().Add(time.Minute)))
	_, err = client.Write([]byte{1})
	is.NoErr(err)

	messages := newBatch()
	m := &messages[0]
	m.OOB = make([]byte, 128)
	_, err = s.ReadBatch(messages, 0)
	is.NoErr(err)
	_, _, err = s.WriteMsgUDP([]byte{2}, m.OOB[:m.NN], m.Addr.(*net.UDPAddr))
	is.NoErr(err)
	_, err = client.Read(make([]byte, 1)) // A connected socket ignores every other source.
	is.NoErr(err)
}

func TestAnIdleReadEndsAtItsDeadlineOrAPacketOrClose(t *testing.T) {
	is := is.New(t)
	s := listen(t, "127.0.0.1:0")
	const idle = 20 * time.Millisecond // long enough to stop the timer
	is.NoErr(s.SetReadDeadline(time.Now().Add(idle)))
	_, err := s.ReadBatch(newBatch(), 0)
	is.True(errors.Is(err, os.ErrDeadlineExceeded))

	is.NoErr(s.SetReadDeadline(time.Now().Add(time.Minute)))
	time.AfterFunc(idle, func() { _, _, _ = s.WriteMsgUDP([]byte{1}, nil, s.LocalAddr().(*net.UDPAddr)) })
	n, err := s.ReadBatch(newBatch(), 0)
	is.NoErr(err)
	is.Equal(n, 1)

	time.AfterFunc(idle, func() { s.Close() })
	_, err = s.ReadBatch(newBatch(), 0)
	is.True(err != nil && !errors.Is(err, os.ErrDeadlineExceeded))
}
