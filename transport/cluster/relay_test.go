package cluster

import (
	"bytes"
	"io"
	"math/rand/v2"
	"net"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/matryer/is"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/transport/internal/ws"
)

func frame(op ws.Opcode, payload []byte) []byte { return ws.AppendFrame(nil, op, payload) }

func TestFollowFindsEveryBoundary(t *testing.T) {
	is := is.New(t)
	var stream []byte
	ends := map[int]bool{}
	for _, size := range []int{0, 1, 125, 126, 127, 0, 256, 0xffff, 0x10000, 3} {
		stream = append(stream, frame(ws.Binary, bytes.Repeat([]byte{0x88}, size))...)
		ends[len(stream)] = true
	}
	random := rand.New(rand.NewPCG(1, 2))
	for _, most := range []int{1, 7, 300, 100000} {
		var f ws.Scanner
		for at := 0; at < len(stream); {
			at += len(follow(&f, stream[at:min(at+1+random.IntN(most), len(stream))], false))
			is.Equal(f.BetweenFrames(), ends[at])
		}
		is.True(!f.Closed())
	}
}

func TestHowARelayEnds(t *testing.T) {
	const silence, stall = 8 * time.Second, 15 * time.Second
	var (
		one       = frame(ws.Binary, []byte("snapshot"))
		reconnect = frame(ws.Close, proto.Reconnect.Append(nil))
		kicked    = frame(ws.Close, proto.Kicked.Append(nil))
		dies      = func(_ *relay, owner net.Conn) { owner.Close() }
		hangs     = func(*relay, net.Conn) {}
		interrupt = func(r *relay, _ net.Conn) { r.interrupt() }
	)
	for name, c := range map[string]struct {
		sent  []byte
		then  func(*relay, net.Conn)
		want  []byte
		after time.Duration // with linger, for a client that does not close
	}{
		"the owner dies":                         {one, dies, slices.Concat(one, reconnect), linger},
		"the owner dies in a frame":              {one[:5], dies, one[:5], linger},
		"the owner closes":                       {kicked, dies, kicked, linger},
		"the owner hangs":                        {one, hangs, slices.Concat(one, reconnect), silence + linger},
		"interrupted":                            {one, interrupt, slices.Concat(one, reconnect), linger},
		"interrupted in a frame that never ends": {one[:1], interrupt, one[:1], linger},
		"interrupted in a frame": {one[:5], func(r *relay, owner net.Conn) {
			r.interrupt()
			synctest.Wait()
			_, _ = owner.Write(slices.Concat(one[5:], one[:3]))
		}, slices.Concat(one, reconnect), linger},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				is := is.New(t)
				r, client, owner := pipedRelay(silence, stall)
				began := time.Now()
				go r.run([]byte("101"))
				go func() {
					_, _ = owner.Write(c.sent)
					time.Sleep(time.Nanosecond)
					c.then(r, owner)
				}()
				got, err := io.ReadAll(client)
				is.NoErr(err)
				is.Equal(got, append([]byte("101"), c.want...))
				is.Equal(time.Since(began).Round(time.Millisecond), c.after)
			})
		})
	}
	t.Run("the client stops reading", func(t *testing.T) {
		synctest.Test(t, func(t *testing.T) {
			r, _, _ := pipedRelay(silence, stall)
			began := time.Now()
			r.run([]byte("101"))
			is.New(t).Equal(time.Since(began), stall)
		})
	})
}

func pipedRelay(silence, stall time.Duration) (r *relay, client, owner net.Conn) {
	r = &relay{silence: silence, stall: stall}
	client, r.client = net.Pipe()
	owner, r.owner = net.Pipe()
	r.fromClient, r.fromOwner = r.client, r.owner
	return r, client, owner
}
