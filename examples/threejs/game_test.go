package main

import (
	"math"
	"testing"
	"time"

	"github.com/matryer/is"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/room/roomtest"
)

func TestTheHuntGoesOnAfterARestore(t *testing.T) {
	is := is.New(t)
	yard, err := level.Compile(level.Map{
		Sectors: []level.Sector{{Pts: [][2]float64{{-9, -9}, {9, -9}, {9, 9}, {-9, 9}}, Ceil: 4}},
		Spawns:  []level.Spawn{{}},
	})
	is.NoErr(err)
	config := func() room.Config { return room.Config{Level: yard, Hooks: newGame(1, 2)} }
	catch := func(r *room.Room, ann *roomtest.Conn) int {
		clock := new(roomtest.Clock)
		r.Start(clock.Every)
		ann.Hold(clock, 0, 0, 2*time.Second)
		var way level.Vec
		is.NoErr(r.Post(func(w *room.World) {
			is.Equal(w.ActorCount(), 2)
			for a := range w.Actors() {
				way = physics.Eye(a.Body()).Sub(physics.Eye(w.Player(0).Body()))
			}
		}))
		ann.Message("fire", proto.Aim{Yaw: math.Atan2(-way.X, -way.Z), Pitch: math.Atan2(way.Y, math.Hypot(way.X, way.Z))})
		clock.Advance(time.Second / 10)
		scores := roomtest.Messages[scoreMessage](ann, "score")
		return scores[len(scores)-1].Caught
	}

	r, err := room.New(config())
	is.NoErr(err)
	ann := roomtest.Join(r, "Ann")
	is.Equal(catch(r, ann), 1)
	r, err = roomtest.Restore(r, config())
	is.NoErr(err)
	is.Equal(catch(r, ann.Resume(r)), 2)
}
