package client

import (
	"errors"
	"slices"
	"time"

	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/proto"
)

// ErrRules reports that the room's rules differ from [Config.Rules].
var ErrRules = errors.New("client: Config.Rules differ from the server's rules: build both from the same source")

// takeRules has the player predicted by the client's rules, if it has any. The caller holds mu.
func (c *state) takeRules(host proto.Rules) error {
	if c.runner == nil || c.predictor == nil {
		return nil
	}
	own := &c.runner.Notice
	if !slices.Equal(own.Fields, host.Fields) || own.Module != host.Module && own.Module != "" && host.Module != "" {
		return ErrRules
	}
	c.rules = c.runner
	c.predictor.SetRules(c.rules)
	return nil
}

// emitted returns the events of the rules that are due in a view. The caller holds mu.
func (c *state) emitted(now time.Time) []physics.Event {
	events := c.predictor.Events(nil)
	for _, e := range c.timeline.Events(now, nil) {
		if e.ID != c.roster.You {
			events = append(events, physics.Event{Player: e.ID, Name: e.Name, Value: e.Value, From: physics.Eye(e.Body), Yaw: e.Yaw, Pitch: e.Pitch})
		}
	}
	return events
}
