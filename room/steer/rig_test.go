package steer_test

import (
	"testing"

	"github.com/matryer/is"
	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/room/steer"
)

const second = proto.TickRate

// deaf is a person who records nothing.
type deaf struct{}

func (deaf) Send(room.Frame)    {}
func (deaf) Close(proto.Reason) {}

// A rig is a room in which a player stands, and each actor is given an order in every tick.
type rig struct {
	*is.I
	steer.Crowd
	room   *room.Room
	player *room.Player
	order  func(w *room.World, a *room.Actor)
}

func open(t testing.TB, l *level.Level, at level.Spawn) *rig {
	r := &rig{I: is.New(t)}
	r.order = func(w *room.World, a *room.Actor) { r.Chase(w, a, r.player) }
	var err error
	r.room, err = room.New(room.Config{Level: l, Hooks: room.Hooks{
		Join: func(w *room.World, p *room.Player) error {
			r.player = p
			return w.Teleport(p, at)
		},
		Tick: func(w *room.World) {
			for a := range w.Actors() {
				r.order(w, a)
			}
		},
	}})
	r.NoErr(err)
	r.join()
	return r
}

func (r *rig) join() {
	peer, err := r.room.Connect(deaf{}, room.PeerInfo{Bot: true}) // which is never idle
	r.NoErr(err)
	peer.Receive(room.Frame{Data: proto.Join{Version: proto.Version}.Append(nil), Text: true})
}

func (r *rig) do(f func(w *room.World)) { r.NoErr(r.room.Post(f)) }

func (r *rig) spawn(cfg room.ActorConfig) (a *room.Actor) {
	var err error
	cfg.Kind, cfg.Solid = "monster", true
	r.do(func(w *room.World) { a, err = w.Spawn(cfg) })
	r.NoErr(err)
	return a
}

// run ticks until a condition holds, for at most some seconds, and reports whether it did.
func (r *rig) run(seconds int, done func() bool) bool {
	for range seconds * second {
		if r.room.Tick(); done != nil && done() {
			return true
		}
	}
	return false
}

func compile(t testing.TB, sectors ...level.Sector) *level.Level {
	corner := sectors[0].Pts[0]
	l, err := level.Compile(level.Map{Sectors: sectors, Spawns: []level.Spawn{{X: corner[0] + 1, Z: corner[1] + 1}}})
	is.New(t).NoErr(err)
	return l
}

func rectangle(x0, z0, x1, z1 float64) [][2]float64 {
	return [][2]float64{{x0, z0}, {x1, z0}, {x1, z1}, {x0, z1}}
}

func hall(x0, z0, x1, z1, floor float64) level.Sector {
	return level.Sector{Pts: rectangle(x0, z0, x1, z1), Floor: floor, Ceil: 10}
}
