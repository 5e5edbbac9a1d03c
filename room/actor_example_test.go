package room_test

import (
	"fmt"
	"log"
	"time"

	"github.com/tinyfps/tinyfps/interp"
	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/room/rewind"
	"github.com/tinyfps/tinyfps/room/roomtest"
)

// Each player who joins brings an ogre, which walks at that player until it is shot.
func ExampleWorld_Spawn() {
	var history rewind.History
	prey := map[*room.Actor]*room.Player{}
	hooks := room.Hooks{
		Join: func(w *room.World, p *room.Player) error {
			ogre, err := w.Spawn(room.ActorConfig{
				Kind: "ogre", At: level.Vec{X: 4, Z: 9}, Shape: proto.NewShape(0.6, 2.4, 2.1), Solid: true,
			})
			if err == nil {
				prey[ogre] = p
			}
			return err
		},
		Tick: func(w *room.World) {
			for ogre := range w.Actors() {
				way := physics.Feet(prey[ogre].Body()).Sub(physics.Feet(ogre.Body()))
				_ = ogre.SetIntent(room.Intent{Velocity: way})
			}
			history.Record(w)
		},
		Message: func(w *room.World, p *room.Player, m proto.Message) {
			var aim proto.Aim
			if m.Type != "fire" || m.Decode(&aim) != nil {
				return
			}
			if shot, err := history.Shoot(w, p, aim, nil); err == nil && shot.Actor != nil {
				shot.Actor.Remove()
				delete(prey, shot.Actor)
			}
		},
	}
	r, err := room.New(room.Config{Hooks: hooks})
	if err != nil {
		log.Fatal(err)
	}
	var clock roomtest.Clock
	r.Start(clock.Every)
	defer r.Close(proto.Normal)

	ann := roomtest.Join(r, "Ann")
	clock.Advance(3 * time.Second)
	ogre, self := ann.Actors()[0], ann.Self().Body
	fmt.Printf("an %s is %.1f m away\n", ogre.Kind, ogre.Z-self.Z)

	self.Yaw = 3.14
	ann.Message("fire", proto.Aim{Yaw: self.Yaw, Actors: interp.AimAt(self, ann.Actors())})
	clock.Advance(time.Second)
	fmt.Println(len(ann.Actors()), "are left")
	// Output:
	// an ogre is 1.0 m away
	// 0 are left
}
