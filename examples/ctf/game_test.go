package main

import (
	"math"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/matryer/is"

	"github.com/tinyfps/tinyfps/examples/ctf/rules"
	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/room/roomtest"
)

const (
	east       = -math.Pi / 2
	reloadTime = 4 * second / 5
	startAmmo  = 10
)

func TestCapturesWinARoundAndTheMapChanges(t *testing.T) {
	r, ann, bob := duel(t)
	for captures := 1; captures <= 2; captures++ {
		pace := r.of(ann).Motion()
		r.put(ann, r.field.stands[blue])
		r.Equal(matchOf(bob).Flags, [2]string{home, carried})
		r.True(r.of(ann).Motion().Sprint < pace.Sprint)
		r.put(ann, r.field.stands[red])
		r.Equal(matchOf(bob).Score, [2]int{captures, 0})
		r.Equal(r.of(ann).Motion(), pace)
	}
	r.True(matchOf(bob).Over)
	r.put(ann, r.field.stands[blue])
	r.Equal(matchOf(bob).Flags, [2]string{home, home}) // nothing counts in the break

	r.wait(breakTime)
	m := matchOf(bob)
	r.True(m.Map == "oasis" && m.Round == 2 && !m.Over && m.Score == [2]int{})
	r.True(ann.Err() == nil && bob.Err() == nil)
	r.True(ann.Self().X < -30 && bob.Self().X > 30) // each in its own barracks
	r.Equal(len(entitiesOf(bob, "flag")), 2)
}

func TestNoCaptureWhileOwnFlagIsAway(t *testing.T) {
	r, ann, bob := duel(t)
	r.put(ann, r.field.stands[blue])
	r.put(bob, r.field.stands[red])
	r.put(bob, level.Vec{X: 5, Z: 3})
	r.put(ann, r.field.stands[red])
	r.Equal(matchOf(ann).Score, [2]int{})

	bob.Peer.Disconnect(proto.Dropped)
	r.wait(second)
	r.Equal(matchOf(ann).Flags, [2]string{dropped, carried})
	lying := entitiesOf(ann, "flag")[red]
	r.True(lying.X == 5 && lying.Y == 0)
	r.put(ann, level.Vec{X: 5, Z: 3})
	r.Equal(matchOf(ann).Flags, [2]string{home, carried})
	r.put(ann, r.field.stands[red])
	r.Equal(matchOf(ann).Score, [2]int{1, 0})
}

func TestALeaversFlagReturnsByItself(t *testing.T) {
	r, ann, bob := duel(t)
	r.put(bob, r.field.stands[red])
	r.put(bob, level.Vec{X: 10.5, Z: 3})
	r.wait(second) // up the lift
	bob.Peer.Disconnect(proto.Normal)
	r.wait(returnTime - 2)
	r.Equal(matchOf(ann).Flags[red], dropped)
	r.Equal(entitiesOf(ann, "flag")[red].Y, 0.0) // It came down with the lift.
	r.wait(4)
	r.Equal(matchOf(ann).Flags[red], home)
}

func TestASilentCarrierDropsTheFlag(t *testing.T) {
	r, ann, bob := duel(t)
	r.put(bob, r.field.stands[red])
	r.put(bob, level.Vec{X: 5, Z: 3})
	r.people = r.people[:1] // Bob's link is cut, and nobody has been told.
	r.wait(3 * second)
	r.Equal(matchOf(ann).Flags[red], dropped)
	r.wait(2 * deadTime)
	r.True(r.of(bob).dead() && r.of(bob).Deaths == 0)

	r.people = append(r.people, bob)
	r.wait(2)
	r.True(!r.of(bob).dead())
}

func TestADefenderWhoNeverMovesKeepsTheSeat(t *testing.T) {
	r, ann, _ := duel(t)
	for range 8 {
		fire(ann, east, 0)
		r.wait(30 * second)
	}
	r.NoErr(ann.Err())
}

func TestADrainLetsTheRoundEnd(t *testing.T) {
	r, ann, _ := duel(t)
	r.room.Drain()
	r.wait(roundTime - shieldTime + breakTime - second)
	r.True(r.over && ann.Err() == nil) // The result is on show.
	r.wait(2 * second)
	r.Equal(ann.Err(), proto.GoingAway)
	r.Equal(r.round, 1)
}

func TestTwoRocketsKill(t *testing.T) {
	r, ann, bob := duel(t)
	fire(ann, east, 0)
	r.wait(2)
	r.Equal(len(entitiesOf(bob, "rocket")), 1)
	r.wait(reloadTime)
	r.Equal(vitals(bob)[0], rules.FullHealth-directDamage)
	r.True(bob.Self().X > 8) // knocked back from 7

	r.put(bob, level.Vec{X: 7, Z: 3})
	fire(ann, east, 0)
	r.wait(second / 2)
	r.Equal(last[killMessage](ann, "kill").Victim.Name, "Bob")
	fire(bob, east, 0)
	r.wait(2)
	r.Equal(vitals(bob), [2]int{0, startAmmo}) // The dead do not fire.
	r.wait(deadTime)
	r.Equal(vitals(bob), [2]int{rules.FullHealth, startAmmo})
	r.Equal(matchOf(bob).Players[0].Kills, 1)

	fire(ann, east, 0)
	r.wait(second / 2)
	r.Equal(vitals(bob)[0], rules.FullHealth) // A new life is shielded.
}

func TestFriendsAreSafeAndRocketJumpsWork(t *testing.T) {
	r, ann, _ := duel(t)
	cy := r.enter("Cy")
	r.wait(shieldTime)
	r.Equal(r.of(cy).team, red)
	before, peak := cy.Self().Body, 0.0
	ann.Input(proto.Jump|rules.Fire, 0, -1.5)
	for range 2 * second {
		r.wait(1)
		peak = max(peak, ann.Self().Y)
	}
	r.True(peak > 4)
	r.True(r.of(ann).Health < rules.FullHealth && r.of(ann).Health > 70)
	r.True(r.of(cy).Health == rules.FullHealth && cy.Self().Body == before)

	r.put(ann, r.field.supplies[0].at)
	r.put(ann, r.field.supplies[1].at)
	r.Equal(vitals(ann), [2]int{rules.FullHealth, startAmmo - 1 + boxAmmo})
	r.Equal(len(entitiesOf(ann, medikit)), 0)
	r.wait(restockTime)
	r.Equal(len(entitiesOf(ann, medikit)), 1)
}

func TestAnEmptyLauncherGetsARocketEachThreeSeconds(t *testing.T) {
	r, ann, _ := duel(t)
	r.NoErr(r.room.Post(func(*room.World) { r.of(ann).Arms.Loaded[0] = 1 }))
	for range 2 {
		fire(ann, east, 1)
		r.wait(3*second - 4)
		r.Equal(vitals(ann)[1], 0)
		r.wait(8)
		r.Equal(vitals(ann)[1], 1)
	}
}

func TestBridgesAndFloorsThatDoHarm(t *testing.T) {
	l, err := level.Parse([]byte(`{"spawns": [[1, 1]], "sectors": [
		{"pts": [[0, 0], [6, 0], [6, 8], [0, 8]], "floor": 0, "ceil": 9, "damage": 40, "slabs": [{"top": 3}]},
		{"pts": [[6, 0], [12, 0], [12, 8], [6, 8]], "floor": 0, "ceil": 9, "kills": true}], "things": [
		{"kind": "red flag", "at": [1, 1, 0, 3]}, {"kind": "red start", "at": [4, 1, 0, 3]},
		{"kind": "blue flag", "at": [1, 7, 0, 3]}, {"kind": "blue start", "at": [4, 7, 0, 3]},
		{"kind": "stimpack", "at": [1, 4, 0, 3]}]}`))
	is.New(t).NoErr(err)
	bridge, err := newField("bridge", l)
	is.New(t).NoErr(err)
	g := newGame(settings{fields: []*field{bridge}, goal: 2}, 1)
	r := open(t, g, g.config())
	ann := r.enter("Ann")
	r.wait(shieldTime + second)
	r.Equal([]float64{ann.Self().Y, entitiesOf(ann, "flag")[blue].Y, entitiesOf(ann, medikit)[0].Y}, []float64{3, 3, 3})
	r.Equal(vitals(ann)[0], rules.FullHealth)

	r.put(ann, level.Vec{X: 1, Z: 7})
	r.wait(second - 2)
	r.Equal(matchOf(ann).Flags[blue], home) // It is out of reach from below.
	r.True(math.Abs(float64(vitals(ann)[0])-60) <= 1)
	r.wait(2 * second)
	r.Equal(last[killMessage](ann, "kill"), killMessage{Victim: badge{Name: "Ann"}})

	r.wait(deadTime)
	r.put(ann, bridge.stands[blue])
	r.Equal(matchOf(ann).Flags[blue], carried)
	r.put(ann, level.Vec{X: 9, Z: 4})
	r.Equal(matchOf(ann).Players[0].tally, tally{Deaths: 2})
	r.wait(second)
	r.Equal(matchOf(ann).Flags[blue], home)
	r.Equal(last[flagMessage](ann, "flag"), flagMessage{Deed: "return", Team: blue})

	r.wait(deadTime)
	r.put(ann, bridge.stands[blue])
	r.put(ann, level.Vec{X: 4, Y: 3, Z: 4})
	r.NoErr(r.room.Post(func(w *room.World) { r.bench(w, r.of(ann)) }))
	r.wait(2 * second)
	r.Equal(matchOf(ann).Flags[blue], dropped)
	r.Equal(entitiesOf(ann, "flag")[blue].Y, 3.0)
}

func TestARudeClientGainsNothing(t *testing.T) {
	r, ann, bob := duel(t)
	for range 5 * second / 2 {
		for range 5 {
			fire(ann, 0, 1.5)
		}
		ann.Message("chat", map[string]any{"text": "<b>\u202e\n" + strings.Repeat("x", 999), "by": badge{Name: "Bob"}})
		r.clock.Advance(proto.TickDuration)
	}
	r.Equal(vitals(ann)[1], startAmmo-4)
	lines := roomtest.Messages[chatMessage](bob, "chat")
	r.Equal(len(lines), chatBurst+1)
	r.Equal(lines[0], chatMessage{badge{Name: "Ann"}, "<b> " + strings.Repeat("x", chatLength-4)})
}

func TestTeamsStayEvenAndEnemiesHidden(t *testing.T) {
	g := newGame(settings{fields: fieldsOf(t, "maps"), bots: seats, goal: 3}, 1)
	r := open(t, g, g.config())
	ann := r.enter("Ann")
	r.wait(4)
	r.Equal(len(ann.Snapshot().Players), seats/2)
	for range 3 {
		r.enter("Someone")
		r.wait(2)
	}
	all, people := r.headcount()
	r.True(all == [2]int{5, 5} && people == [2]int{2, 2})
	for _, m := range ann.Roster().Players {
		r.NoErr(r.room.Post(func(w *room.World) { r.Equal(m.Color, teamColors[r.fighter(w.Player(m.ID)).team]) }))
	}
}

func TestAMapMustHaveFlagsAndStarts(t *testing.T) {
	is := is.New(t)
	_, err := loadFields(fstest.MapFS{"bare.json": {Data: level.Hall().Message()}})
	is.Equal(err.Error(), `bare.json: its "things" need just one "red flag", and a "red start" or more`)
	_, err = loadFields(fstest.MapFS{})
	is.Equal(err.Error(), "it holds no .json file")
}
