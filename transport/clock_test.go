package transport

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/matryer/is"
	"github.com/tinyfps/tinyfps/proto"
)

func TestTheRealTimerKeepsItsPhaseAndReportsLateness(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const tick = proto.TickDuration
		start, stopped := time.Now(), make(chan struct{})
		var got [][3]time.Duration
		runTimer(start, 2*tick, stopped, func(now time.Time, late, starved time.Duration) {
			switch got = append(got, [3]time.Duration{now.Sub(start), late, starved}); len(got) {
			case 1:
				time.Sleep(5*tick + time.Millisecond)
			case 3:
				close(stopped)
			}
		})
		is.New(t).Equal(got, [][3]time.Duration{{2 * tick}, {7 * tick, 3*tick + time.Millisecond}, {8 * tick}}) // Its own slowness is not starving.
	})
}
