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
	// Name is the room's name, which is sent to clients unless it is empty. A hub sets it on all its
	// rooms.
	Name string
	// Public marks a room that is listed for anyone to join, so its replay may be listed too. A hub sets
	// it on quick play rooms.
	Public bool
	// Level is the map to start on. Nil is Hall. Rooms can share one.
	Level *level.Level
	// MaxPlayers is the number of seats (player slots), up to 255. Zero is 16.
	MaxPlayers int
	// MaxSpectators limits the number of spectators. Zero is 16, and a negative value allows none.
	MaxSpectators int
	// MaxActors limits the number of actors, up to [proto.MaxActors]. Zero is 1,024.
	MaxActors int
	// SpectatorDelay delays everything that spectators receive, so that a player gains nothing by also
	// watching. Zero is 10 s in a room with [Hooks.Visible] or [Hooks.Sees], and no delay in other rooms.
	// A negative value is no delay, and the maximum is 5 minutes. [Hooks.LiveView] makes exceptions.
	SpectatorDelay time.Duration
	// InputBank is the largest burst of inputs that the room accepts from a player. Each input spends one
	// from the player's bank, and each tick adds one. Zero is 10.
	InputBank int
	// StockRate always sends a snapshot every second tick, as the stock server does. By default, a room
	// with one or two players sends a snapshot every tick.
	StockRate bool
	// Solid makes players block each other. [World.SetSolid] makes exceptions.
	Solid bool
	// HoldSeat is how long a seat is held for a client that has lost its connection and has a resume
	// token. Zero is 10 s, and a negative value disables resuming.
	HoldSeat time.Duration
	// CloseWhenEmpty closes the room when its last connection and its last held
	// seat have gone. Bots do not count. A hub sets it on all its rooms.
	CloseWhenEmpty bool
	// Woke, if set, is called when the room starts to process a wake-up of its timer. In a busy room that
	// is later than the timer fired. A hub sets Woke on all its rooms to measure the delay.
	Woke func()
	// Rules is the game's [physics.Rules]: the movement, abilities and weapons that clients predict. Nil
	// is plain running and jumping.
	Rules physics.AnyRules
	// Hooks are the part of the game that only the server runs.
	Hooks Hooks
	// Logger receives warnings, and the stack of any hook that panics. Nil is [slog.Default].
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
		return c, errors.New("room: Config.Hooks must have both Save and Restore, or neither")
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
