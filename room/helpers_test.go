package room_test

import (
	"log/slog"
	"testing"

	"github.com/matryer/is"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/room/roomtest"
)

func newRoom(t testing.TB, cfg room.Config) *room.Room {
	if cfg.Logger == nil {
		cfg.Logger = slog.New(slog.DiscardHandler)
	}
	r, err := room.New(cfg)
	is.New(t).NoErr(err)
	return r
}

func startRoom(t testing.TB, cfg room.Config) (*room.Room, *roomtest.Clock) {
	r, clock := newRoom(t, cfg), new(roomtest.Clock)
	r.Start(clock.Every)
	return r, clock
}

func tick(r *room.Room, n int) {
	for range n {
		r.Tick()
	}
}

func drop(c *roomtest.Conn) { c.Peer.Disconnect(proto.Dropped) }

// joinStock joins as the stock client does, with no version.
func joinStock(r *room.Room, name string) *roomtest.Conn {
	c := roomtest.Connect(r, room.PeerInfo{})
	c.Say(proto.Join{Name: name})
	return c
}

func watch(r *room.Room) *roomtest.Conn {
	c := roomtest.Connect(r, room.PeerInfo{})
	c.Say(proto.Join{Watch: true, Version: proto.Version})
	return c
}

func snapshots(c *roomtest.Conn) (n int) {
	for _, f := range c.Frames() {
		if f.Kind == room.Snapshot {
			n++
		}
	}
	return n
}

// types lists the "t" of each frame received, with "snapshot" or "map" for binary ones.
func types(c *roomtest.Conn) (list []string) {
	for _, f := range c.Frames() {
		m := struct{ T string }{"snapshot"}
		if proto.IsGzipMap(f.Data) {
			m.T = "map"
		}
		_ = proto.Message{JSON: f.Data}.Decode(&m)
		list = append(list, m.T)
	}
	return list
}

func isClosed(r *room.Room) bool {
	select {
	case <-r.Done():
		return true
	default:
		return false
	}
}

// funcConn is a Conn made of functions, either of which may be nil.
type funcConn struct {
	send  func(room.Frame)
	close func(proto.Reason)
}

func (c funcConn) Send(f room.Frame) {
	if c.send != nil {
		c.send(f)
	}
}

func (c funcConn) Close(r proto.Reason) {
	if c.close != nil {
		c.close(r)
	}
}

var joinFrame = room.Frame{Text: true, Data: proto.Join{}.Append(nil)}
