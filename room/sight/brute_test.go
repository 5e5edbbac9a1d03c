package sight_test

import (
	"bytes"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/matryer/is"
	"github.com/tinyfps/tinyfps/interp"
	"github.com/tinyfps/tinyfps/interp/predict"
	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/room/sight"
	"github.com/tinyfps/tinyfps/transport/web/test/testdata/rules"
)

// futures is where a body gets to in 300 ms, running straight or on a curve in
// so many directions, with and without jumping.
func futures(l *level.Level, from proto.Body, directions int, rng *rand.Rand) (bodies []proto.Body) {
	first := 2 * math.Pi * rng.Float64()
	for i := range 2 * directions {
		in := proto.Input{Keys: proto.Forward | proto.Jump*proto.Keys(i%2), Yaw: first + math.Pi*float64(i)/float64(directions)}
		b, bend := from, []float64{0, 0, 0.1, -0.1}[rng.IntN(4)]
		for range 18 {
			b, in.Yaw = physics.Step(l, b, in), in.Yaw+bend
		}
		bodies = append(bodies, b)
	}
	return bodies
}

func couldSee(l *level.Level, viewers, targets []proto.Body) bool {
	return slices.ContainsFunc(viewers, func(viewer proto.Body) bool {
		return slices.ContainsFunc(targets, func(target proto.Body) bool { return sees(l, viewer, target) })
	})
}

// The filter keeps answers for some time, so it is checked in the middle of play,
// and where it is nearest to being wrong: as a player vanishes, and just before
// it returns.
func TestTheHiddenCouldNotComeIntoSight(t *testing.T) {
	eachMap(t, func(t *testing.T, l *level.Level) {
		withAnyBudget(t, func(t *testing.T, filter *sight.Filter) { checkTheHidden(t, l, filter) })
	})
}

func checkTheHidden(t *testing.T, l *level.Level, filter *sight.Filter) {
	rng, checked := rand.New(rand.NewPCG(2, 2)), 0
	type answer struct {
		viewer, target proto.Body
		hidden         bool
	}
	answers := map[[2]*room.Player]answer{}
	hooks := room.Hooks{
		Tick: func(w *room.World) { scatter(w, w.Player(rng.IntN(400)), rng) },
		Visible: func(w *room.World, viewer, target *room.Player) bool {
			pair := [2]*room.Player{viewer, target}
			a, b := answers[pair], answer{viewer.Body(), target.Body(), !filter.Visible(w, viewer, target)}
			if answers[pair] = b; a.hidden != b.hidden && (checked < 10 || rng.IntN(20) == 0) {
				if b.hidden {
					a = b
				}
				if checked++; couldSee(l, futures(l, a.viewer, 5, rng), futures(l, a.target, 5, rng)) {
					t.Errorf("tick %d: %+v is hidden from %+v", w.Ticks(), a.target, a.viewer)
				}
			}
			return !b.hidden
		},
		Join: func(w *room.World, p *room.Player) error { scatter(w, p, rng); return nil },
	}
	newCrowd(t, 16, room.Config{Level: l, Hooks: hooks}, proto.Version).play(500 * *longer)
	t.Logf("%d hidden pairs checked", checked)
	is.New(t).True(checked > 5)
}

// A line delays frames by some ticks.
type line struct {
	ticks, now int
	waiting    []room.Frame
	due        []int
}

func (l *line) Close(proto.Reason) {}

func (l *line) Send(f room.Frame) {
	f.Data = bytes.Clone(f.Data)
	l.waiting, l.due = append(l.waiting, f), append(l.due, l.now+l.ticks)
}

func (l *line) tick(deliver func(room.Frame)) {
	for ; len(l.due) > 0 && l.due[0] <= l.now; l.waiting, l.due = l.waiting[1:], l.due[1:] {
		deliver(l.waiting[0])
	}
	l.now++
}

// A screen is a client: what it predicts of itself, and draws of the others.
type screen struct {
	id        int
	up, down  line
	timeline  interp.Timeline
	predictor *predict.Predictor
	snapshot  proto.Snapshot
}

func (s *screen) receive(now time.Time) {
	s.down.tick(func(f room.Frame) {
		if f.Text {
			if text, _ := proto.DecodeText(f.Data); text != nil {
				if m, ok := text.(proto.Respawn); ok {
					s.timeline.Respawn(m.ID)
					if m.ID == s.id {
						s.predictor.Respawn(m.Yaw)
					}
				}
			}
		} else if s.snapshot.Decode(f.Data) == nil {
			s.timeline.Push(s.snapshot, now)
			s.predictor.Take(s.snapshot, s.id, nil)
		}
	})
}

// Each client's camera is ahead of the host by a round trip. A spectator on the
// same link says where it would draw those whom it is not told of.
func TestNobodyIsMissingFromAScreen(t *testing.T) {
	eachMap(t, func(t *testing.T, l *level.Level) {
		for _, trip := range []int{2, 15} { // ticks
			t.Run(fmt.Sprint(trip*1000/proto.TickRate, "ms"), func(t *testing.T) { watchScreens(t, l, nil, trip) })
		}
	})
}

func TestNobodyIsMissingAmongMoversAndPushes(t *testing.T) {
	for seed := range uint64(2) {
		for _, trip := range []int{2, 15} {
			t.Run(fmt.Sprint(seed, "/", trip*1000/proto.TickRate, "ms"), func(t *testing.T) { watchScreens(t, furnished(t, seed), nil, trip) })
		}
	}
}

func TestNobodyIsMissingAmongSlopesSlabsAndRules(t *testing.T) {
	t.Run("tower", func(t *testing.T) { watchScreens(t, tower(t, 0), nil, 15) })
	t.Run("hook", func(t *testing.T) { watchScreens(t, warren(t, 0, 4, 0.35), rules.Rules, 15) })
}

func watchScreens(t *testing.T, l *level.Level, game physics.AnyRules, trip int) {
	const players = 8
	is, rng := is.New(t), rand.New(rand.NewPCG(3, uint64(trip)))
	r, err := room.New(room.Config{Level: l, Rules: game, SpectatorDelay: -1, Hooks: room.Hooks{
		Visible: new(sight.Filter).Visible,
		Join:    func(w *room.World, p *room.Player) error { scatter(w, p, rng); return nil },
		Tick: func(w *room.World) {
			if scatter(w, w.Player(rng.IntN(1000)), rng); l.HasEffects() {
				meddle(w, rng)
			}
		},
	}})
	is.NoErr(err)
	var screens [players]screen
	var peers [players]*room.Peer
	var hands [players]hand
	for i := range screens {
		screens[i] = screen{id: i, up: line{ticks: trip / 2}, down: line{ticks: trip - trip/2}, predictor: predict.New(l)}
		peers[i], hands[i].rng = join(t, r, &screens[i].down, proto.Join{Version: proto.Version}), rng
		if game != nil {
			runner, err := game.Runner()
			is.NoErr(err)
			screens[i].predictor.SetRules(runner)
			hands[i].buttons = moves
		}
	}
	spectator := screen{id: proto.NoSeat, down: line{ticks: trip - trip/2}, predictor: predict.New(l)}
	join(t, r, &spectator.down, proto.Join{Watch: true, Version: proto.Version})

	missing := 0
	for tick := range 400 * *longer {
		now := time.Unix(0, 0).Add(time.Duration(tick) * time.Second / proto.TickRate)
		r.Tick()
		spectator.receive(now)
		everyone := spectator.timeline.At(now, nil)
		for i := range screens {
			s := &screens[i]
			s.receive(now)
			keys, turn := hands[i].next()
			s.predictor.Turn(turn, 0)
			for _, in := range s.predictor.Advance(now, keys, nil) {
				s.up.Send(room.Frame{Data: in.Append(nil)})
			}
			s.up.tick(peers[i].Receive)
			camera, playing := s.predictor.View()
			drawn := s.timeline.At(now, nil)
			all := slices.Clone(everyone)
			scene := s.predictor.Scene(all, nil)
			for _, p := range all {
				if !playing || slices.ContainsFunc(drawn, func(d interp.Drawn) bool { return d.ID == p.ID }) {
					continue
				}
				if missing++; sees(scene, camera, p.Body) {
					t.Fatalf("tick %d: %+v is missing from the screen of %+v", tick, p.Body, camera)
				}
			}
		}
	}
	t.Logf("%d times a player was left out of a frame", missing)
	is.True(missing > 100)
}
