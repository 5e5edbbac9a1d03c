package docs

import (
	"math"
	"strings"
	"testing"
	"time"

	"github.com/matryer/is"

	rules "github.com/tinyfps/tinyfps/docs/testdata/guns"
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/physics/kit"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/room/rewind"
	"github.com/tinyfps/tinyfps/room/roomtest"
	"github.com/tinyfps/tinyfps/transport"
	"github.com/tinyfps/tinyfps/transport/host"
	"github.com/tinyfps/tinyfps/transport/web"
)

// This file runs the Go of rules.md.

func start(is *is.I, cfg room.Config) (*room.Room, *roomtest.Clock) {
	r, err := room.New(cfg)
	is.NoErr(err)
	clock := new(roomtest.Clock)
	r.Start(clock.Every)
	return r, clock
}

func TestAPageRefusesRulesWithNoModule(t *testing.T) {
	server := host.Server{
		Hub: transport.Config{
			NewRoom: func(string) (room.Config, error) { return room.Config{Rules: rules.Rules}, nil },
		},
		Page: web.Config{Rules: rules.Rules},
	}
	is.New(t).True(strings.Contains(server.Page.Validate().Error(), "go generate"))
}

type game struct{ history rewind.History }

func (g *game) event(w *room.World, p *room.Player, e physics.Event, aim proto.Aim) {
	if e.Name != kit.Fired {
		return
	}
	shot, err := g.history.Shoot(w, p, aim, nil)
	if err != nil || shot.Hit == nil {
		return
	}
	damage := uint8(10)
	if shot.Zone == physics.Head {
		damage = 50
	}
	victim := room.Gear[rules.Gear](shot.Hit)
	victim.Health -= min(victim.Health, damage)
}

func TestTwoHeadshotsKill(t *testing.T) {
	is, g := is.New(t), new(game)
	r, clock := start(is, room.Config{Rules: rules.Rules, Hooks: room.Hooks{Event: g.event, Tick: g.history.Record}})
	ann, bob := roomtest.Join(r, "Ann"), roomtest.Join(r, "Bob")
	ann.Hold(clock, rules.Fire, math.Pi, 200*time.Millisecond) // Bob stands to her south.
	is.Equal(rules.Rules.Read(ann.Gear()).Arms.Loaded[0], uint16(28))
	is.Equal(rules.Rules.Read(bob.Gear()).Health, uint8(0))
}
