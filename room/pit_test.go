package room_test

import (
	"testing"
	"time"

	"github.com/matryer/is"
	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/room/roomtest"
)

func TestNobodyStaysInAPitThatKills(t *testing.T) {
	is := is.New(t)
	l, err := level.Load("../level/testdata/heights.json")
	is.NoErr(err)
	calls := 0
	toTheBridge := func(w *room.World, p *room.Player) {
		calls++
		is.NoErr(w.Teleport(p, level.Spawn{X: 10, Z: 16, Y: 4}))
	}
	for want, pit := range map[[3]float64]func(*room.World, *room.Player){{10, 0, 12}: nil, {10, 4, 16}: toTheBridge} {
		r, clock := startRoom(t, room.Config{Level: l, Hooks: room.Hooks{
			Pit: pit,
			Message: func(w *room.World, p *room.Player, _ proto.Message) {
				is.NoErr(w.Place(p, level.Vec{X: -12, Z: 6}))
			},
		}})
		ann := roomtest.Join(r, "Ann")
		ann.Message("jump in", nil)
		ann.Hold(clock, 0, 0, 2*time.Second)
		is.Equal([3]float64{ann.Self().X, ann.Self().Y, ann.Self().Z}, want)
	}
	is.Equal(calls, 1)
}
