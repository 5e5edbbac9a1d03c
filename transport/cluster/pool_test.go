package cluster

import (
	"bytes"
	"context"
	"net"
	"net/http"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/matryer/is"
	"github.com/nats-io/nats.go"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/transport"
	"github.com/tinyfps/tinyfps/transport/cluster/internal/nodetest"
	"github.com/tinyfps/tinyfps/transport/internal/gate"
)

var (
	quickHub = transport.Config{
		Pools: []string{"quick"},
		NewRoom: func(string) (room.Config, error) {
			return room.Config{MaxPlayers: 10, HoldSeat: nodetest.Patience}, nil
		},
	}
	quickJoin = proto.Join{Version: proto.Version}
)

// slowMotion is ownTime at a tenth of its speed. In real time, the snapshots of 200
// players under the race detector leave no CPU for the NATS server in the same process.
func slowMotion(period time.Duration, wake func(time.Time)) (stop func()) {
	const slower = 10
	began := time.Now()
	return ownTime(slower*period, func(now time.Time) { wake(began.Add(now.Sub(began) / slower)) })
}

func TestQuickPlayOverThreeNodes(t *testing.T) {
	is, url, hub := is.New(t), newNATS(t), quickHub
	hub.Every = slowMotion
	var nodes [3]testNode
	for i := range nodes {
		nodes[i] = start(t, Config{NATS: url, Hub: hub})
	}
	players := make([]*nodetest.Player, 200)
	var arriving sync.WaitGroup
	for i := range players {
		arriving.Go(func() {
			var err error
			players[i], err = nodetest.Dial(t, nodes[i%3].url+"/?pool=quick", nil)
			is.NoErr(err)
		})
	}
	arriving.Wait()
	for _, p := range players {
		p.Join(quickJoin)
	}
	for _, p := range players {
		nodetest.Until(t, "the player has a seat", func() bool { return p.Seen().Snapshots > 0 })
		is.True(!p.Seen().Full)
	}
	for _, n := range nodes {
		partFilled := 0
		for _, r := range n.Hub().Rooms() {
			if r.Players < 10 {
				partFilled++
			}
		}
		is.Equal([]int{len(n.Hub().Rooms()), partFilled}, []int{7, 1}) // for 66 or 67
	}

	for i, p := range players[:20] { // Each comes back through another node.
		p.Conn.Close()
		seat, join := p.Seen(), quickJoin
		join.Token = seat.Token
		back := nodetest.Play(t, nodes[(i+1)%3].url+"/"+seat.Room, join).Seen()
		is.Equal([]any{back.Room, back.Token, back.Roster.You}, []any{seat.Room, seat.Token, seat.Roster.You})
	}
}

// A forgetfulLink to NATS loses the answer to the first request about a room.
type forgetfulLink struct {
	net.Conn
	lost atomic.Bool
}

func (l *forgetfulLink) Dial(network, addr string) (_ net.Conn, err error) {
	l.Conn, err = net.Dial(network, addr)
	return l, err
}

func (l *forgetfulLink) Write(b []byte) (int, error) {
	if bytes.Contains(b, []byte("."+roomPrefix)) && !l.lost.Swap(true) {
		b = bytes.ReplaceAll(b, []byte("_INBOX."), []byte("_OTHER."))
	}
	return l.Conn.Write(b)
}

func TestQuickPlayOutlastsALostAnswerFromNATS(t *testing.T) {
	t.Parallel()
	link := new(forgetfulLink)
	a := start(t, Config{NATS: newNATS(t), NATSOptions: []nats.Option{nats.SetCustomDialer(link)}, Hub: quickHub})
	nodetest.Play(t, a.url+"/?pool=quick", quickJoin)
	is.New(t).True(link.lost.Load())
}

func TestADrainingNodePassesQuickPlayOn(t *testing.T) {
	t.Parallel()
	is := is.New(t)
	a, b := pair(t, quickHub)
	a.knows(t, b)
	nodetest.Play(t, a.url+"/?pool=quick", quickJoin)
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	is.Equal(a.Drain(ended), context.Canceled)
	name := nodetest.Play(t, a.url+"/?pool=quick", quickJoin).Seen().Room
	is.Equal(a.owner(t, name), "b")

	refused, _ := refusal(t, a.url+"/?pool=none")
	is.Equal(refused, gate.Refusal{Status: http.StatusNotFound, Text: "this server has no such pool of rooms"})
	page, err := nodetest.Dial(t, a.url+"/?pool=none&_explain", nil)
	is.NoErr(err)
	is.Equal(page.Closed(t), proto.Policy.Code) // The owner's refusal reaches a page too.
}
