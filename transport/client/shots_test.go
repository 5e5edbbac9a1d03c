package client_test

import (
	"math"
	"testing"
	"time"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/room/rewind"
	"github.com/tinyfps/tinyfps/transport/client"
)

// A gallery counts the shots of a room, and those that hit.
type gallery struct {
	history     rewind.History
	shots, hits int
}

func (g *gallery) config(l *level.Level) room.Config {
	return room.Config{Level: l, Hooks: room.Hooks{
		Tick: g.history.Record,
		Message: func(w *room.World, p *room.Player, m proto.Message) {
			var aim proto.Aim
			if m.Decode(&aim) != nil {
				return
			}
			g.shots++
			if shot, err := g.history.Shoot(w, p, aim, nil); err == nil && shot.Hit != nil {
				g.hits++
			}
		},
	}}
}

// take waits for the shots on their way, and starts the count afresh.
func (g *gallery) take(s *scene, a *actor) (hits, shots int) {
	s.run(2*s.trip, nil)
	s.do(a, func(*room.World, *room.Player) error {
		hits, shots, g.hits, g.shots = g.hits, g.shots, 0, 0
		return nil
	})
	return hits, shots
}

// fireAt shoots at a height above the feet of the first other player, as drawn.
func (s *scene) fireAt(a *actor, height float64) {
	eye, target, aim := physics.Eye(a.Self), a.Others[0], a.Aim()
	dx, dz := target.X-eye.X, target.Z-eye.Z
	aim.Yaw, aim.Pitch = math.Atan2(-dx, -dz), math.Atan2(target.Y+height-eye.Y, math.Hypot(dx, dz))
	s.is.NoErr(a.Send("fire", aim))
}

func TestShotsHitAFastPlayer(t *testing.T) {
	var g gallery
	atEachLag(t, g.config(openField(t)), func(t *testing.T, s *scene) {
		ann, bob := s.enterAt(40, 0, west), s.enter(client.Config{})
		s.setMotion(bob, func(m *level.Motion) { m.Run = 40 })
		for turn := range 120 {
			bob.keys = []proto.Keys{proto.Forward, proto.Back}[turn/12%2]
			s.run(50*time.Millisecond, nil)
			s.fireAt(ann, 1)
		}
		hits, shots := g.take(s, ann)
		t.Logf("%d of %d hit", hits, shots)
		s.is.True(shots == 120 && hits >= 118)
	})
}

func TestShotsHitARiderWhereItIsDrawn(t *testing.T) {
	var g gallery
	atEachLag(t, g.config(works(t)), func(t *testing.T, s *scene) {
		ann, bob := s.enterAt(14, 5, east), s.enterAt(24.6, 5, east)
		for _, bob.keys = range []proto.Keys{0, proto.Jump} {
			for shot := range 100 {
				s.run(50*time.Millisecond, nil)
				s.fireAt(ann, []float64{0.25, 1.55}[shot%2]) // the shins, then the head
			}
			hits, shots := g.take(s, ann)
			t.Logf("with keys %d, %d of %d hit", bob.keys, hits, shots)
			s.is.True(shots == 100 && hits >= 95)
		}
	})
}

func TestShotsMeetADoorAsItIsDrawn(t *testing.T) {
	var g gallery
	atEachLag(t, g.config(works(t)), func(t *testing.T, s *scene) {
		ann := s.enterAt(5, 5, east)
		s.enterAt(19, 5, east)
		clear := 0
		for shot := range 120 {
			if shot%30 == 0 {
				s.do(ann, func(w *room.World, _ *room.Player) error { return w.MoveSector("gate", 0, float64(3-shot/30%2*3), 6) })
			}
			s.run(40*time.Millisecond, nil)
			s.fireAt(ann, physics.EyeHeight)
			if !ann.Live.Blocked(physics.Eye(ann.Self), physics.Eye(ann.Others[0].Body)) {
				clear++
			}
		}
		hits, _ := g.take(s, ann)
		t.Logf("%d hit, and %d had a clear line", hits, clear)
		s.is.True(clear > 40 && clear < 80 && math.Abs(float64(hits-clear)) <= 2)
	})
}
