package rewind_test

import (
	"math"
	"testing"

	"github.com/matryer/is"
	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/room/rewind"
	"github.com/tinyfps/tinyfps/room/roomtest"
)

// Ann looks along -z. One actor has left her line, one has just come onto it, and one may stand on it.
func TestWhichActorAShotStrikes(t *testing.T) {
	is := is.New(t)
	l, err := level.Compile(level.Map{
		Sectors: []level.Sector{{Pts: [][2]float64{{-30, -30}, {30, -30}, {30, 30}, {-30, 30}}, Ceil: 9}},
		Spawns:  []level.Spawn{{}},
	})
	is.NoErr(err)
	var history rewind.History
	r, err := room.New(room.Config{Level: l, Hooks: room.Hooks{Tick: history.Record}})
	is.NoErr(err)
	defer r.Close(proto.Normal)
	roomtest.Join(r, "Ann")
	spawn := func(x, z, speed float64) (a *room.Actor) {
		is.NoErr(r.Post(func(w *room.World) {
			a, err = w.Spawn(room.ActorConfig{Kind: "imp", At: level.Vec{X: x, Z: z}})
			is.NoErr(err)
			is.NoErr(a.SetIntent(room.Intent{Velocity: level.Vec{X: speed}}))
		}))
		return a
	}
	struck := func(seen ...proto.Seen) (a *room.Actor) {
		is.NoErr(r.Post(func(w *room.World) {
			shot, err := history.Shoot(w, w.Player(0), proto.Aim{Actors: seen}, nil)
			is.NoErr(err)
			a = shot.Actor
		}))
		return a
	}
	left, came := spawn(-1, -10, 6), spawn(-3, -5, 6)
	for range 30 {
		r.Tick()
	}
	drawn := proto.Seen{ID: left.ID(), From: 8, To: 12, Frac: 0.5}
	is.True(struck(drawn) == left)
	is.True(struck() == came)
	for _, nonsense := range []proto.Seen{{From: 12, To: 8}, {From: 8, To: 12, Frac: math.NaN()}, {From: 28, To: 30, Frac: -9}, {From: 99, To: 999}} {
		nonsense.ID = left.ID()
		is.True(struck(nonsense) == came)
	}

	shield := spawn(0, -7, 0)
	r.Tick()
	is.True(struck(drawn) == shield) // Leaving it out of the aim does not help.
	history.Passes = func(a *room.Actor) bool { return a == shield }
	is.True(struck(drawn) == left)
}
