package client_test

import (
	"math"
	"testing"
	"testing/synctest"
	"time"

	"github.com/matryer/is"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/room/entity"
	"github.com/tinyfps/tinyfps/transport/client"
)

// Ann carries a flag, and once she is under way a ball sets off beside her at her
// own speed. Whatever the delay, Bob must draw all three together.
func TestEntitiesKeepStepWithPlayers(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		is := is.New(t)
		field, err := level.Parse([]byte(`{"sectors":[{"pts":[[-9,-99],[9,-99],[9,9],[-9,9]],"floor":0,"ceil":4}],"spawns":[[0,0,0],[5,0,0]]}`))
		is.NoErr(err)
		var things entity.Set
		launched := false
		n := newNetwork(t, newHub(t, room.Config{Level: field, Hooks: room.Hooks{Tick: func(w *room.World) {
			if ann := w.Player(0); !launched && ann.Body().Z < -12 {
				launched = true
				things.Add(w, "flag", level.Vec{}).Follow(ann, level.Vec{Y: 2})
				things.Add(w, "ball", level.Vec{}).Fly(level.Vec{Z: ann.Body().Z}, level.Vec{Z: -6}, 0)
			}
			things.Publish(w)
		}}}))
		n.jitter = 4 * time.Millisecond
		ann, bob := n.dial(client.Config{}), n.dial(client.Config{})
		frames, apart := 0.0, 0.0
		for range 6 * proto.TickRate {
			own := mustPlay(t, ann, proto.Forward, frame)
			v, err := bob.Update(0)
			is.NoErr(err)
			if len(v.Entities) == 2 && len(own.Entities) == 2 {
				frames++
				is.Equal(own.Entities[0].Z, own.Self.Z)
				is.Equal(v.Entities[0].Z, v.Others[0].Z)
				apart += math.Abs(v.Entities[1].Z - v.Others[0].Z)
			}
		}
		is.True(frames > 200)
		is.True(apart/frames < 0.15) // about a step, since her own link's jitter delays only her
	})
}
