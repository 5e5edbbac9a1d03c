package match

import (
	"errors"
	"fmt"
	"net/netip"
	"testing"
	"time"

	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/room/roomtest"
)

// Each cheat comes under a new name, from a new address and with no token.
func TestRejoiningGainsNoShotsAndNoChat(t *testing.T) {
	for name, respawn := range map[string]time.Duration{"respawning": 4 * second, "reviving": Never} {
		t.Run(name, func(t *testing.T) {
			r := open(t, Config[*player]{Respawn: respawn})
			ann := r.enter("Ann")
			for i := range 100 {
				cheat := r.enterAs(room.PeerInfo{Name: fmt.Sprint("Cheat ", i), Addr: netip.AddrFrom4([4]byte{192, 0, 2, byte(i)})})
				for range fullAmmo {
					cheat.Input(fire, 0, 0)
				}
				for range 5 {
					cheat.Message("match.say", sayMessage{"spam"})
				}
				r.exit(cheat, proto.Normal)
				r.wait(second / 10)
			}
			lives := 1
			if respawn > 0 {
				lives += int(10 * second / respawn) // as many as for one who stays, and dies at once
			}
			r.Equal(r.shots, lives*fullAmmo)
			r.Equal(len(roomtest.Messages[any](ann, "match.chat")), 7)
		})
	}
}

func TestRejoiningKeepsTheWaitAndTheTally(t *testing.T) {
	r := open(t, Config[*player]{Respawn: 4 * second, Columns: []string{"Deaths"}})
	r.enter("Ann")
	bob := r.enter("Bob")
	r.award(bob, -2)
	r.of(bob).Stats[0] = 2
	r.kill(bob)
	r.wait(second)
	r.exit(bob, proto.Normal)
	p := r.of(r.enter("Bob"))
	r.Equal([]int{p.Score, p.Stats[0]}, []int{-2, 2})
	r.wait(3*second - 2*moment)
	r.True(!p.Alive() && !p.Shielded())
	r.wait(3 * moment)
	r.True(p.Alive())
}

func TestAGuestWithNoNameInheritsNoScore(t *testing.T) {
	r := open(t, Config[*player]{})
	r.enter("Ann")
	first := r.enter("")
	r.award(first, 3)
	r.exit(first, proto.Normal)
	r.Equal(r.of(r.enter("")).Score, 0)
}

func TestRejoiningRefillsNothingWhereTheDeadAreRevived(t *testing.T) {
	r := open(t, Config[*player]{Respawn: Never})
	r.enter("Ann")
	bob := r.enter("Bob")
	bob.Input(fire, 0, 0)
	r.exit(bob, proto.Normal)
	r.wait(30 * second)
	r.True(!r.of(r.hire("Stand-in")[0]).Alive())
	bob = r.enter("Robert")
	r.Equal(*r.of(bob).gear, gear{Ammo: fullAmmo - 1, Down: true})

	r.exit(bob, proto.Normal)
	r.do(r.SpawnDead)
	r.True(r.of(r.enter("Cy")).Alive())
}

func TestGearThatDoesNotFitChangesNothing(t *testing.T) {
	r := open(t, Config[*player]{})
	p := r.of(r.enter("Ann"))
	r.do(func(w *room.World) { r.True(w.SetGear(p.Player, []byte{0xff, 0xff, 0xff, 0xff, 0xff}) != nil) })
	r.Equal(*p.gear, gear{Ammo: fullAmmo})
}

func TestALeaverCostsOneOtherAtMost(t *testing.T) {
	refuse := room.Hooks{Join: func(_ *room.World, p *room.Player) error {
		if p.Name() == "Refused" {
			return errors.New("no")
		}
		return nil
	}}
	r := open(t, Config[*player]{}, refuse)
	r.enter("Ann")
	r.exit(r.enterAs(room.PeerInfo{Identity: room.Identity{ID: "bob"}}), proto.Normal)
	r.True(r.of(r.enterAs(room.PeerInfo{Identity: room.Identity{ID: "cy"}})).Alive()) // She is known not to be Bob.
	r.hush(r.enter("Refused"))
	first := r.of(r.enter("Pupil"))
	r.hush(r.enter("Refused"))
	r.True(!first.Alive() && r.of(r.enter("Pupil")).Alive() && r.of(r.enter("Pupil")).Alive())
	r.wait(3*second + moment)
	r.True(first.Alive())
}

func TestGoingQuietGainsNothing(t *testing.T) {
	r := open(t, Config[*player]{})
	r.enter("Ann")
	bob := r.enter("Bob")
	p := r.of(bob)
	r.wait(3 * second)
	r.hush(bob)
	for range 12 {
		r.wait(second / 2)
		r.True(r.Vulnerable(p))
	}
	r.wait(20 * second)
	r.True(p.Away() && !p.Alive())
	r.do(r.SpawnDead)

	for range 3*proto.TickRate - 2 { // It comes back as if it had just died.
		bob.Input(fire, 0, 0)
		r.clock.Advance(proto.TickDuration)
	}
	r.True(!p.Away() && !p.Alive() && r.shots == 0)
	r.present = append(r.present, bob)
	r.wait(2 * moment)
	r.True(p.Alive() && p.lives == 2)
}

func TestTheAbsentDieOnceAtMost(t *testing.T) {
	r := open(t, Config[*player]{Respawn: second})
	r.enter("Ann")
	bob := r.enter("Bob")
	p := r.of(bob)
	r.exit(bob, proto.Dropped)
	r.kill(bob)
	r.wait(3 * second)
	r.True(!p.Alive())
	r.resume(bob)
	r.wait(moment)
	r.True(p.Alive())
}

func TestAQuickReturnKeepsEverything(t *testing.T) {
	for name, c := range map[string]struct {
		why  proto.Reason
		pass func(r *rig)
	}{
		"a cut link":    {proto.Dropped, func(r *rig) { r.wait(second) }},
		"a reload":      {proto.Away, func(r *rig) { r.wait(4 * second) }},
		"a paused host": {proto.Reconnect, func(r *rig) { r.clock.Stall(time.Minute); r.wait(second) }},
	} {
		t.Run(name, func(t *testing.T) {
			r := open(t, Config[*player]{Round: 30 * second})
			ann, bob := r.enter("Ann"), r.enter("Bob")
			p := r.of(bob)
			bob.Input(fire, 0, 0)
			r.wait(second)
			p.Vital = true
			before := p.Body()
			r.exit(bob, c.why)
			c.pass(r)
			bob = r.resume(bob)
			r.wait(10 * second)
			r.True(r.of(bob) == p && p.Vital && p.lives == 1 && p.Ammo == fullAmmo-1 && p.Body() == before)
			r.True(r.of(ann).lives == 1 && r.Playing())
		})
	}
}

func TestASecondTabDoesNotServeAPlayersWait(t *testing.T) {
	for name, bob := range map[string]room.PeerInfo{"a guest": {Name: "Bob"}, "an account": {Identity: room.Identity{ID: "bob"}}} {
		t.Run(name, func(t *testing.T) {
			r := open(t, Config[*player]{})
			r.enter("Ann")
			r.exit(r.enterAs(bob), proto.Normal)
			r.enter("Second tab")
			r.True(!r.of(r.enterAs(bob)).Alive())
			r.True(r.of(r.enter("Cy")).Alive())
		})
	}
}

func TestAGuestServesItsOwnWaitAndNotAnOlderOne(t *testing.T) {
	r := open(t, Config[*player]{})
	r.enter("Ann")
	bob, cy := r.enter("Bob"), r.enter("Cy")
	r.exit(cy, proto.Normal)
	r.wait(2 * second)
	r.exit(bob, proto.Normal)
	p := r.of(r.enter("Bob"))
	r.wait(2 * second)
	r.True(!p.Alive())
}

func TestNobodyWaitsForAPlayerWhoWasLongAway(t *testing.T) {
	for away, alive := range map[time.Duration]bool{second: false, 4 * second: true} {
		r := open(t, Config[*player]{})
		r.enter("Ann")
		bob := r.enter("Bob")
		p := r.of(bob)
		r.exit(bob, proto.Dropped)
		r.wait(grace + away)
		r.do(func(w *room.World) { w.Kick(p.Player, proto.Kicked) })
		r.Equal(r.of(r.enter("Cy")).Alive(), alive)
	}
}

func TestGuestsKnownToShareANameInheritNoScore(t *testing.T) {
	r := open(t, Config[*player]{})
	r.enter("Bob")
	first, second := r.enter("Ann"), r.enter("Ann")
	r.award(first, 3)
	r.award(second, 5)
	r.exit(first, proto.Normal)
	r.exit(second, proto.Normal)
	r.Equal([]int{r.of(r.enter("Ann")).Score, r.of(r.enter("Ann")).Score}, []int{0, 0})
}
