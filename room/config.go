package room

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/proto"
)

const (
	defaultSpectatorDelay = 10 * time.Second
	maxSpectatorDelay     = 5 * time.Minute
)

// Config describes a room. The zero value is the stock game on Hall.
type Config struct {
	// Name is what clients are told that the room is called. A hub sets it on all
	// its rooms. Empty tells them nothing.
	Name string
	// Public says that the room is listed for anyone to join, so that its replay
	// may be listed too. A hub sets it on the rooms of quick play.
	Public bool
	// Level is the map to start on. Nil is Hall. Rooms can share one.
	Level *level.Level
	// MaxPlayers is the number of seats, up to 255. Zero is 16.
	MaxPlayers int
	// MaxSpectators caps those who watch. Zero is 16; negative allows none.
	MaxSpectators int
	// MaxActors caps the actors, up to [proto.MaxActors]. Zero is 1,024.
	MaxActors int
	// SpectatorDelay is how late spectators are sent everything, so that watching
	// tells a player nothing of use. Zero is 10 s in a room with [Hooks.Visible] or
	// [Hooks.Sees], and none in any other. Negative is none, and the most is 5 minutes.
	// [Hooks.LiveView] makes exceptions.
	SpectatorDelay time.Duration
	// InputBank is how many inputs a player may send ahead of the room's
	// clock. Zero is 10.
	InputBank int
	// StockRate sends snapshots every other tick, as a stock host does.
	// Without it they go out every tick while one or two seats are filled.
	StockRate bool
	// Solid makes players stop each other. [World.SetSolid] makes exceptions.
	Solid bool
	// HoldSeat is how long a seat waits for a client that dropped and can
	// resume. Zero is 10 s; negative turns resuming off.
	HoldSeat time.Duration
	// CloseWhenEmpty closes the room when its last connection and its last held
	// seat have gone. Bots do not count. A hub sets it on all its rooms.
	CloseWhenEmpty bool
	// Woke, if set, is called as the room begins each of its timer's wake-ups, which
	// is later than the timer fired if the room was busy. A hub sets it on all its
	// rooms, to measure that.
	Woke func()
	// Rules are how players move and what they can do, which clients predict: a
	// [physics.Rules]. Nil is running and jumping.
	Rules physics.AnyRules
	// Hooks are the part of the game that only the host runs.
	Hooks Hooks
	// Logger takes warnings and the stacks of hooks that panic. Nil is
	// [slog.Default].
	Logger *slog.Logger
}

func (c Config) withDefaults() (Config, error) {
	if c.MaxPlayers < 0 || c.MaxPlayers > proto.MaxPlayers {
		return c, fmt.Errorf("room: Config.MaxPlayers is %d, want 1 to %d", c.MaxPlayers, proto.MaxPlayers)
	}
	if c.MaxActors < 0 || c.MaxActors > proto.MaxActors {
		return c, fmt.Errorf("room: Config.MaxActors is %d, want 1 to %d", c.MaxActors, proto.MaxActors)
	}
	if c.InputBank < 0 {
		return c, fmt.Errorf("room: Config.InputBank is %d, want 1 or more", c.InputBank)
	}
	if c.SpectatorDelay > maxSpectatorDelay {
		return c, fmt.Errorf("room: Config.SpectatorDelay is %v, want at most %v", c.SpectatorDelay, maxSpectatorDelay)
	}
	if (c.Hooks.Save == nil) != (c.Hooks.Restore == nil) {
		return c, errors.New("room: Config.Hooks has only one of Save and Restore")
	}
	if c.Hooks.Visible != nil || c.Hooks.Sees != nil {
		c.SpectatorDelay = cmp.Or(c.SpectatorDelay, defaultSpectatorDelay)
	}
	if c.Level == nil {
		c.Level = level.Hall()
	}
	c.MaxPlayers = cmp.Or(c.MaxPlayers, 16)
	c.MaxSpectators = cmp.Or(c.MaxSpectators, 16)
	c.MaxActors = cmp.Or(c.MaxActors, 1024)
	c.InputBank = cmp.Or(c.InputBank, 10)
	c.HoldSeat = cmp.Or(c.HoldSeat, 10*time.Second)
	c.Logger = cmp.Or(c.Logger, slog.Default())
	return c, nil
}

// MaxPlayers returns the number of seats.
func (w *World) MaxPlayers() int { return w.enter().cfg.MaxPlayers }
