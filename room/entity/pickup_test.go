package entity_test

import (
	"math"
	"testing"
	"time"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/room/entity"
)

func TestAPickupWaitsForOneWhoWantsItAndThenRestocks(t *testing.T) {
	r := start(t, room.Hooks{})
	near := entity.Pickup{Kind: "medikit"}
	r.do(func(w *room.World) { near.At = physics.Feet(w.Player(0).Body()) })
	far := entity.Pickup{Kind: "shells", At: near.At.Add(level.Vec{Y: 2})}
	wanted := 0
	r.tick = func(w *room.World) {
		r.Offer(w, &far, time.Second, func(*room.Player) bool { return true })
		r.Offer(w, &near, time.Second, func(*room.Player) bool { wanted--; return wanted >= 0 })
	}
	lying := func(after time.Duration) int {
		r.clock.Advance(after)
		return len(r.ann.Entities())
	}
	r.Equal(lying(time.Second/10), 2)
	wanted = 1
	r.Equal(lying(time.Second*9/10), 1)
	r.True(!near.Stocked() && far.Stocked())
	r.Equal(lying(time.Second/5), 2)

	r.do(func(*room.World) { r.Clear() })
	r.Equal(lying(time.Second/10), 2)
}

func TestASplashFadesWithDistanceAndTheLevelShelters(t *testing.T) {
	r := start(t, room.Hooks{})
	r.do(func(w *room.World) {
		ann := w.Player(0)
		splash := func(offset level.Vec, struck *room.Player, radius float64) float64 {
			impact := entity.Impact{At: physics.Middle(ann.Body()).Add(offset), Player: struck}
			return math.Round(100 * impact.Splash(w, ann.Body(), radius))
		}
		r.Equal(splash(level.Vec{Y: 1}, nil, 4), 75.0)
		r.Equal(splash(level.Vec{Y: 1}, nil, 0.5), 0.0)
		r.Equal(splash(level.Vec{X: 500}, nil, 1000), 0.0) // from beyond the walls
		r.Equal(splash(level.Vec{X: 500}, ann, 1000), 50.0)
	})
}
