package client_test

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

// inDoor reports whether the last frame took the camera into or through the gate, as drawn.
func (a *actor) inDoor() bool {
	eye := physics.Eye(a.Self)
	_, ceil := a.Live.Heights(gate)
	return max(a.Self.X, a.before.Self.X) >= 12 && min(a.Self.X, a.before.Self.X) <= 12.5 && eye.Y > ceil
}

func TestRunningAtADoorCostsNoCorrection(t *testing.T) {
	atEachLag(t, room.Config{Level: works(t)}, func(_ *testing.T, s *scene) {
		ann := s.enterAt(3, 5, east)
		s.setMotion(ann, func(m *level.Motion) { m.Sprint = 11 })
		// She comes back to find it open, closing and shut.
		for lap := range 16 {
			ann.face([]float64{east, west}[lap%2])
			ann.keys = proto.Forward | proto.Sprint*proto.Keys(lap/2%2)
			for math.Abs(ann.Self.X-[]float64{20, 4}[lap%2]) > 0.5 {
				s.run(screenFrame, func() { s.is.True(!ann.inDoor()) })
			}
			ann.keys = 0
			s.run(time.Duration(lap)*70*time.Millisecond, nil)
		}
		s.is.Equal(ann.Corrections, 0)
	})
}

// Bob's coming and going moves the door in ways that Ann cannot foresee.
func TestADoorThatOthersUse(t *testing.T) {
	atEachLag(t, room.Config{Level: works(t)}, func(_ *testing.T, s *scene) {
		ann, bob := s.enterAt(6, 4, east), s.enterAt(19, 6, west)
		for lap := range 10 {
			ann.face([]float64{east, west}[lap%2])
			bob.face([]float64{west, east}[lap%2])
			check := func() { s.is.True(!ann.inDoor() && !bob.inDoor()) }
			lead := time.Duration(lap) * 130 * time.Millisecond
			ann.keys = proto.Forward
			s.run(lead, check)
			bob.keys = proto.Forward
			s.run(2*time.Second-lead, check)
			ann.keys = 0
			s.run(lead, check)
			bob.keys = 0
			s.run(time.Second, check)
		}
		s.is.Equal([]int{ann.Corrections, bob.Corrections}, []int{0, 0})
	})
}

func TestTheCameraNeverPassesAShutDoor(t *testing.T) {
	lock := func(w *room.World, _ *room.Player) error { return w.Lock("gate", true) }
	shut := func(w *room.World, _ *room.Player) error { return w.MoveSector("gate", 0, 0, 20) }
	atEachLag(t, room.Config{Level: works(t)}, func(t *testing.T, s *scene) {
		ann := s.enter(client.Config{})
		s.setMotion(ann, func(m *level.Motion) { m.Sprint = 14 })
		stopped, passed := 0, 0
		// The game bars the way at every moment of her run-up, too late for her to hear of it too.
		for _, bar := range []func(*room.World, *room.Player) error{lock, shut} {
			for _, keys := range []proto.Keys{proto.Forward, proto.Forward | proto.Sprint} {
				for after := time.Duration(0); after < 1300*time.Millisecond; after += 85 * time.Millisecond {
					ann.keys = 0
					s.do(ann, func(w *room.World, p *room.Player) error {
						w.SetLevel(w.Level())
						return w.Teleport(p, level.Spawn{X: 5, Z: 5, Yaw: east})
					})
					s.run(3*s.trip, nil)
					furthest := 0.0
					check := func() {
						if furthest = max(furthest, ann.Self.X); ann.inDoor() {
							_, ceil := ann.Live.Heights(gate)
							t.Errorf("barred after %v with keys %d: the camera went from x = %.2f to %.2f under a door at %.2f", after, keys, ann.before.Self.X, ann.Self.X, ceil)
						}
					}
					ann.keys = keys
					s.run(after, check)
					s.do(ann, bar)
					s.run(1500*time.Millisecond-after, check)
					if s.onHost(ann).X < 12 {
						stopped++
						s.is.True(furthest < 12)
					} else {
						passed++
					}
				}
			}
		}
		s.is.True(stopped > 10 && passed > 10)
	})
}

func TestFeetKeepToALift(t *testing.T) {
	atEachLag(t, room.Config{Level: works(t)}, func(t *testing.T, s *scene) {
		ann, bob, onlooker := s.enterAt(22, 4, east), s.enterAt(22, 6, east), s.enterAt(15, 1, east)
		spectator := s.enter(client.Config{Watch: true})
		ann.keys, bob.keys = proto.Forward, proto.Forward
		s.run(550*time.Millisecond, nil)
		var own, others, top float64
		gap := func(a *actor, b proto.Body) float64 {
			floor, _ := a.Live.Heights(hoist)
			if top = max(top, floor); a.Live.SectorAt(b.X, b.Z) != hoist {
				return 0
			}
			return math.Abs(b.Y - floor)
		}
		for turn := range 40 { // Ann stands, and Bob paces.
			ann.keys, bob.keys = 0, []proto.Keys{proto.Forward, proto.Back}[turn%2]
			s.run(250*time.Millisecond, func() {
				own = max(own, gap(ann, ann.Self), gap(bob, bob.Self))
				for _, a := range []*actor{ann, bob, onlooker, spectator} {
					for _, other := range a.Others {
						others = max(others, gap(a, other.Body))
					}
				}
			})
		}
		t.Logf("own feet are within %.1f mm of the floor, and others' within %.1f mm", 1000*own, 1000*others)
		s.is.True(top > 3.99 && own < 0.03 && others < 0.03)
		s.is.Equal([]int{ann.Corrections, bob.Corrections}, []int{0, 0})
	})
}

func TestASectorThatTheGameMovesCarriesWithNoCorrection(t *testing.T) {
	atEachLag(t, room.Config{Level: works(t)}, func(_ *testing.T, s *scene) {
		const cage = 8
		ann := s.enterAt(18, 12, north)
		for _, height := range []float64{2, -3} {
			s.do(ann, func(w *room.World, _ *room.Player) error { return w.MoveSector("cage", height, height+4, 5) })
			s.run(2*time.Second, func() {
				floor, _ := ann.Live.Heights(cage)
				s.is.True(math.Abs(ann.Self.Y-floor) < 0.03)
			})
			s.is.Equal(ann.Self.Y, height)
		}
		s.is.Equal(ann.Corrections, 0)
	})
}
