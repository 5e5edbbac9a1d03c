package interp_test

import (
	"testing"
	"time"

	"github.com/matryer/is"

	"github.com/tinyfps/tinyfps/interp"
	"github.com/tinyfps/tinyfps/proto"
)

// A player fires with each step, and then more of its inputs arrive at once than its track
// will count. transport/web/test/timeline.test.js has the same.
func TestEventsKeepTheirOrderThroughABurstOfInputs(t *testing.T) {
	is := is.New(t)
	var tl interp.Timeline
	var ack uint16
	var shown int32
	for n := range 40 {
		steps := 2
		if n == 20 {
			steps = 30
		}
		s := proto.Snapshot{Tick: uint16(2 * n), Compact: true}
		for range steps {
			ack++
			s.Extras.Events = proto.Event{Ack: uint8(ack), Name: "fire", Value: int32(ack)}.Append(s.Extras.Events)
		}
		s.Players = []proto.Player{{Ack: ack}}
		now := time.Unix(0, 0).Add(time.Duration(2*n) * proto.TickDuration)
		if n == 19 { // It is late, so its events are still waiting.
			now = now.Add(2 * proto.TickDuration)
		}
		tl.Push(s, now)
		for _, e := range tl.Events(now, nil) {
			shown++
			is.Equal(e.Value, shown)
		}
	}
	is.True(shown > 100)
}
