package client_test

import (
	"math"
	"testing"
	"time"

	"github.com/matryer/is"

	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/transport/client"
)

func TestAPlayerIsDrawnAsSmoothlyAmongAThousandMonsters(t *testing.T) {
	// watch returns the mean error in a runner's drawn speed, in m/s, and how late it is drawn.
	watch := func(monsters int) (judder float64, delay time.Duration) {
		atLag(t, 100*time.Millisecond, room.Config{Level: openField(t), StockRate: true, Hooks: room.Hooks{Tick: circle}}, func(s *scene) {
			s.rate = 1_000_000 / 8
			s.jitter = 0 // Each write draws its own, so the two runs would get different links.
			ann, bob := s.enter(client.Config{}), s.enterAt(70, 0, north)
			bob.keys = proto.Forward
			s.spawnAround(ann, monsters, 60)
			s.run(time.Second, nil)
			frames := 0.0
			s.run(2*time.Second, func() {
				speed := apart(ann.Others[0].Body, ann.before.Others[0].Body) / screenFrame.Seconds()
				judder, frames = judder+math.Abs(speed-physics.RunSpeed), frames+1
			})
			s.is.Equal(len(ann.Actors), monsters)
			judder, delay = judder/frames, ann.Delay
			t.Logf("among %d monsters: off by %.3f m/s, and %v late", monsters, judder, delay)
		})
		return judder, delay
	}
	judder, delay := watch(0)
	crowdedJudder, crowdedDelay := watch(1000)
	is.New(t).True(crowdedJudder < judder+0.05 && crowdedDelay < delay+5*time.Millisecond)
}
