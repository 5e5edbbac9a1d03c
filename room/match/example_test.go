package match_test

import (
	"fmt"
	"time"

	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/room/match"
	"github.com/tinyfps/tinyfps/room/roomtest"
)

type boxer struct {
	match.Member
	health int
}

func newRoom() room.Config {
	m := match.New(match.Config[*boxer]{
		Teams:   []match.Team{{Name: "Red", Color: "#ff5a45"}, {Name: "Blue", Color: "#3d9bff"}},
		Columns: []string{"Punches"},
		Goal:    10,
		Round:   5 * time.Minute,
		Spawn:   func(_ *room.World, b *boxer) { b.health = 3 },
	})
	punch := func(w *room.World, p *room.Player, said struct{ Whom int }) {
		b, foe := m.Of(p), m.Of(w.Player(said.Whom))
		if foe == nil || foe.Team() == b.Team() || !b.Alive() || !m.Vulnerable(foe) || !inReach(b, foe) {
			return
		}
		b.Stats[0]++
		if foe.health--; foe.health == 0 {
			m.Kill(w, foe)
			m.Announce(w, b, " knocked out ", foe)
			m.Award(w, b, 1)
		}
	}
	hooks := room.Compose(m.Hooks(), room.Handle("punch", punch))
	hooks.Save, hooks.Restore = room.Keep("boxing", &struct{}{}) // The match saves each boxer.
	return room.Config{Hooks: hooks}
}

func inReach(a, b *boxer) bool { return physics.Eye(a.Body()).Distance(physics.Eye(b.Body())) < 2 }

// Two teams box, to ten knockouts.
func Example() {
	r, err := room.New(newRoom())
	if err != nil {
		panic(err)
	}
	var clock roomtest.Clock
	r.Start(clock.Every)
	ann, bob := roomtest.Join(r, "Ann"), roomtest.Join(r, "Bob")
	clock.Advance(3 * time.Second) // The shields wear off.

	_ = r.Post(func(w *room.World) { _ = w.Place(w.Player(0), physics.Feet(w.Player(1).Body())) })
	for range 3 {
		ann.Message("punch", map[string]int{"whom": 1})
	}
	clock.Advance(proto.TickDuration)
	fmt.Println(roomtest.Messages[struct{ Parts []struct{ Text string } }](bob, "match.feed"))
	fmt.Println(r.Label())
	// Output:
	// [{[{Ann} { knocked out } {Bob}]}]
	// Round 1, 1:0
}
