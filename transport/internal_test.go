package transport

import (
	"bytes"
	"log/slog"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/lxzan/gws"
	"github.com/matryer/is"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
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
	o.pushControl(gws.OpcodePing, nil)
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

// On a socket, the meter refuses these bytes before gws sees them.
func TestAPanicInGWSEndsOnlyItsParser(t *testing.T) {
	is := is.New(t)
	p := newParser(newUpgrader(4096))
	reason, ended := p.feed([]byte{0x82, 0xff, 0x80, 0, 0, 0, 0, 0, 0, 1, 1, 2, 3, 4}, nil)
	is.True(ended && reason == proto.Malformed)
}

// FuzzParserHandover checks what lets sockets share a parser: whenever the meter
// says that a stream is between messages, gws takes another client's message
// as if it were its first.
func FuzzParserHandover(f *testing.F) {
	f.Add([]byte("\x01\x81\x00\x00\x00\x00a\x89\x80\x00\x00\x00\x00\x80\xfe\x00\x01\x00\x00\x00\x00b"), uint8(0))
	f.Add([]byte("\x82\xff\x00\x00\x00\x00\x00\x00\x00\x01\x01\x02\x03\x04a\x02\x80\x00\x00\x00\x00"), uint8(2))
	var limits Limits
	is.New(f).NoErr(limits.fill())
	upgrader := newUpgrader(limits.MessageBytes)
	f.Fuzz(func(t *testing.T, stream []byte, piece uint8) {
		is := is.New(t)
		m, p := newMeter(&limits), newParser(upgrader)
		defer p.stop()
		for b := range slices.Chunk(stream, 1+int(piece)) {
			if _, refusal := m.scan(b); refusal != nil {
				return
			}
			if _, ended := p.feed(b, func(gws.Opcode, []byte) {}); ended {
				return
			}
			if m.betweenMessages() {
				var got []string
				_, ended := p.feed([]byte("\x81\x82\x00\x00\x00\x00ok"), func(_ gws.Opcode, b []byte) { got = append(got, string(b)) })
				is.True(!ended && slices.Equal(got, []string{"ok"}))
			}
		}
	})
}

func TestTheRealTimerKeepsItsPhaseAndReportsLateness(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const tick = proto.TickDuration
		start, stopped := time.Now(), make(chan struct{})
		var got [][2]time.Duration
		runTimer(start, 2*tick, stopped, func(now time.Time, late time.Duration) {
			switch got = append(got, [2]time.Duration{now.Sub(start), late}); len(got) {
			case 1:
				time.Sleep(5*tick + time.Millisecond)
			case 3:
				close(stopped)
			}
		})
		is.New(t).Equal(got, [][2]time.Duration{{2 * tick, 0}, {7 * tick, 3*tick + time.Millisecond}, {8 * tick, 0}})
	})
}

func TestTheLogSaysWhatItWithheld(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var out bytes.Buffer
		log := slog.New(newLogLimiter(slog.NewTextHandler(&out, nil)))
		for i := range 25 {
			log.With("i", i).Info("noise")
		}
		time.Sleep(logWindow)
		log.Info("noise")
		is.New(t).True(strings.Count(out.String(), "\n") == 11 && strings.HasSuffix(out.String(), "withheld_before=15\n"))
	})
}
