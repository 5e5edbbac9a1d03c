package room_test

import (
	"bytes"
	"log/slog"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/matryer/is"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/physics/kit"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/room/roomtest"
	"github.com/tinyfps/tinyfps/transport/web/test/testdata/rules"
)

func roomWithRules(t *testing.T, cfg room.Config) (*is.I, *room.Room, *roomtest.Clock) {
	is := is.New(t)
	if cfg.Rules == nil {
		cfg.Rules = rules.Rules
	}
	r, err := room.New(cfg)
	is.NoErr(err)
	clock := new(roomtest.Clock)
	r.Start(clock.Every)
	return is, r, clock
}

func eventNames(c *roomtest.Conn) (names []string) {
	for _, e := range c.Events() {
		names = append(names, e.Name)
	}
	return names
}

// The forger floods, goes quiet, repeats numbers and toggles buttons. It can be as many steps ahead of
// the room as its bank holds, and no more.
func TestForgedInputsAreNoFasterThanTheRules(t *testing.T) {
	type gear struct {
		Arms kit.Arms
		Dash kit.Timer
	}
	const fire, dash = proto.Button, proto.Button << 1
	guns := kit.Weapons{Fire: fire, List: []kit.Weapon{{Interval: 100 * time.Millisecond, Automatic: true}}}
	game := physics.Rules[gear]{Start: gear{Arms: guns.Full()}, Step: func(s *physics.Stepper, g *gear, in proto.Input) {
		guns.Step(s, &g.Arms, in)
		kit.Dash{Button: dash}.Step(s, &g.Dash, in)
		s.Move(in)
	}}
	for _, c := range []struct{ bank, quiet int }{{10, 0}, {10, 3}, {10, 11}, {10, 25}, {10, 70}, {100, 120}} {
		bank, quiet := c.bank, c.quiet
		ticks := map[string][]int{}
		is, r, clock := roomWithRules(t, room.Config{Rules: game, InputBank: bank, Hooks: room.Hooks{
			Event: func(w *room.World, _ *room.Player, e physics.Event, _ proto.Aim) {
				ticks[e.Name] = append(ticks[e.Name], int(w.Ticks()))
			},
		}})
		forger, rng := roomtest.Join(r, "Forger"), rand.New(rand.NewPCG(uint64(quiet), 0))
		for clock.Advance(proto.TickDuration); forger.Snapshot().Tick < 600; {
			for range 5 * bank {
				in := proto.Input{Seq: uint16(rng.Uint32()), Keys: fire | dash*proto.Keys(rng.IntN(2)), Before: ^proto.Keys(0)}
				forger.Peer.Receive(room.Frame{Data: in.Append(nil)})
			}
			clock.Advance(time.Duration(1+rng.IntN(quiet+1)) * proto.TickDuration)
		}
		for name, interval := range map[string]int{kit.Fired: 6, kit.Dashed: 60} {
			at := ticks[name]
			is.True(len(at) >= 5)
			for i := range at {
				for j := range i {
					is.True((i-j)*interval <= at[i]-at[j]+bank)
				}
			}
		}
	}
}

func TestAHookChangesGear(t *testing.T) {
	is, r, clock := roomWithRules(t, room.Config{Hooks: room.Hooks{
		Message: func(_ *room.World, p *room.Player, _ proto.Message) { room.Gear[rules.Gear](p).Arms.Loaded[0] = 99 },
	}})
	ann := roomtest.Join(r, "Ann")
	ann.Message("pickup", nil)
	ann.Hold(clock, rules.Fire, 0, proto.TickDuration)
	is.Equal(rules.Rules.Read(ann.Gear()).Arms.Loaded[0], uint16(98))
}

func TestOthersGetOnlyWhatIsPublicAndInSight(t *testing.T) {
	hidden := false
	is, r, clock := roomWithRules(t, room.Config{SpectatorDelay: time.Second, Hooks: room.Hooks{
		Visible: func(*room.World, *room.Player, *room.Player) bool { return !hidden },
	}})
	ann, bob := roomtest.Join(r, "Ann"), roomtest.Join(r, "Bob")
	spectator, recorder := roomtest.Connect(r, room.PeerInfo{}), roomtest.Connect(r, room.PeerInfo{Observer: true})
	spectator.Say(proto.Join{Watch: true, Version: proto.Version})
	recorder.Say(proto.Join{Watch: true, Version: proto.Version})

	ann.Hold(clock, rules.Next|rules.Crouch, 0, 300*time.Millisecond)
	for _, c := range []*roomtest.Conn{bob, recorder} {
		players := c.Snapshot().Players
		seen := players[slices.IndexFunc(players, func(p proto.Player) bool { return p.ID == 0 })]
		is.Equal(rules.Rules.Read(seen.Gear), rules.Gear{Arms: kit.Arms{Held: 1}})
		is.Equal(seen.Shape.Height(), 1.1)
	}
	is.Equal(recorder.Gear(), proto.Gear(""))

	hidden = true
	ann.Hold(clock, rules.Dash|rules.Crouch, 0, 2*proto.TickDuration)
	extras := bob.Snapshot().Extras
	is.Equal(len(extras.Looks)+len(extras.Events), 0)
	hidden = false // while snapshots still repeat the dash
	ann.Hold(clock, 0, 0, 2*time.Second)
	for _, c := range []*roomtest.Conn{bob, spectator} {
		is.Equal(eventNames(c), []string{kit.Switched})
		is.True(!slices.ContainsFunc(c.Frames(), func(f room.Frame) bool { return !f.Text && bytes.Contains(f.Data, []byte(kit.Dashed)) }))
		is.Equal(len(roomtest.Texts[proto.Rules](c)), 1)
	}
	is.Equal(eventNames(ann), []string{kit.Switched, kit.Dashed})
	is.Equal(eventNames(recorder), eventNames(ann))
}

func TestANewcomerIsNotGivenTheEventsOfItsID(t *testing.T) {
	is, r, clock := roomWithRules(t, room.Config{})
	ann, bob := roomtest.Join(r, "Ann"), roomtest.Join(r, "Bob")
	ann.Input(rules.Dash, 0, 0)
	ann.Peer.Disconnect(proto.Normal)
	cat := roomtest.Join(r, "Cat")
	clock.Advance(time.Second)
	is.Equal(cat.Roster().You, 0)
	is.Equal(len(cat.Events())+len(bob.Events()), 0)
}

func TestTimersRunWhileAPlayerIsSilentAndAHeldKeyIsNoNewPress(t *testing.T) {
	is, r, clock := roomWithRules(t, room.Config{})
	ann := roomtest.Join(r, "Ann")
	ann.Hold(clock, rules.Dash, 0, 100*time.Millisecond)
	clock.Advance(2 * time.Second)
	is.Equal(rules.Rules.Read(ann.Gear()).Dash, kit.Timer(0))
	ann.Hold(clock, rules.Dash, 0, 100*time.Millisecond)
	is.Equal(eventNames(ann), []string{kit.Dashed})
}

func TestAStallThatTheBankCoversChangesNothing(t *testing.T) {
	is, r, clock := roomWithRules(t, room.Config{InputBank: 30})
	ann := roomtest.Join(r, "Ann")
	ann.Hold(clock, rules.Crouch|rules.Fire, 0, 2*time.Second)
	gear, shape := ann.Gear(), ann.Self().Shape
	clock.Advance(400 * time.Millisecond)
	is.True(ann.Gear() == gear && ann.Self().Shape == shape)
}

func TestAChangeOfLevelEndsTheEventsOfItsStep(t *testing.T) {
	var events int
	twice := physics.Rules[struct{}]{Step: func(s *physics.Stepper, _ *struct{}, _ proto.Input) {
		s.Emit("first")
		s.Emit("second")
	}}
	is, r, _ := roomWithRules(t, room.Config{Rules: twice, Hooks: room.Hooks{
		Event: func(w *room.World, _ *room.Player, _ physics.Event, _ proto.Aim) { events++; w.SetLevel(nil) },
	}})
	roomtest.Join(r, "Ann").Input(0, 0, 0)
	is.Equal(events, 1)
}

// Ann walks east at an actor that was not there a moment ago, and then names that moment again.
func TestAClientCannotGoBackToAMomentWhenItsWayWasClear(t *testing.T) {
	is, r, clock := roomWithRules(t, room.Config{})
	ann := roomtest.Join(r, "Ann") // at (4, 4)
	spawnActor(t, r, room.ActorConfig{Kind: "far", At: level.Vec{X: 14, Z: 14}, Solid: true}, room.Intent{})
	clock.Advance(time.Second)
	before := ann.Snapshot().Tick
	spawnActor(t, r, room.ActorConfig{Kind: "post", At: level.Vec{X: 5, Z: 4}, Solid: true}, room.Intent{})
	clock.Advance(2 * proto.TickDuration)
	ann.Step(proto.Input{HasAmong: true, Among: ann.Snapshot().Tick})
	for range 8 {
		ann.Step(proto.Input{Keys: proto.Forward, Yaw: -math.Pi / 2, HasAmong: true, Among: before})
		clock.Advance(proto.TickDuration)
	}
	is.True(ann.Self().X < 4.3)
}

func TestAStockClientsKeysGoThroughTheRules(t *testing.T) {
	var jumps int
	is, r, clock := roomWithRules(t, room.Config{Hooks: room.Hooks{
		Event: func(*room.World, *room.Player, physics.Event, proto.Aim) { jumps++ },
	}})
	stock := roomtest.Connect(r, room.PeerInfo{})
	stock.Say(proto.Join{})
	for _, keys := range []proto.Keys{proto.Jump, 0, proto.Jump} {
		stock.Hold(clock, keys, 0, 100*time.Millisecond)
	}
	is.Equal(jumps, 1)
	is.True(!stock.Snapshot().Compact)
	is.Equal(len(roomtest.Texts[proto.Rules](stock)), 0)
}

func TestAnEventWithNoAimLagsAsTheLastDid(t *testing.T) {
	var seen []proto.Seen
	is, r, clock := roomWithRules(t, room.Config{Hooks: room.Hooks{
		Event: func(_ *room.World, _ *room.Player, _ physics.Event, aim proto.Aim) { seen = append(seen, aim.Seen...) },
	}})
	ann := roomtest.Join(r, "Ann")
	ann.Step(proto.Input{Keys: rules.Fire, Aim: &proto.Aim{Seen: []proto.Seen{{ID: 1, From: 65534, To: 0, Frac: 0.5}}}})
	ann.Hold(clock, rules.Fire, 0, 6*proto.TickDuration)
	is.Equal(seen, []proto.Seen{{ID: 1, From: 65534, To: 0, Frac: 0.5}, {ID: 1, From: 4, To: 6, Frac: 0.5}})
}

func TestAPanicInAStepClosesItsRoomAndNamesThePlace(t *testing.T) {
	var log strings.Builder
	is, r, _ := roomWithRules(t, room.Config{Logger: slog.New(slog.NewTextHandler(&log, nil))})
	_, other, clock := roomWithRules(t, room.Config{})
	ann, bob := roomtest.Join(r, "Ann"), roomtest.Join(other, "Bob")
	ann.Input(rules.Crash, 0, 0)
	is.Equal(ann.Err(), proto.Internal)
	is.True(strings.Contains(log.String(), "the rules broke (rules.go:"))
	bob.Hold(clock, rules.Dash, 0, proto.TickDuration)
	is.Equal(eventNames(bob), []string{kit.Dashed})
}

func TestStatePublishedToOnePlayerSurvivesAReload(t *testing.T) {
	type health struct{ Left int }
	is, r, _ := roomWithRules(t, room.Config{Hooks: room.Hooks{
		Join: func(w *room.World, p *room.Player) error {
			w.PublishTo(p, "health", health{100 + p.ID()})
			return nil
		},
		Message: func(w *room.World, p *room.Player, _ proto.Message) { w.PublishTo(p, "health", health{50}) },
		Drop:    func(w *room.World, p *room.Player) { w.PublishTo(p, "health", health{25}) },
	}})
	ann, bob, spectator := roomtest.Join(r, "Ann"), roomtest.Join(r, "Bob"), roomtest.Connect(r, room.PeerInfo{})
	spectator.Say(proto.Join{Watch: true, Version: proto.Version})
	ann.Message("hurt", nil)
	ann.Message("hurt", nil)
	is.Equal(roomtest.Messages[health](ann, "health"), []health{{100}, {50}})

	ann.Peer.Disconnect(proto.Away)
	again := roomtest.Connect(r, room.PeerInfo{})
	again.Say(proto.Join{Version: proto.Version, Token: roomtest.Texts[proto.Seat](ann)[0].Token})
	is.Equal(roomtest.Messages[health](again, "health"), []health{{25}})
	is.Equal(roomtest.Messages[health](bob, "health"), []health{{101}})
	is.Equal(len(roomtest.Messages[health](spectator, "health")), 0)
}
