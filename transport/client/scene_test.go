package client_test

import (
	"math"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/matryer/is"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/room/bot"
	"github.com/tinyfps/tinyfps/transport/client"
)

const (
	north, south, east, west = 0, math.Pi, 3 * math.Pi / 2, math.Pi / 2

	// screenFrame is out of step with the ticks, as a real screen's is.
	screenFrame = time.Second / 97
)

// The sectors of works.json.
const gate, hoist = 1, 3

func works(t *testing.T) *level.Level {
	l, err := level.Load("../../level/testdata/works.json")
	is.New(t).NoErr(err)
	return l
}

func openField(t *testing.T) *level.Level {
	l, err := level.Compile(level.Map{
		Sectors: []level.Sector{{Pts: [][2]float64{{-500, -500}, {500, -500}, {500, 500}, {-500, 500}}, Ceil: 50}},
		Spawns:  []level.Spawn{{}, {X: 5}, {X: 10}},
	})
	is.New(t).NoErr(err)
	return l
}

// A scene is a room, and clients that all draw their frames together.
type scene struct {
	*network
	is     *is.I
	trip   time.Duration
	room   atomic.Pointer[room.Room]
	actors []*actor
}

// An actor is a client, with the keys that it holds and its last two frames.
type actor struct {
	*client.Client
	client.View
	before client.View
	keys   proto.Keys
}

// atEachLag runs a test on fake time, at two round trips with a little jitter.
func atEachLag(t *testing.T, cfg room.Config, test func(*testing.T, *scene)) {
	amongBots(t, cfg, 0, test)
}

func amongBots(t *testing.T, cfg room.Config, bots int, test func(*testing.T, *scene)) {
	for _, trip := range []time.Duration{100 * time.Millisecond, 200 * time.Millisecond} {
		t.Run(trip.String(), func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				s, cfg := &scene{is: is.New(t), trip: trip}, cfg
				cfg.Hooks = bot.Fill(cfg.Hooks, bot.Config{Count: bots, Seed: 1})
				cfg.Hooks.Join = func(w *room.World, _ *room.Player) error {
					s.room.Store(w.Room())
					return nil
				}
				s.network = newNetwork(t, newHub(t, cfg))
				s.delay, s.jitter = trip/2, 3*time.Millisecond
				test(t, s)
			})
		})
	}
}

// enter adds a client, and waits until it has settled.
func (s *scene) enter(cfg client.Config) *actor {
	a := &actor{Client: s.dial(cfg)}
	s.actors = append(s.actors, a)
	s.run(time.Second, nil)
	return a
}

// enterAt adds a player who stands at a place, facing a way.
func (s *scene) enterAt(x, z, yaw float64) *actor {
	a := s.enter(client.Config{})
	s.do(a, func(w *room.World, p *room.Player) error { return w.Teleport(p, level.Spawn{X: x, Z: z, Yaw: yaw}) })
	s.run(time.Second, nil)
	return a
}

// do has the game do something, to an actor's player or to the room.
func (s *scene) do(a *actor, f func(*room.World, *room.Player) error) {
	done := make(chan error, 1)
	s.is.NoErr(s.room.Load().Post(func(w *room.World) { done <- f(w, w.Player(a.Roster.You)) }))
	s.is.NoErr(<-done)
}

// stateOf is an actor as the host has it.
func (s *scene) stateOf(a *actor) (state physics.State) {
	s.do(a, func(_ *room.World, p *room.Player) error { state = p.State(); return nil })
	return state
}

func (s *scene) onHost(a *actor) proto.Body { return s.stateOf(a).Body }

// run draws frames for a while, and calls check, unless it is nil, after each.
func (s *scene) run(d time.Duration, check func()) {
	for end := time.Now().Add(d); time.Now().Before(end); {
		time.Sleep(screenFrame)
		for _, a := range s.actors {
			v, err := a.Update(a.keys)
			s.is.NoErr(err)
			a.before, a.View = a.View, v
		}
		if check != nil {
			check()
		}
	}
}

func (a *actor) face(yaw float64) { a.Turn(yaw-a.Self.Yaw, 0) }

func apart(a, b proto.Body) float64 {
	return level.Vec{X: a.X, Y: a.Y, Z: a.Z}.Distance(level.Vec{X: b.X, Y: b.Y, Z: b.Z})
}
