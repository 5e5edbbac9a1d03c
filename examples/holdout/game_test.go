package main

import (
	"bytes"
	"math"
	"testing"
	"time"

	"github.com/matryer/is"
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/room/roomtest"
)

func start(t *testing.T, monsters int) (*room.Room, *roomtest.Clock, *roomtest.Conn) {
	is := is.New(t)
	m, err := loadMap("", "")
	is.NoErr(err)
	r, err := room.New(newRoom(rules{level: m.Level, lairs: findLairs(m.Level), monsters: monsters}, 1))
	is.NoErr(err)
	clock := new(roomtest.Clock)
	r.Start(clock.Every)
	return r, clock, roomtest.Join(r, "Ann")
}

// look returns the first player's body, and the monsters' by their ids.
func look(t *testing.T, r *room.Room) (player proto.Body, monsters map[int]proto.Body) {
	monsters = map[int]proto.Body{}
	is.New(t).NoErr(r.Post(func(w *room.World) {
		player = w.Player(0).Body()
		for a := range w.Actors() {
			monsters[a.ID()] = a.Body()
		}
	}))
	return player, monsters
}

func TestAMonsterComesIsShotAndIsReplaced(t *testing.T) {
	is := is.New(t)
	r, clock, ann := start(t, 1)
	ann.Hold(clock, 0, 0, 25*time.Second)
	player, before := look(t, r)
	is.Equal(len(before), 1)
	for id, b := range before {
		is.True(physics.Feet(b).Distance(physics.Feet(player)) < 1.5)
		ann.Message("fire", proto.Aim{Yaw: math.Atan2(player.X-b.X, player.Z-b.Z)})
		clock.Advance(time.Second / 10)
		_, after := look(t, r)
		_, lives := after[id]
		is.True(!lives && len(after) == 1)
	}
}

func TestShotsAreLimited(t *testing.T) {
	_, clock, ann := start(t, 0)
	for range 100 {
		ann.Message("fire", proto.Aim{})
		clock.Advance(time.Second / 50)
	}
	shots := 0
	for _, f := range ann.Frames() {
		if f.Text && bytes.Contains(f.Data, []byte(`"t":"shot"`)) {
			shots++
		}
	}
	is.New(t).Equal(shots, 9) // four a second, and one early
}

func TestThereIsRoomForTheMostMonsters(t *testing.T) {
	is := is.New(t)
	r, clock, _ := start(t, mostMonsters)
	clock.Advance(time.Second / 10)
	_, monsters := look(t, r)
	is.Equal(len(monsters), mostMonsters)
}
