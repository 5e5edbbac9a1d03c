package main

import (
	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/room/entity"
	"github.com/tinyfps/tinyfps/transport/web/test/testdata/rules"
)

// things are a room's rockets and balls.
type things struct {
	entity.Set
	duds bool // no rocket is launched
}

func (t *things) message(w *room.World, p *room.Player, m proto.Message) {
	switch m.Type {
	case "launcher":
		arms := &room.Gear[rules.Gear](p).Arms
		arms.Owned[rules.Launcher], arms.Held = true, rules.Launcher
	case "imp": // A solid actor stands 3 m ahead of the player.
		at := physics.Feet(p.Body()).Add(physics.Facing(p.Body().Yaw, 0).Scale(3))
		if _, err := w.Spawn(room.ActorConfig{Kind: "imp", At: at, Solid: true}); err != nil {
			panic(err)
		}
	case "duds":
		t.duds = true
	case "balls": // One drops from each of the map's things, and the sectors with the tag "hoist" rise.
		for _, thing := range w.Level().Things() {
			at := level.Vec{X: thing.X, Y: thing.Y, Z: thing.Z}
			t.Add(w, "ball", at).Throw(at, level.Vec{})
		}
		if err := w.MoveSector("hoist", 2, 9, 4); err != nil {
			panic(err)
		}
	}
}

func (t *things) event(w *room.World, p *room.Player, e physics.Event) {
	if t.duds {
		return
	}
	if rocket := t.Launch(w, p, e); rocket != nil {
		rocket.SetState("launched")
	}
}

func (t *things) tick(w *room.World) {
	for e := range t.All() {
		if impact, hit := e.Impact(nil); hit && e.Kind() == "rocket" {
			e.Remove()
			t.Add(w, "blast", impact.At).RemoveAfter(4)
		}
	}
	t.Publish(w)
}
