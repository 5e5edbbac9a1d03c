package client_test

// The tests of this file and of movers_test.go count the corrections that a player sees when a game or a map
// changes how the player moves. With -v, they print what they measure.

import (
	"math"
	"testing"
	"time"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/transport/client"
)

func (s *scene) setMotion(a *actor, change func(*level.Motion)) {
	s.do(a, func(w *room.World, p *room.Player) error {
		m := p.Motion()
		change(&m)
		return w.SetMotion(p, m)
	})
}

func TestAKnownMotionCostsNoCorrection(t *testing.T) {
	atEachLag(t, room.Config{Level: works(t)}, func(_ *testing.T, s *scene) {
		ann := s.enterAt(1, 2, east)
		for _, change := range []func(*level.Motion){
			func(m *level.Motion) { m.Sprint = 11.3 },
			func(m *level.Motion) { m.Run, m.Sprint, m.Jump, m.Gravity = 1.7, 0, 3, 4.4 },
			func(m *level.Motion) { *m = m.Frozen() },
		} {
			s.setMotion(ann, change)
			s.run(time.Second, nil)
			fastest := 0.0
			for _, keys := range []proto.Keys{proto.Forward | proto.Sprint, proto.Back | proto.Jump, proto.Back | proto.Left | proto.Sprint} {
				ann.keys = keys
				s.run(600*time.Millisecond, func() {
					fastest = max(fastest, math.Abs(ann.Self.X-ann.before.Self.X)/screenFrame.Seconds())
				})
			}
			ann.keys = 0
			s.run(2*time.Second, nil)
			s.is.True(math.Abs(fastest-max(ann.Motion.Run, ann.Motion.Sprint)) < 0.01)
			s.is.Equal(ann.Corrections, 0)
			s.is.True(apart(ann.Self, s.onHost(ann)) < 1e-3)
		}
	})
}

func TestPadsAndTeleportersCostNoCorrection(t *testing.T) {
	atEachLag(t, room.Config{Level: works(t)}, func(_ *testing.T, s *scene) {
		ann, bob := s.enterAt(3, 8, south), s.enterAt(17, 3, north)
		ann.keys, bob.keys = proto.Forward, proto.Forward
		s.run(700*time.Millisecond, func() {
			for _, other := range ann.Others { // Bob is never drawn on his way between the two ends.
				s.is.True(other.X < 18 || other.X > 40)
			}
		})
		s.is.True(bob.Self.X > 40 && math.Abs(bob.Self.Yaw-1.57) < 1e-3)
		bob.face(south) // and back by a teleporter that is a line
		s.run(1500*time.Millisecond, nil)
		ann.keys, bob.keys = 0, 0
		s.run(time.Second, nil)
		s.is.True(math.Abs(ann.Self.Y-3) < 1e-3)
		s.is.True(math.Abs(bob.Self.X-20) < 1e-3 && bob.Self.Yaw == 0)
		s.is.Equal([]int{ann.Corrections, bob.Corrections}, []int{0, 0})
	})
}

func TestASurpriseCostsOneCorrectionThatFades(t *testing.T) {
	push := func(v level.Vec) func(*scene, *actor) {
		return func(s *scene, a *actor) {
			s.do(a, func(w *room.World, p *room.Player) error { return w.Push(p, v) })
		}
	}
	for name, surprise := range map[string]func(*scene, *actor){
		"knockback": push(level.Vec{X: 12, Y: 4}),
		"blast":     push(level.Vec{X: 40, Y: 15, Z: 30}),
		"freeze":    func(s *scene, a *actor) { s.setMotion(a, func(m *level.Motion) { *m = m.Frozen() }) },
		"haste":     func(s *scene, a *actor) { s.setMotion(a, func(m *level.Motion) { m.Run = 20 }) },
	} {
		t.Run(name, func(t *testing.T) {
			atEachLag(t, room.Config{Level: openField(t)}, func(t *testing.T, s *scene) {
				ann := s.enter(client.Config{})
				ann.keys = proto.Forward
				s.run(time.Second, nil)
				start := ann.Self
				surprise(s, ann)
				// What the camera has to make up is the way that it went unawares.
				var longest, owed float64
				s.run(3*time.Second, func() {
					if ann.Corrections > ann.before.Corrections {
						state := s.stateOf(ann)
						speed := level.Vec{X: state.VX, Y: state.VY, Z: state.VZ}.Distance(level.Vec{})
						owed = (speed + math.Abs(state.Motion.Run-physics.RunSpeed)) * s.trip.Seconds()
					}
					longest = max(longest, apart(ann.Self, ann.before.Self))
				})
				ann.keys = 0
				s.run(2*time.Second, nil)
				t.Logf("about %.2f m to make up; the camera's longest move in a frame was %.2f m", owed, longest)
				s.is.Equal(ann.Corrections, 1)
				s.is.True(longest < owed/3+0.1)
				s.is.True(ann.Self.Yaw == start.Yaw && apart(ann.Self, s.onHost(ann)) < 1e-3)
			})
		})
	}
}

func TestPlacingLeavesTheCameraAlone(t *testing.T) {
	atEachLag(t, room.Config{Level: openField(t)}, func(_ *testing.T, s *scene) {
		ann, bob := s.enter(client.Config{}), s.enter(client.Config{})
		s.do(ann, func(w *room.World, p *room.Player) error {
			if err := w.SetColor(p, "#123456"); err != nil {
				return err
			}
			return w.Place(p, level.Vec{X: 100, Y: 5})
		})
		turned := 0.0
		s.run(2*time.Second, func() {
			s.is.True(math.Abs(ann.Self.Yaw-turned) < 1e-9)
			ann.Turn(0.02, 0.001)
			turned += 0.02
			s.is.True(bob.Others[0].X == 0 || bob.Others[0].X == 100)
		})
		s.is.True(ann.Self.X == 100 && ann.Self.Y == 0 && ann.Self.Pitch > 0.1)
		s.is.Equal(bob.Roster.Players[0].Color, "#123456")
	})
}

func TestASolidPlayerWhoStandsStillCostsNoCorrection(t *testing.T) {
	atEachLag(t, room.Config{Level: openField(t), Solid: true}, func(_ *testing.T, s *scene) {
		bob := s.enterAt(20.123, -3.456, north)
		for _, aside := range []float64{0, 0.07, 0.5} { // head on, then glancing
			ann := s.enterAt(bob.Self.X+aside, 0, north)
			ann.keys = proto.Forward
			nearest := math.Inf(1)
			s.run(2*time.Second, func() { nearest = min(nearest, apart(ann.Self, bob.Self)) })
			s.is.True(math.Abs(nearest-2*physics.Radius) < 0.01)
			s.is.Equal([]int{ann.Corrections, bob.Corrections}, []int{0, 0})
			s.do(ann, func(w *room.World, p *room.Player) error { w.SetSolid(p, false); return nil })
		}
	})
}

// A fast player must not be taken for one who has been put somewhere else.
func TestFastPlayersAreDrawnEvenly(t *testing.T) {
	atEachLag(t, room.Config{Level: openField(t)}, func(t *testing.T, s *scene) {
		ann, bob := s.enter(client.Config{}), s.enter(client.Config{})
		s.enter(client.Config{}) // so that a snapshot holds two steps
		s.setMotion(ann, func(m *level.Motion) { m.Run = 60 })
		s.run(time.Second, nil)
		ann.keys = proto.Forward
		s.run(time.Second, nil)
		slowest, fastest := math.Inf(1), 0.0
		s.run(4*time.Second, func() {
			speed := (bob.before.Others[0].Z - bob.Others[0].Z) / screenFrame.Seconds()
			slowest, fastest = min(slowest, speed), max(fastest, speed)
		})
		t.Logf("60 m/s is drawn as %.1f to %.1f", slowest, fastest)
		s.is.True(slowest > 30 && fastest < 90)
	})
}

func TestAPlayerWhoseLinkIsCutLands(t *testing.T) {
	atEachLag(t, room.Config{Level: openField(t)}, func(_ *testing.T, s *scene) {
		bob, ann := s.enter(client.Config{}), s.enter(client.Config{})
		ann.keys = proto.Jump
		s.run(s.trip/2+300*time.Millisecond, nil)
		s.is.True(s.onHost(ann).Y > 1)
		s.silence()
		s.run(1500*time.Millisecond, nil)
		s.is.True(s.onHost(ann).Ground && math.Abs(bob.Others[0].Y) < 0.01)
	})
}
