package room

import (
	"fmt"

	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room/internal/feed"
)

// This file joins a game's rules to its hooks and its clients.

// aimTicks is how long the last aim that a client sent stands in for one that it did not.
const aimTicks = 10 * proto.TickRate

// Gear returns a player's gear: the per-player state of [Config.Rules]. A hook may change it, for example
// for a pickup, and the client receives the change with its next snapshot. The pointer is valid for as
// long as the player has its seat. Gear panics if G is not the gear type of the room's rules.
func Gear[G any](p *Player) *G {
	g, ok := p.actor.Gear.Value().(*G)
	if !ok {
		panic(fmt.Sprintf("room: asked for gear of type %T, but the gear of Config.Rules has the type %T", g, p.actor.Gear.Value()))
	}
	return g
}

// SetGear replaces a player's gear with an encoding from [Player.AppendGear]. If the bytes do not fit the
// room's rules, it returns an error and changes nothing.
func (w *World) SetGear(p *Player, encoded []byte) error {
	if !w.has(p) || w.sim.Rules == nil {
		return nil
	}
	if err := w.sim.Rules.NewGear().Read(encoded); err != nil {
		return fmt.Errorf("room: cannot set gear: %w", err)
	}
	return p.actor.Gear.Read(encoded)
}

// Rules returns [Config.Rules].
func (w *World) Rules() physics.AnyRules { return w.enter().cfg.Rules }

func (w *World) takeRules() (err error) {
	if w.cfg.Rules == nil {
		return nil
	}
	if w.sim.Rules, err = w.cfg.Rules.Runner(); err != nil {
		return fmt.Errorf("room: Config.Rules: %w", err)
	}
	w.feed.Publish(feed.RulesTopic, w.sim.Rules.Notice)
	return nil
}

// afterSteps follows each call of the simulation that steps a player.
func (w *World) afterSteps(p *Player) {
	if len(w.sim.Events) > 0 || w.sim.Rules != nil { // The rest is no small part of a plain step.
		w.takeEvents(p)
	}
}

func (w *World) takeEvents(p *Player) {
	w.tellEvents()
	if w.sim.Fault != nil && !w.failed {
		w.failed = true
		w.cfg.Logger.Error("panic closed the room", "in", "Step", "panic", w.sim.Fault)
	}
	movers := w.sim.Movers // A hook that changes the level replaces them.
	for _, e := range w.sim.Emitted {
		if p.seat.Left || w.failed || w.sim.Movers != movers {
			break
		}
		e.Player = p.ID()
		w.feed.Emit(proto.Event{ID: e.Player, Ack: uint8(p.seat.Ack), Name: e.Name, Value: e.Value, Yaw: e.Yaw, Pitch: e.Pitch})
		if h := w.cfg.Hooks.Event; h != nil {
			w.from = [3]float64{e.From.X, e.From.Y, e.From.Z}
			aim := proto.Aim{Yaw: e.Yaw, Pitch: e.Pitch, From: &w.from}
			aim.Seen, aim.Actors = p.lastSeen()
			w.hook("Event", func() { h(w, p, e, aim) })
		}
	}
	w.sim.Emitted = w.sim.Emitted[:0]
}

// lastSeen returns where the player's client drew the other players and the actors at this step. A client
// says so only with the steps that it expects to emit. For any other, it is taken to lag as it last did.
func (p *Player) lastSeen() (players, actors []proto.Seen) {
	late := p.actor.Tick - p.aimedAt
	if p.aim == nil || late > aimTicks {
		return nil, nil
	}
	for _, seen := range [...][]proto.Seen{p.aim.Seen, p.aim.Actors} {
		for i := range seen {
			seen[i].From += uint16(late)
			seen[i].To += uint16(late)
		}
	}
	p.aimedAt = p.actor.Tick
	return p.aim.Seen, p.aim.Actors
}
