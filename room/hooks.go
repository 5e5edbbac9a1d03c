package room

import (
	"errors"
	"reflect"
	"runtime/debug"
	"slices"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room/internal/persist"
)

// Hooks are the part of a game that only the server runs. Every hook is optional.
//
// A room runs its hooks one at a time, on the goroutine of whichever call is running, so a game's state
// needs no lock. The room is blocked while a hook runs: do slow work on another goroutine, and report back
// with [Room.Post]. A panic closes the room with [proto.Internal]. So does [runtime.Goexit], which a
// test's t.Fatal calls.
type Hooks struct {
	// Join runs when a new player has a seat, before any client is informed. It does not run for a resumed
	// seat. Messages that it sends are delivered after the new roster. An error refuses the player, and
	// Leave then does not run. The connection closes with that error if it is a [proto.Reason], and
	// otherwise with the error's text.
	Join func(w *World, p *Player) error
	// Welcome runs after a new player, a resumed player or a spectator has received its first roster and
	// the states of [World.Publish]. send reaches only that client. For a spectator, p is nil. For a
	// delayed spectator Welcome runs on arrival, and its messages are delayed like all others.
	Welcome func(w *World, p *Player, send func(t string, v any))
	// Drop runs when a player's connection ends and its seat is held. Either Return or Leave follows. The
	// game should keep the player out of play until then.
	Drop func(w *World, p *Player)
	// Return runs when a player resumes a held seat, after its roster and before Welcome.
	Return func(w *World, p *Player)
	// Leave runs once for each player that joined, after the player has left the world. No Tick follows
	// the last Leave, so publish here whatever spectators should see.
	Leave func(w *World, p *Player, reason proto.Reason)
	// Input runs before an input moves its player, and may change the input's keys and angles. The input
	// and its Aim are valid only during the call.
	Input func(w *World, p *Player, in *proto.Input)
	// Event runs for each event that a step of [Config.Rules] emits, right after that step. aim has the
	// event's direction, and the positions at which the client drew its targets: pass it to package
	// rewind. aim is valid only during the call.
	Event func(w *World, p *Player, e physics.Event, aim proto.Aim)
	// Message runs for each game message from a player, in order with that player's inputs. Messages from
	// spectators are ignored. The bytes of m are valid only during the call. A client can send any
	// content, so validate it.
	Message func(w *World, p *Player, m proto.Message)
	// Tick runs 60 times a second while the room has a player, before the tick's snapshot. With three or
	// more players, two ticks run back to back 30 times a second.
	Tick func(w *World)
	// Pit runs before Tick, in each tick in which a player stands on a floor that kills. It should move
	// the player away, now or later. If Pit is nil, the room respawns the player.
	Pit func(w *World, p *Player)
	// Visible reports whether a viewer's snapshot includes another player. It is called for every such
	// pair in each snapshot. For a spectator, viewer is nil. Visible should change nothing, because the
	// snapshot has already been taken. Package sight has the usual implementation, and nil shows everyone.
	// Setting Visible delays spectators: see [Config.SpectatorDelay]. A room with actors or entities also
	// makes one call in which viewer and target are the same.
	Visible func(w *World, viewer, target *Player) bool
	// Sees is like Visible, for actors and entities. t is valid only during the call. If Sees is nil and
	// Visible uses package sight, that package filters actors and entities too. Otherwise nil shows them
	// all.
	Sees func(w *World, viewer *Player, t *Thing) bool
	// LiveView reports whether a new spectator, such as a referee, is exempt from [Config.SpectatorDelay].
	// Nil exempts nobody.
	LiveView func(w *World, who Identity) bool
	// Drain runs once, when the server starts to drain. A draining server opens no new rooms, and stops
	// when its rooms have closed or its deadline passes. The game can finish its round and then close the
	// room with [proto.GoingAway], after which clients reconnect.
	Drain func(w *World)
	// Close runs last, after every Leave. If the reason is [proto.Suspended], no player has left, and the
	// game will continue in another process.
	Close func(w *World, reason proto.Reason)
	// Save and Restore let the room outlive its process: see [Keep]. Save runs for each checkpoint.
	// Restore runs instead of the players' Join hooks, after the room's own state has been restored. An
	// error from Restore declines the saved room. Without these two hooks, a room is saved only if it has
	// no hooks other than Visible, Sees, LiveView and Observe.
	Save    func(w *World, s *Saver)
	Restore func(w *World, s *Saved) error
	// Parts are saved whenever the room is, and restored before Restore runs.
	Parts []Part
	// Observe is for the server's own tools, such as a recorder. It runs before each Tick, and after the
	// last player has left. It is not part of the game, so it does not prevent saving.
	Observe func(w *World)
}

// A Part saves and restores the state of a package that a game uses, such as its bots. Both functions must be set.
type Part struct {
	Save    func(w *World, s *Saver)
	Restore func(w *World, s *Saved) error
}

// A Saver collects a game's values for a checkpoint. It is valid only during the hook that received it.
type Saver struct {
	roots []persist.Root
	err   error
}

// A Saved holds the values that a game saved. It is valid only during the hook that received it.
type Saved struct {
	world    *World
	decoder  *persist.Decoder
	savedMap *level.Level
}

// play reports whether any hook is set, other than Observe and those of saving.
func (h Hooks) play() bool {
	h.Save, h.Restore, h.Parts, h.Observe = nil, nil, nil, nil
	return !reflect.ValueOf(h).IsZero()
}

// saves reports whether a room with these hooks can be restored whole.
func (h Hooks) saves() bool {
	h.Visible, h.Sees, h.LiveView = nil, nil, nil // They only look.
	return h.Save != nil || !h.play()
}

// saving returns the parts, and then the game's own pair.
func (h *Hooks) saving() []Part {
	if h.Save == nil {
		return h.Parts
	}
	return append(slices.Clip(h.Parts), Part{h.Save, h.Restore})
}

// A Thing describes an actor or an entity to [Hooks.Sees].
type Thing struct {
	// Actor is true for an actor, and false for an entity. Walls stop actors, but may not stop entities.
	Actor bool
	// ID is the id of the actor or of the entity.
	ID int
	// Kind is the game's name for its kind.
	Kind string
	// At is the centre of the base of its upright bounding cylinder.
	At             level.Vec
	Radius, Height float64
	// Speed is the highest speed, in m/s, that it may soon have in any direction.
	Speed float64
}

// refusal is the reason for which an error of the Join hook closes a connection.
func refusal(err error) proto.Reason {
	reason := proto.Reason{Code: proto.Kicked.Code, Text: err.Error()}
	errors.As(err, &reason)
	return reason
}

// hook runs some of the game's code, which may use the world meanwhile.
func (w *World) hook(name string, f func()) {
	w.inHook = true
	w.guard(name, f)
	w.inHook = false
}

// enter begins each of the methods that a game calls.
func (w *World) enter() *World {
	if !w.inHook {
		panic("room: a World was used outside its hook; use Room.Post")
	}
	return w
}

// guard turns a panic in the user's code into the end of this room alone.
func (w *World) guard(what string, f func()) {
	defer func() {
		if v := recover(); v != nil {
			w.failed = true
			w.cfg.Logger.Error("panic closed the room", "in", what, "panic", v, "stack", string(debug.Stack()))
		}
	}()
	f()
}
