package main

import (
	"math"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/matryer/is"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/room/roomtest"
)

var (
	east     = fireMessage{Yaw: -math.Pi / 2}
	atMyFeet = fireMessage{Pitch: -1.5}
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
	r.True(r.of(bob).dead && r.of(bob).Deaths == 0)

	r.people = append(r.people, bob)
	r.wait(2)
	r.True(!r.of(bob).dead)
}

func TestADefenderWhoNeverMovesKeepsTheSeat(t *testing.T) {
	r, ann, _ := duel(t)
	for range 8 {
		ann.Message("fire", east)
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
	ann.Message("fire", east)
	r.wait(2)
	r.Equal(len(entitiesOf(bob, "rocket")), 1)
	r.wait(reloadTime)
	r.Equal(last[vitals](bob, "vitals").Health, fullHealth-directDamage)
	r.True(bob.Self().X > 8) // knocked back from 7

	r.put(bob, level.Vec{X: 7, Z: 3})
	ann.Message("fire", east)
	r.wait(second / 2)
	r.Equal(last[killMessage](ann, "kill").Victim.Name, "Bob")
	bob.Message("fire", east)
	r.wait(deadTime)
	r.Equal(last[vitals](bob, "vitals"), vitals{fullHealth, startAmmo})
	r.Equal(matchOf(bob).Players[0].Kills, 1)

	ann.Message("fire", east)
	r.wait(second / 2)
	r.Equal(r.of(bob).Health, fullHealth) // A new life is shielded.
}

func TestFriendsAreSafeAndRocketJumpsWork(t *testing.T) {
	r, ann, _ := duel(t)
	cy := r.enter("Cy")
	r.wait(shieldTime)
	r.Equal(r.of(cy).team, red)
	before, peak := cy.Self().Body, 0.0
	ann.Input(proto.Jump, 0, 0)
	ann.Message("fire", atMyFeet)
	for range 2 * second {
		r.wait(1)
		peak = max(peak, ann.Self().Y)
	}
	r.True(peak > 4)
	r.True(r.of(ann).Health < fullHealth && r.of(ann).Health > 70)
	r.True(r.of(cy).Health == fullHealth && cy.Self().Body == before)

	r.put(ann, r.field.supplies[0].at)
	r.put(ann, r.field.supplies[1].at)
	r.Equal(last[vitals](ann, "vitals"), vitals{fullHealth, startAmmo - 1 + boxAmmo})
	r.Equal(len(entitiesOf(ann, medikit)), 0)
	r.wait(restockTime)
	r.Equal(len(entitiesOf(ann, medikit)), 1)
}

func TestARudeClientGainsNothing(t *testing.T) {
	r, ann, bob := duel(t)
	for range 3 * second {
		ann.Message("fire", map[string]any{"yaw": "north"})
		ann.Message("fire", fireMessage{Yaw: 1e308, Pitch: math.Pi / 2})
		ann.Message("chat", map[string]any{"text": "<b>\u202e\n" + strings.Repeat("x", 999), "by": badge{Name: "Bob"}})
		r.wait(1)
	}
	r.Equal(r.of(ann).Ammo, startAmmo-4)
	lines := roomtest.Messages[chatMessage](bob, "chat")
	r.Equal(len(lines), chatBurst+1)
	r.Equal(lines[0], chatMessage{badge{Name: "Ann"}, "<b> " + strings.Repeat("x", chatLength-4)})
}

func TestTeamsStayEvenAndEnemiesHidden(t *testing.T) {
	g := newGame(rules{fields: fieldsOf(t, "maps"), bots: seats, goal: 3}, 1)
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
