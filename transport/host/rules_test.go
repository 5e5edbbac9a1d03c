package host

import (
	"log/slog"
	"strings"
	"testing"

	"github.com/matryer/is"

	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/room"
)

func TestRulesThatOnlyTheRoomsOrThePageHaveAreNamedOnce(t *testing.T) {
	var rules physics.AnyRules = physics.Rules[struct{}]{}
	for _, c := range []struct {
		room, page physics.AnyRules
		warnings   int
	}{{rules, nil, 1}, {nil, rules, 1}, {rules, rules, 0}, {nil, nil, 0}} {
		is := is.New(t)
		var log strings.Builder
		r := running{Server: new(Server), log: slog.New(slog.NewTextHandler(&log, nil))}
		r.Page.Rules = c.page
		r.Hub.NewRoom = func(string) (room.Config, error) { return room.Config{Rules: c.room}, nil }
		for range 2 {
			_, err := r.newRoom("a")
			is.NoErr(err)
		}
		is.Equal(strings.Count(log.String(), "set Rules in both"), c.warnings)
	}
}
