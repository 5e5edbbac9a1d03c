package client_test

import (
	"slices"
	"testing"
	"time"

	"github.com/matryer/is"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/transport/client"
)

// tiled is a floor of so many squares a side, far from the other maps.
func tiled(t *testing.T, side int) *level.Level {
	m := level.Map{Spawns: []level.Spawn{{X: 1010, Z: 1010, Yaw: south}, {X: 1020, Z: 1010, Yaw: south}}}
	for i := range side * side {
		x, z := float64(1000+2*(i%side)), float64(1000+2*(i/side))
		m.Sectors = append(m.Sectors, level.Sector{Pts: [][2]float64{{x, z}, {x + 2, z}, {x + 2, z + 2}, {x, z + 2}}, Ceil: 4})
	}
	l, err := level.Compile(m)
	is.New(t).NoErr(err)
	return l
}

func setLevel(l *level.Level) func(*room.World, *room.Player) error {
	return func(w *room.World, _ *room.Player) error { w.SetLevel(l); return nil }
}

// onItsMap reports whether everyone is drawn on the map that is drawn.
func (a *actor) onItsMap() bool {
	for _, other := range a.Others {
		if a.Level.SectorAt(other.X, other.Z) < 0 {
			return false
		}
	}
	return !a.Playing || a.Level.SectorAt(a.Self.X, a.Self.Z) >= 0
}

func TestALevelChangeKeepsEveryoneThroughASlowDownload(t *testing.T) {
	const rate = 1000
	large := tiled(t, 70)
	download := time.Duration(len(large.GzipMessage())) * time.Second / rate
	is.New(t).True(download > 30*time.Second && len(large.Message()) > 8*len(large.GzipMessage()))
	atEachLag(t, room.Config{Level: works(t)}, func(_ *testing.T, s *scene) {
		s.rate = rate
		ann, spectator := s.enter(client.Config{}), s.enter(client.Config{Watch: true})
		ann.keys = proto.Forward
		s.do(ann, setLevel(large))
		check := func() {
			s.is.True(ann.Reconnecting == nil && spectator.Reconnecting == nil)
			s.is.True(ann.onItsMap() && spectator.onItsMap())
		}
		s.run(download-time.Second, check)
		s.is.True(ann.Loading && spectator.Loading)
		s.is.Equal(s.onHost(ann).Z, 1010.0) // her keys do nothing on a map that she cannot see
		s.run(5*time.Second, check)
		s.is.True(!ann.Loading && ann.Self.Z > 1015 && spectator.Others[0].Z > 1015)
		s.is.Equal(ann.Corrections, 0)
		s.is.Equal(len(s.dialled()), 2)
	})
}

func TestLevelsChangeInQuickSuccessionAmongBots(t *testing.T) {
	first, small := works(t), tiled(t, 15)
	amongBots(t, room.Config{Level: first}, 2, func(_ *testing.T, s *scene) {
		ann := s.enter(client.Config{})
		roster := ann.Roster
		ann.keys = proto.Forward
		check := func() { s.is.True(ann.onItsMap()) }
		for _, pause := range []time.Duration{0, 30 * time.Millisecond, s.trip, time.Second} {
			for _, l := range []*level.Level{small, nil, first, small} {
				s.do(ann, setLevel(l))
				s.run(pause, check)
			}
			s.run(time.Second, check)
			start := ann.View
			s.run(time.Second, check)
			s.is.True(ann.Self.Z > start.Self.Z+5 && ann.Corrections == start.Corrections)
			s.is.True(len(ann.Others) == 2 && apart(ann.Others[0].Body, start.Others[0].Body) > 0.5)
		}
		s.is.True(slices.Equal(ann.Roster.Players, roster.Players))
	})
}

func TestADropDuringALevelChangeResumesOnTheNewMap(t *testing.T) {
	large := tiled(t, 50)
	atEachLag(t, room.Config{Level: works(t)}, func(_ *testing.T, s *scene) {
		s.rate = 10_000
		s.enter(client.Config{})
		bob := s.enter(client.Config{})
		s.do(bob, setLevel(large))
		s.run(time.Second, nil)
		s.is.True(bob.Loading)
		s.cut()
		bob.keys = proto.Forward
		s.run(7*time.Second, nil)
		s.is.True(bob.Roster.You == 1 && bob.Self.Z > 1015 && s.onHost(bob).Z > 1015)
	})
}
