package link

import (
	"bufio"
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net"
	"reflect"
	"runtime"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"
	"weak"

	"github.com/matryer/is"

	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/transport/internal/ws"
)

const (
	handshake = "GET / HTTP/1.1\r\nHost: h\r\n\r\n"
	answer    = "HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\n\r\n"
	oneWay    = 40 * time.Millisecond
	// What is lost from the stream comes again so much later, and holds up the rest.
	resend = 150 * time.Millisecond
)

// A leg is one way of a session, on synctest's time.
type leg struct {
	ctx       context.Context
	datagrams chan []byte
	chunks    chan chunk
	left      []byte

	mu        sync.Mutex
	lose      func() bool
	shuffle   func() time.Duration
	streamed  int
	streamEnd sync.Once
}

type chunk struct {
	due   time.Time
	bytes []byte
}

func (l *leg) SendDatagram(b []byte) error {
	if len(b) > MaxDatagram {
		return errors.New("too large")
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if b = bytes.Clone(b); !l.lose() {
		time.AfterFunc(oneWay+l.shuffle(), func() { l.datagrams <- b })
	}
	return nil
}

func (l *leg) ReceiveDatagram(ctx context.Context) ([]byte, error) {
	select {
	case b := <-l.datagrams:
		return b, nil
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func (l *leg) Write(b []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	due := time.Now().Add(oneWay)
	if l.lose() {
		due = due.Add(resend)
	}
	l.streamed += len(b)
	l.chunks <- chunk{due, bytes.Clone(b)}
	return len(b), nil
}

func (l *leg) Read(b []byte) (int, error) {
	if len(l.left) == 0 {
		select {
		case c, open := <-l.chunks:
			if !open {
				return 0, io.EOF
			}
			time.Sleep(time.Until(c.due))
			l.left = c.bytes
		case <-l.ctx.Done():
			return 0, l.ctx.Err()
		}
	}
	n := copy(b, l.left)
	l.left = l.left[n:]
	return n, nil
}

func (l *leg) Close() error {
	l.streamEnd.Do(func() { close(l.chunks) })
	return nil
}

// An end writes to one leg and reads from the other.
type end struct{ out, in *leg }

func (e end) SendDatagram(b []byte) error                       { return e.out.SendDatagram(b) }
func (e end) ReceiveDatagram(c context.Context) ([]byte, error) { return e.in.ReceiveDatagram(c) }
func (e end) Write(b []byte) (int, error)                       { return e.out.Write(b) }
func (e end) Read(b []byte) (int, error)                        { return e.in.Read(b) }
func (e end) Close() error                                      { return e.out.Close() }

// A pair is both ends of a link, whose handshake has reached the host.
type pair struct {
	host, client net.Conn
	up, down     *leg
}

func connect(t *testing.T, seed uint64, loss float64, shuffle time.Duration) pair {
	is := is.New(t)
	ctx, cut := context.WithCancel(context.Background())
	newLeg := func(way uint64) *leg {
		rng := rand.New(rand.NewPCG(seed, way))
		return &leg{
			ctx: ctx, datagrams: make(chan []byte, 1<<12), chunks: make(chan chunk, 1<<12),
			lose:    func() bool { return rng.Float64() < loss },
			shuffle: func() time.Duration { return time.Duration(rng.Float64() * float64(shuffle)) },
		}
	}
	p := pair{up: newLeg(0), down: newLeg(1)}
	session := func(e end) Session { return Session{Datagrams: e, Stream: e, Cut: cut} }
	p.client = Client(ctx, session(end{p.up, p.down}), func() {})
	write(p.client, []byte(handshake))
	_, err := ReadKey(p.up)
	is.NoErr(err)
	p.host = Host(ctx, session(end{p.down, p.up}), func(error) uint16 { return 0 })
	t.Cleanup(func() {
		p.host.Close()
		p.client.Close()
		time.Sleep(2 * linger)
	})
	return p
}

func (p pair) accept() pair {
	write(p.host, []byte(answer))
	read(p.client, len(answer))
	return p
}

// write and read leave errors to show in what is read.
func write(to io.Writer, b []byte) { _, _ = to.Write(b) }

func read(from io.Reader, n int) string {
	b := make([]byte, n)
	n, _ = io.ReadFull(from, b)
	return string(b[:n])
}

// eachFrame reads frames to the end. They are left masked.
func eachFrame(from io.Reader, take func(h ws.Header, frame, payload []byte)) {
	r := bufio.NewReader(from)
	for {
		h, head, err := ws.PeekHeader(r)
		if err != nil {
			return
		}
		start := len(head)
		if h.Masked {
			start += 4
		}
		frame := []byte(read(r, start+int(h.Length)))
		take(h, frame, frame[start:])
	}
}

func input(seq int) []byte {
	return ws.AppendMasked(nil, ws.Binary, proto.Input{Seq: uint16(seq)}.Append(nil))
}

func snapshot(number, size int) []byte {
	b := binary.BigEndian.AppendUint16([]byte{3}, uint16(number))
	return ws.AppendFrame(nil, ws.Binary, append(b, make([]byte, size)...))
}

func TestTheHostGetsEachFrameOnceAndInOrder(t *testing.T) {
	for seed, loss := range []float64{0, 0.05, 0.3, 0.3, 0.7, 1} {
		synctest.Test(t, func(t *testing.T) {
			p := connect(t, uint64(seed), loss, 50*time.Millisecond).accept()
			go eachFrame(p.client, func(ws.Header, []byte, []byte) {})
			var sent, got []byte
			done := make(chan struct{})
			go func() {
				defer close(done)
				eachFrame(p.host, func(h ws.Header, frame, _ []byte) {
					if h.Opcode != ws.Pong {
						got = append(got, frame...)
					}
				})
			}()
			rng := rand.New(rand.NewPCG(uint64(seed), 2))
			for seq := range 400 {
				frame := input(seq)
				if rng.IntN(10) == 0 && seq < 390 {
					frame = ws.AppendMasked(nil, ws.Text, make([]byte, rng.IntN(1500)))
				}
				sent = append(sent, frame...)
				write(p.client, frame)
				write(p.host, snapshot(seq, 10))
				time.Sleep(proto.TickDuration)
			}
			time.Sleep(time.Second) // The last inputs have none behind them to repeat them.
			p.host.Close()
			<-done
			is.New(t).True(bytes.Equal(got, sent))
		})
	}
}

func TestALostPacketHoldsUpNeitherInputsNorShots(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		is := is.New(t)
		p := connect(t, 0, 0, 0).accept()
		go eachFrame(p.client, func(ws.Header, []byte, []byte) {})
		var mu sync.Mutex
		var arrivals []time.Time
		go eachFrame(p.host, func(ws.Header, []byte, []byte) {
			mu.Lock()
			defer mu.Unlock()
			arrivals = append(arrivals, time.Now())
		})
		start := time.Now()
		for seq := range 200 {
			frame := input(seq)
			p.up.mu.Lock()
			p.up.lose = func() bool { return seq%10 == 3 }
			p.up.mu.Unlock()
			if seq == 53 {
				frame = ws.AppendMasked(nil, ws.Text, make([]byte, 300))
			}
			write(p.client, frame)
			write(p.host, snapshot(seq, 10))
			time.Sleep(proto.TickDuration)
		}
		time.Sleep(oneWay)
		synctest.Wait()
		mu.Lock()
		defer mu.Unlock()
		is.Equal(len(arrivals), 200)
		for seq, at := range arrivals {
			is.True(at.Sub(start) <= time.Duration(seq+1)*proto.TickDuration+oneWay) // with the next at the latest
		}
		is.True(p.up.streamed < 500) // the shot, and the few inputs before it
	})
}

func TestInputsAreAcknowledgedWhenNoSnapshotFitsADatagram(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := connect(t, 0, 0, 0).accept()
		go eachFrame(p.client, func(ws.Header, []byte, []byte) {})
		go eachFrame(p.host, func(ws.Header, []byte, []byte) {})
		for seq := range 200 {
			write(p.client, input(seq))
			write(p.host, snapshot(seq, 2*MaxDatagram))
			time.Sleep(proto.TickDuration)
		}
		p.up.mu.Lock()
		defer p.up.mu.Unlock()
		is.New(t).Equal(p.up.streamed, keySize) // and no input
	})
}

// A datagram with no snapshot has a number too. A client that missed half the range
// of those would take the ones that follow for old.
func TestSnapshotsReturnToDatagramsAfterALongTimeOnTheStream(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := connect(t, 0, 0, 0).accept()
		var last []byte
		go eachFrame(p.client, func(_ ws.Header, frame, _ []byte) { last = frame })
		for n := range 1 << 15 {
			p.down.datagrams <- stamp{number: uint16(1 + n)}.append(nil)
		}
		p.down.datagrams <- append(stamp{number: 1 + 1<<15}.append(nil), 3)
		synctest.Wait()
		is.New(t).Equal(last, ws.AppendFrame(nil, ws.Binary, []byte{3}))
	})
}

func TestSnapshotsStayBetweenTheirFences(t *testing.T) {
	fences := []string{`{"t":"roster"`, `{"t":"respawn"`, `{"t":"map"`, `{"t":"_new"`, `{"sectors":[]`}
	for seed := range uint64(4) {
		synctest.Test(t, func(t *testing.T) {
			is := is.New(t)
			p := connect(t, seed, 0.1, 25*time.Millisecond).accept()
			const count = 600
			var follows [count]int // how many fences each snapshot does
			var messages []string
			rng, sent, large := rand.New(rand.NewPCG(seed, 2)), 0, 0
			go func() {
				defer p.host.Close()
				for n := range count {
					message := fmt.Sprintf(`{"t":"hit","n":%d}`, n)
					if rng.IntN(8) == 0 {
						message = fmt.Sprintf(`%s,"fence":"%s"}`, fences[rng.IntN(len(fences))], strings.Repeat("x", rng.IntN(5000)))
						sent++
					}
					messages, follows[n] = append(messages, message), sent
					size := 10
					if n%50 == 0 {
						size, large = 3000, large+1
					}
					write(p.host, append(ws.AppendFrame(nil, ws.Text, []byte(message)), snapshot(n, size)...))
					time.Sleep(2 * proto.TickDuration)
				}
			}()

			var got []string
			var followed []int
			var numbers []int
			passed, gotLarge := 0, 0
			eachFrame(p.client, func(h ws.Header, frame, payload []byte) {
				is.Equal(frame[0]&fenceBit, byte(0))
				if h.Opcode == ws.Text {
					got = append(got, string(payload))
					passed += bytes.Count(payload, []byte(`"fence"`))
					return
				}
				numbers, followed = append(numbers, int(binary.BigEndian.Uint16(payload[1:]))), append(followed, passed)
				if len(payload) > MaxDatagram {
					gotLarge++
				}
			})
			synctest.Wait()
			is.Equal(got, messages)
			is.Equal(gotLarge, large)
			is.True(len(numbers) > count*3/4)
			for i, n := range numbers {
				is.Equal(followed[i], follows[n])
				is.True(i == 0 || n > numbers[i-1])
			}
		})
	}
}

func TestALostMessageOfTheGamesHoldsUpNoSnapshot(t *testing.T) {
	for _, message := range []string{`{"t":"hit"}`, `{"t":"_entity","slot":1}`, `{"t":"` + strings.Repeat("long", 20) + `"}`} {
		synctest.Test(t, func(t *testing.T) {
			p := connect(t, 0, 0, 0).accept()
			first := true
			p.down.lose = func() bool { defer func() { first = false }(); return first }
			write(p.host, append(ws.AppendFrame(nil, ws.Text, []byte(message)), snapshot(1, 10)...))
			is.New(t).Equal(read(p.client, len(snapshot(1, 10))), string(snapshot(1, 10)))
		})
	}
}

func TestDatagramsThatBringNothingCountAsFrames(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := connect(t, 0, 0, 0).accept()
		first := append(make([]byte, offsetSize), input(0)...)
		for _, b := range [][]byte{first, first, first, {}, {0xff, 0, 0, 0, 1}} {
			p.up.datagrams <- b
		}
		want := string(input(0)[:2]) // The first repeat is paid for.
		got := read(p.host, len(first)-offsetSize+3*len(emptyPong))
		is.New(t).True(strings.HasPrefix(got, want) && strings.HasSuffix(got, strings.Repeat(string(emptyPong), 3)))
	})
}

func TestADeadlineDoesNotKeepAClosedLinkInMemory(t *testing.T) {
	for _, innerFirst := range []bool{false, true} {
		c, inner := newClientConn(Session{Cut: func() {}})
		is.New(t).NoErr(c.SetDeadline(time.Now().Add(time.Hour)))
		pipe := weak.Make((*byte)(reflect.ValueOf(c.Conn.(pipeEnd).Conn).UnsafePointer()))
		if innerFirst {
			inner.Close()
		}
		c.Close()
		for start := time.Now(); pipe.Value() != nil; runtime.GC() {
			is.New(t).True(time.Since(start) < time.Minute)
		}
	}
}

func TestARefusedClientCannotWriteToTheServer(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		is := is.New(t)
		p := connect(t, 0, 0, 0)
		write(p.client, []byte(handshake))
		const refusal = "HTTP/1.1 403 Forbidden\r\nContent-Length: 2\r\n\r\nno"
		write(p.host, []byte(refusal))
		is.Equal(read(p.client, len(refusal)), refusal)
		is.NoErr(p.host.SetReadDeadline(time.Now().Add(time.Minute)))
		is.Equal(read(p.host, 1), "")
	})
}
