package predict

import (
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/proto"
)

// This file is how a predictor runs a game's rules.
// Its JavaScript twin is transport/web/client/net/rules/play.js.

// play is the part of a predictor that a game's rules need.
type play struct {
	rules    *physics.Runner // nil while the player is predicted by physics.Move
	gear     physics.Gear    // after the newest input
	hostGear proto.Gear      // as of the last snapshot
	ledger   ledger
	err      error
}

// SetRules makes the predictor use a game's rules from the next snapshot on. Nil selects [physics.Move]
// again. The rules must match the server's [proto.Rules].
func (p *Predictor) SetRules(r *physics.Runner) {
	if r == p.play.rules {
		return
	}
	if p.play.rules = r; r != nil {
		p.play.gear = r.NewGear()
		p.play.restart()
	}
}

// Gear returns the player's gear after its newest input. If the predictor has no rules, it returns the
// gear of the last snapshot.
func (p *Predictor) Gear() proto.Gear {
	if p.play.rules == nil {
		return p.play.hostGear
	}
	return proto.Gear(p.play.gear.Append(nil))
}

// Events appends to dst the player's own events since the last call. Each event is returned once, as soon
// as it is predicted. An event that was not predicted is returned when a snapshot reports it.
func (p *Predictor) Events(dst []physics.Event) []physics.Event {
	for _, e := range p.play.ledger.due {
		e.Player = p.host.ID
		dst = append(dst, e)
	}
	p.play.ledger.due = p.play.ledger.due[:0]
	return dst
}

// Err returns the panic that stopped the rules, if any. The player is then predicted without them.
func (p *Predictor) Err() error { return p.play.err }

// take takes the player's part of a snapshot that is so many ticks after the last.
func (p *play) take(me *proto.Player, extras *proto.Extras, ticks int) {
	for e := range extras.NewEvents(ticks) {
		if e.ID == me.ID {
			p.ledger.confirm(physics.Event{Name: e.Name, Value: e.Value, From: physics.Eye(me.Body), Yaw: e.Yaw, Pitch: e.Pitch})
		}
	}
	p.ledger.rewind(me.Ack)
	if p.hostGear = proto.Gear(extras.Gear); p.rules != nil {
		p.restart()
	}
}

func (p *play) restart() { _ = p.gear.Read([]byte(p.hostGear)) } // What cannot be read is zero.

// step takes a step by the rules, and reports whether it emitted an event.
func (p *play) step(st *stage, from physics.State, in proto.Input, others []proto.Body) (physics.State, physics.Outcome, bool) {
	next, outcome, events, err := p.rules.Step(st.live, from, p.gear, in, others)
	if err != nil {
		p.rules, p.err = nil, err
	}
	for _, e := range events {
		p.ledger.predict(e, in.Seq)
	}
	return next, outcome, len(events) > 0
}
