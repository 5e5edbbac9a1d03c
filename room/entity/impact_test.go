package entity_test

import (
	"math"
	"testing"
	"time"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/room/entity"
)

// inCorridor has Ann at x = 5 in a corridor that ends at x = 12, with a floor that can move.
func inCorridor(t *testing.T) *rig {
	r := start(t, room.Hooks{})
	l, err := level.Parse([]byte(`{"spawns": [[5, 1]], "sectors": [
		{"pts": [[0, 0], [10, 0], [10, 2], [0, 2]], "floor": 0, "ceil": 6},
		{"pts": [[10, 0], [12, 0], [12, 2], [10, 2]], "floor": 0.25, "ceil": 6, "tag": "end"}]}`))
	r.NoErr(err)
	r.do(func(w *room.World) { w.SetLevel(l) })
	return r
}

func TestImpactFindsTheFirstThingInTheWay(t *testing.T) {
	r := inCorridor(t)
	shoot := func(stops func(*room.Player) bool) (impact entity.Impact) {
		shot, hit := r.add("shot", level.Vec{}), false
		// It starts by a wall, and covers more than a player's width in a tick.
		r.NoErr(r.room.Post(func(*room.World) { shot.Fly(level.Vec{X: 0.1, Y: 1, Z: 1}, level.Vec{X: 110}, 0) }))
		for tick := 0; !hit && tick < 20; tick++ {
			r.NoErr(r.room.Post(func(*room.World) {
				shot.SetState(tick) // which must not hide the tick's way
				impact, hit = shot.Impact(stops)
			}))
			r.clock.Advance(proto.TickDuration)
		}
		r.True(hit)
		return impact
	}
	wall := shoot(nil)
	r.True(wall.Player == nil && math.Abs(wall.At.X-11.95) < 0.01)
	r.Equal(shoot(func(*room.Player) bool { return false }).Player, nil)
	body := shoot(func(*room.Player) bool { return true })
	r.True(body.Player != nil && body.At.X > 4.4 && body.At.X < 4.8)
}

func TestAThrownThingDropsAtAWallAndKeepsToTheFloor(t *testing.T) {
	r := inCorridor(t)
	ball := r.add("ball", level.Vec{})
	r.do(func(*room.World) { ball.Throw(level.Vec{X: 1, Y: 2, Z: 1}, level.Vec{X: 30, Y: 4}) })
	r.clock.Advance(2 * time.Second)
	lying := r.agrees(r.ann, ball)
	r.True(lying.X > 11.9 && lying.X < 12 && lying.Y == 0.25)

	r.do(func(w *room.World) { r.NoErr(w.MoveSector("end", 2, 6, 4)) })
	r.clock.Advance(2 * time.Second)
	r.Equal(r.agrees(r.ann, ball).Y, 2.0)

	r.do(func(*room.World) { ball.Place(level.Vec{X: 1, Y: 3, Z: 1}) })
	r.clock.Advance(time.Second)
	r.Equal(r.agrees(r.ann, ball).Y, 3.0) // Any other course ends the throw.

	r.do(func(*room.World) { ball.Throw(level.Vec{X: -9, Y: 3}, level.Vec{X: 1}) })
	r.clock.Advance(time.Second)
	r.Equal(r.agrees(r.ann, ball).Y, 3.0) // Outside the level it stays where it is.
}

func TestRemoveAfter(t *testing.T) {
	r := start(t, room.Hooks{})
	puff := r.add("puff", level.Vec{})
	r.do(func(*room.World) { puff.RemoveAfter(10) })
	r.clock.Advance(6 * proto.TickDuration)
	r.Equal(len(r.ann.Entities()), 1)
	r.clock.Advance(4 * proto.TickDuration)
	r.Equal(len(r.ann.Entities()), 0)
}
