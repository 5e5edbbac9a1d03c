package roomtest

import (
	"bytes"
	"slices"
	"sync"
	"time"

	"github.com/tinyfps/tinyfps/interp"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
)

// A Conn is a client without a socket. It records everything that its room sends, and is safe for
// concurrent use. Its methods panic on misuse, which fails the test.
type Conn struct {
	// Peer lets a test send raw frames, or disconnect.
	Peer *room.Peer

	info  room.PeerInfo
	token string // that it joined with

	mu     sync.Mutex
	frames []room.Frame
	closed error
	seq    uint16

	answersLoads bool
	loads        int // changes of level that it will answer at the next roster

	actors     interp.Actors
	actorsRead int // the frames that those have had
}

// Connect connects a client that has not joined, and that sends nothing by itself. After Say(proto.Join{})
// it is a stock client.
func Connect(r *room.Room, info room.PeerInfo) *Conn {
	c := &Conn{info: info}
	var err error
	if c.Peer, err = r.Connect(c, info); err != nil {
		panic(err)
	}
	return c
}

// Join connects a native client and asks for a seat. As with the library's real clients, the player falls
// and can be pushed while it sends no input, it waits in the queue of a full room, and its snapshots are
// [proto.Snapshot.Compact]. The client loads a new level at once.
func Join(r *room.Room, name string) *Conn { return JoinAs(r, room.PeerInfo{Name: name}) }

// JoinAs is like [Join], for a client that the server has admitted with an identity.
func JoinAs(r *room.Room, info room.PeerInfo) *Conn {
	c := Connect(r, info)
	c.answersLoads = true
	c.Say(proto.Join{Version: proto.Version})
	return c
}

// Say sends the room a text message of the protocol.
func (c *Conn) Say(m proto.Text) { c.Peer.Receive(room.Frame{Data: m.Append(nil), Text: true}) }

// Message sends the room a game message.
func (c *Conn) Message(t string, v any) {
	m, err := proto.NewMessage(t, v)
	if err != nil {
		panic(err)
	}
	c.Say(m)
}

// Input sends the room the next input. By default a room accepts ten inputs in a burst, so advance the
// clock between inputs.
func (c *Conn) Input(keys proto.Keys, yaw, pitch float64) {
	c.Step(proto.Input{Keys: keys, Yaw: yaw, Pitch: pitch})
}

// Step is like [Conn.Input], for an input with a stick or an aim. It sets the input's Seq.
func (c *Conn) Step(in proto.Input) {
	c.mu.Lock()
	in.Seq = c.seq
	c.seq++
	c.mu.Unlock()
	c.Peer.Receive(room.Frame{Data: in.Append(nil)})
}

// Hold holds keys for a duration. For each tick, it sends one input and advances the clock.
func (c *Conn) Hold(clock *Clock, keys proto.Keys, yaw float64, d time.Duration) {
	for range d.Round(proto.TickDuration) / proto.TickDuration {
		c.Input(keys, yaw, 0)
		clock.Advance(proto.TickDuration)
	}
}

// Send records a frame. The room calls it.
func (c *Conn) Send(f room.Frame) {
	for range c.record(f) {
		c.Say(proto.Load{})
	}
}

var loadStart = bytes.TrimSuffix(proto.Load{}.Append(nil), []byte("}"))

// record returns the number of changes of level that take effect with the frame.
func (c *Conn) record(f room.Frame) (loaded int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if !f.Shared {
		f.Data = bytes.Clone(f.Data)
	}
	c.frames = append(c.frames, f)
	if c.answersLoads && bytes.HasPrefix(f.Data, loadStart) {
		c.loads++
	}
	if f.Kind == room.Roster {
		loaded, c.loads = c.loads, 0
	}
	return loaded
}

// Close records the reason. The room calls it.
func (c *Conn) Close(reason proto.Reason) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.closed = reason
}

// Err returns the [proto.Reason] with which the room closed the connection, or nil while it is open.
func (c *Conn) Err() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.closed
}

// Frames returns all frames received, oldest first.
func (c *Conn) Frames() []room.Frame {
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.Clip(c.frames)
}
