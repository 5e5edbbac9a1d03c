package main

import (
	"slices"
	"testing"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/physics/kit"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/room/roomtest"
)

func TestBotsPlayARound(t *testing.T) {
	m := newRig(t, settings{arena(t), 5, 10})
	ann, watcher := roomtest.Join(m.room, "Ann"), m.watch()
	seconds := 0
	for ; m.match.Playing(); seconds++ {
		m.standBy(1, ann)
	}
	m.wait(2)
	all := frags(ann)
	t.Logf("%d s, %d kills: %+v", seconds, len(all), state(ann).Players)
	m.True(count(watcher, kit.Dashed) > 0)
	m.True(seconds < roundTime/second) // somebody won on kills
	m.True(!slices.ContainsFunc(state(ann).Players[1:], func(r row) bool { return r.Stats[kills] == 0 }))
	m.True(len(slices.DeleteFunc(all, func(k fragMessage) bool { return k.By >= 0 })) <= 1) // lava got hardly any
}

// Each meeting puts a bot 12 m from Ann, facing her, and ends with its first shot.
func TestBotsAreSlowAndFallible(t *testing.T) {
	const meetings = 100
	meet := func(keys proto.Keys) (hits, quickest int) {
		m := newRig(t, settings{hall(t), 1, 1000})
		ann := roomtest.Join(m.room, "Ann")
		m.wait(2)
		quickest = roundTime
		for range meetings {
			var foe *fighter
			m.NoErr(m.room.Post(func(w *room.World) {
				m.NoErr(w.Teleport(w.Player(0), level.Spawn{X: 8, Z: 2}))
				m.NoErr(w.Teleport(w.Player(1), level.Spawn{X: 8, Z: 14}))
				m.refresh(w, w.Player(0))
				foe = m.refresh(w, w.Player(1))
			}))
			ticks := 0
			for ; foe.gear.Reload == 0; ticks++ {
				m.True(ticks < 3*second) // it does shoot
				m.run(ann, keys&[]proto.Keys{proto.Left, proto.Right}[ticks/40%2], 1)
			}
			hits, quickest = foe.Score, min(quickest, ticks)
		}
		return hits, quickest
	}
	still, quickest := meet(0)
	moving, _ := meet(proto.Left | proto.Right)
	t.Logf("of %d first shots, %d hit a still player and %d a strafing one; the quickest took %d ms", meetings, still, moving, quickest*1000/second)
	if still < 40 || still > 85 || moving < 10 || moving > still*3/4 || quickest < second/2 {
		t.Error("the bots are too good or too bad to be fun")
	}
}
