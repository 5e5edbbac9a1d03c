package link

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"os"
	"testing"
	"testing/synctest"
	"time"

	"github.com/matryer/is"

	"github.com/tinyfps/tinyfps/transport/internal/ws"
)

func TestWritesMayEndAnywhereInAFrame(t *testing.T) {
	want := append([]byte(answer), ws.AppendFrame(nil, ws.Text, bytes.Repeat([]byte("roster"), 50))...)
	want = append(want, snapshot(1, 200)...)
	for _, size := range []int{1, 7, 100} {
		synctest.Test(t, func(t *testing.T) {
			p := connect(t, 0, 0, 0)
			for rest := want; len(rest) > 0; rest = rest[min(size, len(rest)):] {
				write(p.host, rest[:min(size, len(rest))])
			}
			is.New(t).Equal(read(p.client, len(want)), string(want))
		})
	}
}

// congested is a session whose datagrams wait for a channel.
type congested struct {
	Datagrams
	clear chan struct{}
}

func (c congested) SendDatagram([]byte) error {
	<-c.clear
	return nil
}

func TestADetachedLinkNeverBlocks(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		is := is.New(t)
		ctx, cut := context.WithCancel(t.Context())
		l := &leg{ctx: ctx, chunks: make(chan chunk, 1), lose: func() bool { return false }}
		way := congested{l, make(chan struct{})}
		conn := Host(ctx, Session{Datagrams: way, Stream: end{l, &leg{ctx: ctx}}, Cut: cut}, func(error) uint16 { return 0 })
		link := conn.(ws.Detachable)
		write(conn, []byte(answer))

		time.AfterFunc(time.Second, func() { link.Detach() })
		_, err := conn.Read(make([]byte, 1))
		is.Equal(err, ws.ErrNotReady)
		write(conn, snapshot(1, 10))
		write(conn, snapshot(2, 10))
		is.NoErr(link.Flush())
		link.Wake(1)
		is.Equal(link.Flush(), ws.ErrNotReady) // so newer snapshots replace older ones in the outbox

		link.Attach()
		is.NoErr(conn.SetWriteDeadline(time.Now().Add(time.Second)))
		_, err = conn.Write(snapshot(3, 10))
		is.True(errors.Is(err, os.ErrDeadlineExceeded))
		close(way.clear)
		synctest.Wait()
		is.NoErr(link.Flush())
		conn.Close()
		time.Sleep(2 * linger)
	})
}

func TestRepeatedBytesCountAgainstTheFrameRate(t *testing.T) {
	const pieces = 20
	for name, c := range map[string]struct{ repeated, fresh, leastPongs int }{
		"large pieces with nothing new":   {60_000, 0, pieces * 50},
		"large pieces with one new frame": {60_000, len(input(0)), pieces * 50},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				p := connect(t, 0, 0, 0).accept()
				frames := bytes.Repeat(input(0), pieces)
				for n := range pieces {
					piece := append(make([]byte, c.repeated), frames[n*c.fresh:][:c.fresh]...)
					head := binary.BigEndian.AppendUint32(nil, uint32(n*c.fresh-c.repeated))
					write(p.up, append(binary.BigEndian.AppendUint16(head, uint16(len(piece))), piece...))
				}
				p.up.Close()
				pongs := 0
				eachFrame(p.host, func(h ws.Header, _, _ []byte) {
					if h.Opcode == ws.Pong {
						pongs++
					}
				})
				is.New(t).True(pongs >= c.leastPongs)
			})
		})
	}
}

func TestAClientThatRepeatsBytesAroundEachNewByteIsDisconnected(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		is := is.New(t)
		p := connect(t, 0, 0, 0).accept()
		frame := ws.AppendMasked(nil, ws.Text, make([]byte, 500))
		for n := range frame {
			p.up.datagrams <- append(make([]byte, offsetSize), frame[:n+1]...)
		}
		is.True(len(read(p.host, len(frame))) < 2*maxCredit)
	})
}

func TestAFrameWrittenInTwoPartsIsNotChargedAsARepeat(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := connect(t, 0, 0, 0).accept()
		frame := ws.AppendMasked(nil, ws.Text, []byte("two parts"))
		write(p.client, frame[:9])
		time.Sleep(time.Second)
		write(p.client, frame[9:])
		p.client.Close()
		is.New(t).Equal(read(p.host, 2*len(frame)), string(frame))
	})
}
