package socket

import (
	"testing"
	"unicode"

	"github.com/matryer/is"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/transport/internal/ws"
)

// sent queues frames of one letter each, and returns the order in which they go
// out. r is a roster, s a snapshot, a and b are states, and the rest are messages.
// A capital is a newer one of the same kind, and * a message that fills a chunk.
func sent(letters string) (order string) {
	var o outbox
	for _, letter := range letters {
		f := room.Frame{Data: []byte{byte(letter)}}
		switch lower := unicode.ToLower(letter); lower {
		case 'r':
			f.Kind = room.Roster
		case 's':
			f.Kind = room.Snapshot
		case 'a', 'b':
			f.Topic, f.Shared = string(lower), true
		case '*':
			f.Data = append(f.Data, make([]byte, chunkSize)...)
		}
		o.push(f)
	}
	var stream ws.Scanner
	for !o.empty() {
		for b, _ := o.take(nil, unrationed); len(b) > 0; {
			n, _, found := stream.Next(b)
			if b = b[n:]; found {
				order += string(b[0])
			}
		}
	}
	return order
}

func TestWhatReplacesWhat(t *testing.T) {
	for queued, want := range map[string]string{
		"smS":   "mS",   // a snapshot never passes a message
		"rsR":   "R",    // and does not outlast its roster
		"rmRn":  "rmRn", // a message never comes before the roster that it followed
		"r*sRn": "R*n",  // but a client that is far behind skips to the newest
		"abmA":  "bmA",  // a state replaces its own topic alone
		"saSAS": "SA",   // and keeps its turn among snapshots
		"asmSA": "mAS",
		"aRA":   "RA",
	} {
		if got := sent(queued); got != want {
			t.Errorf("%s went out as %s, want %s", queued, got, want)
		}
	}
}

func TestAStateThatHasBegunIsFinished(t *testing.T) {
	is := is.New(t)
	var o outbox
	o.push(room.Frame{Data: make([]byte, chunkSize+1), Topic: "a", Shared: true})
	o.take(nil, unrationed)
	is.True(!o.push(room.Frame{Data: []byte("A"), Topic: "a", Shared: true}))
	wire, _ := o.take(nil, unrationed)
	is.Equal(string(wire), "\x80\x01\x00\x82\x01A")
}

func TestReplacingKeepsMemoryFlatAndPingsGoFirst(t *testing.T) {
	is := is.New(t)
	var o outbox
	o.push(room.Frame{Data: []byte("m"), Text: true})
	newest := room.Frame{Data: []byte("S"), Kind: room.Snapshot}
	is.Equal(testing.AllocsPerRun(10000, func() { o.push(newest) }), 0.0)
	o.pushControl(ws.Ping, nil)
	is.Equal(o.unsent(), 3+2)
	wire, frames := o.take(nil, unrationed)
	is.Equal(string(wire), "\x89\x00\x81\x01m\x82\x01S")
	is.True(frames == 3 && o.empty() && o.unsent() == 0)
}

func TestAMapIsNotCopiedAndDoesNotHoldUpTheClose(t *testing.T) {
	is := is.New(t)
	var o outbox
	o.push(room.Frame{Data: make([]byte, 8<<20), Text: true, Shared: true})
	wire, _ := o.take(nil, unrationed)
	is.Equal(len(wire)+cap(o.bytes)+o.unsent(), 4+chunkSize)
	o.finish(proto.Reason{Code: 1001})
	wire, _ = o.take(nil, unrationed)
	is.Equal(string(wire), "\x88\x02\x03\xe9")
}

func unrationed() bool { return true }
