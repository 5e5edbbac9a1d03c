package main

import (
	"fmt"
	"math"
	"testing"
	"testing/fstest"
	"time"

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
		r.put(ann, r.field().stands[blue])
		r.Equal(flagsOf(bob), [2]string{home, carried})
		r.True(r.of(ann).Motion().Sprint < pace.Sprint)
		r.put(ann, r.field().stands[red])
		r.Equal(r.score(), [2]int{captures, 0})
		r.Equal(r.of(ann).Motion(), pace)
	}
	r.True(!r.match.Playing())
	r.put(ann, r.field().stands[blue])
	r.Equal(flagsOf(bob), [2]string{home, home}) // nothing counts in the break

	r.wait(breakTime)
	r.True(r.match.Round() == 2 && r.match.Playing())
	r.Equal(r.room.Label(), "oasis, 0:0")
	r.True(ann.Err() == nil && bob.Err() == nil)
	r.True(ann.Self().X < -30 && bob.Self().X > 30) // each in its own barracks
	r.Equal(len(entitiesOf(bob, "flag")), 2)
}

func TestNoCaptureWhileOwnFlagIsAway(t *testing.T) {
	r, ann, bob := duel(t)
	r.put(ann, r.field().stands[blue])
	r.put(bob, r.field().stands[red])
	r.put(bob, level.Vec{X: 5, Z: 3})
	r.put(ann, r.field().stands[red])
	r.Equal(r.score(), [2]int{})

	bob.Peer.Disconnect(proto.Normal)
	r.wait(second)
	r.Equal(flagsOf(ann), [2]string{dropped, carried})
	lying := entitiesOf(ann, "flag")[red]
	r.True(lying.X == 5 && lying.Y == 0)
	r.put(ann, level.Vec{X: 5, Z: 3})
	r.Equal(flagsOf(ann), [2]string{home, carried})
	r.put(ann, r.field().stands[red])
	r.Equal(r.score(), [2]int{1, 0})
}

func TestALeaversFlagReturnsByItself(t *testing.T) {
	r, ann, bob := duel(t)
	r.put(bob, r.field().stands[red])
	r.put(bob, level.Vec{X: 10.5, Z: 3})
	r.wait(second) // up the lift
	bob.Peer.Disconnect(proto.Normal)
	r.wait(ticks(returnTime) - 2)
	r.Equal(flagsOf(ann)[red], dropped)
	r.Equal(entitiesOf(ann, "flag")[red].Y, 0.0) // It came down with the lift.
	r.wait(4)
	r.Equal(flagsOf(ann)[red], home)
}

func TestACarrierWhoIsBackSoonKeepsTheFlag(t *testing.T) {
	for why, gone := range map[proto.Reason]int{proto.Dropped: second, proto.Away: 4 * second, proto.Reconnect: second} {
		r, ann, bob := duel(t)
		r.put(bob, r.field().stands[red])
		r.put(bob, level.Vec{X: 5, Z: 3})
		if why == proto.Reconnect {
			r.clock.Stall(5 * time.Second) // Clients give up on a host that is paused for so long.
		}
		bob.Peer.Disconnect(why)
		r.wait(gone)
		r.people[1] = bob.Resume(r.room)
		r.wait(2 * deadTime)
		r.Equal(last[flagsMessage](ann, "flags"), flagsMessage{[2]string{carried, home}, [2]int{1, -1}})
		r.Equal(r.people[1].Self().X, 5.0)
	}
}

func TestACarrierWhoStaysAwayDropsTheFlag(t *testing.T) {
	r, ann, bob := duel(t)
	r.put(bob, r.field().stands[red])
	r.put(bob, level.Vec{X: 5, Z: 3})
	r.people = r.people[:1] // Bob's link is cut, and nobody has been told.
	r.wait(8 * second)
	r.Equal(flagsOf(ann)[red], dropped)
	r.True(!r.of(bob).Alive() && r.of(bob).Stats[deaths] == 0)

	r.people = append(r.people, bob)
	r.wait(deadTime + 2)
	r.True(r.of(bob).Alive())
}

func TestRejoiningGainsNoRockets(t *testing.T) {
	r, ann, _ := duel(t)
	for i := range 85 { // ten seconds
		cheat := roomtest.Join(r.room, fmt.Sprint("Cheat ", i))
		for range 7 {
			fire(cheat, east, 1)
			r.wait(1)
		}
		cheat.Peer.Disconnect(proto.Normal)
	}
	r.Equal(len(ann.Events()), 3) // one on arrival, and one after each wait of 4 s
}

func TestTheCarrierIsTheLastBotToGiveWay(t *testing.T) {
	g, cfg := newGame(settings{fields: fieldsOf(t, "maps"), bots: seats, goal: 3}, 1)
	r := open(t, g, cfg)
	r.enter("Ann")
	r.wait(4)
	var carrier *fighter
	r.NoErr(r.room.Post(func(w *room.World) {
		carrier = r.match.Of(w.Player(seats - 1))
		r.NoErr(w.Place(carrier.Player, r.field().stands[other(carrier.Team())]))
	}))
	for range seats - 2 {
		r.wait(4)
		r.enter("Someone")
	}
	r.True(carrier.Alive() && r.carries(carrier))
}

func TestADefenderWhoNeverMovesKeepsTheSeat(t *testing.T) {
	r, ann, _ := duel(t)
	for range 8 {
		fire(ann, east, 0)
		r.wait(30 * second)
	}
	r.NoErr(ann.Err())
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
	r.Equal(last[fragMessage](ann, "frag"), fragMessage{By: 0, Victim: 1})
	fire(bob, east, 0)
	r.wait(2)
	r.Equal(vitals(bob), [2]int{0, startAmmo}) // The dead do not fire.
	r.wait(deadTime)
	r.Equal(vitals(bob), [2]int{rules.FullHealth, startAmmo})
	r.Equal(r.of(ann).Stats[kills], 1)

	fire(ann, east, 0)
	r.wait(second / 2)
	r.Equal(vitals(bob)[0], rules.FullHealth) // A new life is shielded.
}

func TestFriendsAreSafeAndRocketJumpsWork(t *testing.T) {
	r, ann, _ := duel(t)
	cy := r.enter("Cy")
	r.wait(shieldTime)
	r.Equal(r.of(cy).Team(), red)
	before, peak := cy.Self().Body, 0.0
	ann.Input(proto.Jump|rules.Fire, 0, -1.5)
	for range 2 * second {
		r.wait(1)
		peak = max(peak, ann.Self().Y)
	}
	r.True(peak > 4)
	r.True(r.of(ann).Health < rules.FullHealth && r.of(ann).Health > 70)
	r.True(r.of(cy).Health == rules.FullHealth && cy.Self().Body == before)

	r.put(ann, r.field().supplies[0].At)
	r.put(ann, r.field().supplies[1].At)
	r.Equal(vitals(ann), [2]int{rules.FullHealth, startAmmo - 1 + boxAmmo})
	r.Equal(len(entitiesOf(ann, medikit)), 0)
	r.wait(ticks(restockTime))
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
	g, cfg := newGame(settings{fields: []*field{bridge}, goal: 2}, 1)
	r := open(t, g, cfg)
	ann := r.enter("Ann")
	r.wait(shieldTime + second)
	r.Equal([]float64{ann.Self().Y, entitiesOf(ann, "flag")[blue].Y, entitiesOf(ann, medikit)[0].Y}, []float64{3, 3, 3})
	r.Equal(vitals(ann)[0], rules.FullHealth)

	r.put(ann, level.Vec{X: 1, Z: 7})
	r.wait(second - 2)
	r.Equal(flagsOf(ann)[blue], home) // It is out of reach from below.
	r.True(math.Abs(float64(vitals(ann)[0])-60) <= 1)
	r.wait(2 * second)
	r.Equal(last[fragMessage](ann, "frag"), fragMessage{By: -1})

	r.wait(deadTime)
	r.put(ann, bridge.stands[blue])
	r.Equal(flagsOf(ann)[blue], carried)
	r.put(ann, level.Vec{X: 9, Z: 4})
	r.Equal(r.of(ann).Stats, []int{deaths: 2})
	r.wait(second)
	r.Equal(flagsOf(ann)[blue], home)
	r.Equal(last[deedMessage](ann, "deed"), deedMessage{Deed: "return", Team: blue, By: -1})

	r.wait(deadTime)
	r.put(ann, bridge.stands[blue])
	r.put(ann, level.Vec{X: 4, Y: 3, Z: 4})
	r.NoErr(r.room.Post(func(w *room.World) { r.match.Kill(w, r.of(ann)) }))
	r.wait(2 * second)
	r.Equal(flagsOf(ann)[blue], dropped)
	r.Equal(entitiesOf(ann, "flag")[blue].Y, 3.0)
}

func TestARudeClientGainsNothing(t *testing.T) {
	r, ann, _ := duel(t)
	for range 5 * second / 2 {
		for range 5 {
			fire(ann, 0, 1.5)
		}
		r.clock.Advance(proto.TickDuration)
	}
	r.Equal(vitals(ann)[1], startAmmo-4)
}

func TestTeamsStayEvenAndEnemiesHidden(t *testing.T) {
	g, cfg := newGame(settings{fields: fieldsOf(t, "maps"), bots: seats, goal: 3}, 1)
	r := open(t, g, cfg)
	ann := r.enter("Ann")
	r.wait(4)
	r.Equal(len(ann.Snapshot().Players), seats/2)
	for range 3 {
		r.enter("Someone")
		r.wait(2)
	}
	var all, people [2]int
	for f := range r.match.Players() {
		if all[f.Team()]++; !f.Bot() {
			people[f.Team()]++
		}
		r.Equal(f.Color(), teams[f.Team()].Color)
	}
	r.True(all == [2]int{5, 5} && people == [2]int{2, 2})
}

func TestAMapMustHaveFlagsAndStarts(t *testing.T) {
	is := is.New(t)
	_, err := loadFields(fstest.MapFS{"bare.json": {Data: level.Hall().Message()}})
	is.Equal(err.Error(), `bare.json: the map's "things" need exactly one "red flag" and at least one "red start", but have 0 and 0`)
	_, err = loadFields(fstest.MapFS{})
	is.Equal(err.Error(), "the folder has no .json file")
}
