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

// Hooks are the part of a game that only the host runs. Each is optional. A room runs its hooks one at a
// time, on whichever goroutine is in the room, so a game's state needs no lock.
// The room stands still while a hook runs, so slow work belongs on another
// goroutine that reports back through [Room.Post]. A panic closes the room with
// [proto.Internal], and so does [runtime.Goexit], as in a test's t.Fatal.
type Hooks struct {
	// Join runs when a player has a seat but nobody has been told. What it
	// sends goes out after the new roster. An error refuses the player: its
	// connection closes with that error if it is a [proto.Reason], or else with
	// the error's text, and Leave does not run.
	Join func(w *World, p *Player) error
	// Welcome runs after the first roster of each player, resumed player and
	// spectator, and sends that one client what it needs beyond the states of
	// [World.Publish]. For a spectator, p is nil. For a delayed one it runs on
	// arrival, and what it sends is delayed with the rest.
	Welcome func(w *World, p *Player, send func(t string, v any))
	// Drop runs when a player's link ends and its seat is held. Either Return
	// follows, when it resumes, or Leave. In between, keep it out of play.
	Drop func(w *World, p *Player)
	// Return runs when a held player resumes, between its roster and Welcome.
	Return func(w *World, p *Player)
	// Leave runs once for each player that joined, after it has left the world.
	// No Tick follows the last, so send or publish here what spectators should see.
	Leave func(w *World, p *Player, reason proto.Reason)
	// Input runs before an input moves its player, and may change its keys and
	// angles.
	Input func(w *World, p *Player, in *proto.Input)
	// Event runs for each event that a step of [Config.Rules] emits, right after that step. aim
	// goes along the event, and has the other players as the client drew them: hand it to
	// package rewind. It is valid only during the call.
	Event func(w *World, p *Player, e physics.Event, aim proto.Aim)
	// Message runs for a game message from a player; those of spectators are
	// ignored. m's bytes are valid only during the call, and anyone can forge
	// what they say.
	Message func(w *World, p *Player, m proto.Message)
	// Tick runs 60 times a second while a seat is filled, before the tick's
	// snapshot.
	Tick func(w *World)
	// Pit runs in each tick in which a player stands on a floor that kills, before Tick.
	// It should take the player away, now or later. Nil respawns the player.
	Pit func(w *World, p *Player)
	// Visible reports whether a viewer's snapshot lists another player, and is
	// asked of every such pair for each snapshot. For a spectator, viewer is nil.
	// It should only look: what it changes is too late for the snapshot at hand.
	// Package sight has the usual one. Nil shows everyone. With it, spectators are
	// delayed: see [Config.SpectatorDelay].
	// A room with actors or entities also asks once about a player and itself.
	Visible func(w *World, viewer, target *Player) bool
	// Sees is Visible for actors and entities. t is valid only during the call. Nil hides
	// them as Visible hides players if that uses package sight, and otherwise shows them all.
	Sees func(w *World, viewer *Player, t *Thing) bool
	// LiveView reports whether a client that asks to watch, such as a referee, is
	// exempt from [Config.SpectatorDelay]. Nil exempts nobody.
	LiveView func(w *World, who Identity) bool
	// Drain runs once, when the host has begun to drain: it opens no new rooms, and
	// stops when its rooms have ended or its time is up. A game can finish its round,
	// and then close the room with [proto.GoingAway], after which clients come back.
	Drain func(w *World)
	// Close runs last, after every Leave. If the reason is [proto.Suspended], nobody has left, and
	// the game goes on elsewhere.
	Close func(w *World, reason proto.Reason)
	// Save and Restore let the room outlive its process: see [Keep]. Save runs for each checkpoint.
	// Restore runs in place of the Joins, once the room's own state is back, and an error declines
	// the saved room. Without them a room is saved only if it has no other hooks, or just
	// Visible, Sees and LiveView.
	Save    func(w *World, s *Saver)
	Restore func(w *World, s *Saved) error
	// Parts are saved whenever the room is, and restored before Restore runs.
	Parts []Part
	// Observe is for a host's own tools, such as a recorder. It runs before each Tick, and once the
	// last player has left. It is no part of a game, so it does not keep a room from being saved.
	Observe func(w *World)
}

// A Part saves and restores the state of a package that a game uses, such as its bots. Both functions must be set.
type Part struct {
	Save    func(w *World, s *Saver)
	Restore func(w *World, s *Saved) error
}

// A Saver takes a game's values. It is valid only during the hook that received it.
type Saver struct {
	roots []persist.Root
	err   error
}

// A Saved gives a game the values that it saved. It is valid only during the hook that received it.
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

// A Thing is an actor or an entity, as [Hooks.Sees] is asked about it.
type Thing struct {
	// Actor says which of the two it is. Walls stop an actor, but may not stop an entity.
	Actor bool
	// ID is its number among the actors, or among the entities.
	ID int
	// Kind is the name that the game gave to its kind.
	Kind string
	// At is the middle of the base of an upright cylinder that holds it.
	At             level.Vec
	Radius, Height float64
	// Speed is the most that it may soon move at, in m/s and in any direction.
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
