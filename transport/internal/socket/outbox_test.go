package socket

import (
	"strconv"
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
		"abA":   "Ab",   // and keeps its turn
		"abs":   "sab",  // a snapshot passes every state
		"amb":   "amb",  // but a message does not
		"saSAS": "SA",
		"asmSA": "mSA",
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

// A slowLink is a kernel's buffer that a link drains.
type slowLink struct {
	outbox
	perSnapshot       int // bytes that the link carries
	buffered          int
	skipped, messages int
	seen              map[byte]int // how often each of the first topics got through
	stream            ws.Scanner
}

// interval queues a snapshot among some states and a message, and lets the link work until the next.
func (l *slowLink) interval(topics []string) {
	for i, topic := range topics {
		l.push(room.Frame{Data: append([]byte{'a', byte(i % 251)}, make([]byte, 100)...), Topic: topic, Shared: true})
	}
	l.push(room.Frame{Data: []byte("m")})
	if l.push(room.Frame{Data: make([]byte, 200), Kind: room.Snapshot}) {
		l.skipped++
	}
	for l.buffered < 2*ws.KernelBuffer {
		b, _ := l.take(nil, unrationed)
		if l.buffered += len(b); len(b) == 0 {
			break
		}
		for len(b) > 0 {
			n, _, found := l.stream.Next(b)
			if b = b[n:]; found && b[0] == 'a' {
				l.seen[b[1]]++
			} else if found && b[0] == 'm' {
				l.messages++
			}
		}
	}
	l.buffered = max(l.buffered-l.perSnapshot, 0)
}

func topics(n int) (names []string) {
	for i := range n {
		names = append(names, "_entity "+strconv.Itoa(i))
	}
	return names
}

func TestStatesLeaveRoomForSnapshotsOnASlowLink(t *testing.T) {
	const snapshots, megabit = 300, 125000 / 30
	for _, n := range []int{102, 300, 512, 1024} {
		l, names := slowLink{perSnapshot: megabit, seen: map[byte]int{}}, topics(n)
		for range snapshots {
			l.interval(names)
		}
		states := 0
		for _, times := range l.seen {
			states += times
		}
		t.Logf("%d states: %d of %d snapshots skipped, and states had %d%% of the link", n, l.skipped, snapshots, states*104*100/(snapshots*megabit))
		if l.skipped > snapshots/20 || l.messages < snapshots-3 || len(l.seen) != min(n, 251) || states*104 < snapshots*megabit*6/10 {
			t.Errorf("%d states: that is too few, with %d messages and %d topics", n, l.messages, len(l.seen))
		}
	}
}

func TestStatesAreNotHeldBackOnAFastLinkOrOnceSnapshotsStop(t *testing.T) {
	is := is.New(t)
	var o outbox
	fill := func() {
		o.push(room.Frame{Data: []byte("s"), Kind: room.Snapshot})
		for _, topic := range topics(300) {
			o.push(room.Frame{Data: make([]byte, 100), Topic: topic, Shared: true})
		}
	}
	drain := func() (emptied bool) {
		for b := []byte{0}; len(b) > 0; {
			b, _ = o.take(nil, unrationed)
		}
		return o.empty()
	}
	for range 5 {
		fill()
		is.True(drain())
	}
	fill() // The link stalls.
	fill()
	is.True(!drain())
	is.True(!o.allowance.sweep() && o.allowance.sweep())
	is.True(drain())
}

// The time for one state should be the same for any number of them.
func BenchmarkReplacingStates(b *testing.B) {
	for _, n := range []int{102, 300, 512, 1024} {
		b.Run(strconv.Itoa(n), func(b *testing.B) {
			var o outbox
			names, data := topics(n), make([]byte, 100)
			for i := 0; b.Loop(); i++ {
				o.push(room.Frame{Data: data, Topic: names[i%n], Shared: true})
			}
		})
	}
}
