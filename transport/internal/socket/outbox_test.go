package socket

import (
	"testing"

	"github.com/matryer/is"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/transport/internal/ws"
)

func TestAReplacementJoinsTheBackAndMemoryStaysFlat(t *testing.T) {
	is := is.New(t)
	var o outbox
	o.push(room.Frame{Data: []byte("r"), Text: true, Kind: room.Roster})
	o.push(room.Frame{Data: []byte("s"), Kind: room.Snapshot})
	o.push(room.Frame{Data: []byte("m"), Text: true})
	is.True(o.push(room.Frame{Data: []byte("R"), Text: true, Kind: room.Roster}))
	is.Equal(len(o.items), 2) // The snapshot would have overtaken the roster.
	newest := room.Frame{Data: []byte("S"), Kind: room.Snapshot}
	is.Equal(testing.AllocsPerRun(10000, func() { o.push(newest) }), 0.0)
	o.pushControl(ws.Ping, nil)
	is.Equal(o.unsent(), 3+2)
	wire, frames := o.take(nil)
	is.Equal(string(wire), "\x89\x00\x81\x01m\x81\x01R\x82\x01S")
	is.True(frames == 4 && o.empty() && o.unsent() == 0)
}

func TestAMapIsNotCopiedAndDoesNotHoldUpTheClose(t *testing.T) {
	is := is.New(t)
	var o outbox
	o.push(room.Frame{Data: make([]byte, 8<<20), Text: true, Shared: true})
	wire, _ := o.take(nil)
	is.Equal(len(wire)+cap(o.bytes)+o.unsent(), 4+chunkSize)
	o.finish(proto.Reason{Code: 1001})
	wire, _ = o.take(nil)
	is.Equal(string(wire), "\x88\x02\x03\xe9")
}
