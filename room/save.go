package room

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room/internal/feed"
	"github.com/tinyfps/tinyfps/room/internal/persist"
	"github.com/tinyfps/tinyfps/room/internal/seat"
	"github.com/tinyfps/tinyfps/room/internal/sim"
)

// This file is how a room is saved. The names of the fields that it reaches, in any package, are a part
// of the stored format. To rename one, tag it with its old name.

// ErrNotSaved means that a room cannot be saved, because its game has hooks but no [Hooks.Save].
var ErrNotSaved = errors.New("room: the game has hooks, but no Save and Restore")

var codec = persist.Codec{
	Outside: []reflect.Type{reflect.TypeFor[*World](), reflect.TypeFor[*Room](), reflect.TypeFor[*level.Level]()},
	Owner:   reflect.TypeFor[*World](),
	Trusts: func(t reflect.Type) bool { // The pointers of this package, and of those under it, need no tags.
		return strings.HasPrefix(t.PkgPath()+"/", reflect.TypeFor[Room]().PkgPath()+"/") && !strings.HasSuffix(t.PkgPath(), "_test")
	},
}

// The names of what a saved room refers to and does not hold. Any other map goes by its number in the checkpoint.
const (
	theWorld      = "world"
	theRoom       = "room"
	theView       = "view"  // World.Level
	theFirstLevel = "first" // Config.Level
)

// The names of the room's own values, beside those of its game.
const roomRoot = "_room"

func gearRoot(p *Player) string { return "_gear " + strconv.Itoa(p.ID()) }

// A savedRoom is what a room saves of itself.
type savedRoom struct {
	// The seats and the simulation point into these two, so they go first.
	players []*Player
	actors  []*Actor

	sim          sim.State
	seats        []*seat.Seat
	line         seat.Line
	lastPeer     seat.Client
	audiences    []Audience
	feed         feed.Saved
	private      [][]proto.Message // by the order of the players
	label        string
	onFirstLevel bool // the room is on Config.Level
	hasGame      bool
}

// Saves reports whether the room can be saved. A room with a game needs [Hooks.Save].
func (r *Room) Saves() bool { return r.saves }

// Resumable reports whether every connected player could resume its seat after [Room.Suspend]. A stock
// client cannot.
func (r *Room) Resumable() bool { return !r.world.census.tokenless.Load() }

// Save calls done once, with a checkpoint of the room or with an error such as [ErrNotSaved] or
// [ErrClosed]. The call may come before or after Save returns. The room is blocked during done, so do any
// I/O on another goroutine.
func (r *Room) Save(done func(*Checkpoint, error)) { r.save(done, false) }

// Suspend is like [Room.Save], for a room that will continue in another process. If the save succeeds, the
// room closes with [proto.Suspended]. Its Close hook runs, but Leave does not.
func (r *Room) Suspend(done func(*Checkpoint, error)) { r.save(done, true) }

func (r *Room) save(done func(*Checkpoint, error), suspend bool) {
	err := r.send(letter{Message: calling(func() {
		var c *Checkpoint
		err := error(proto.Internal) // stands if anything panics
		defer func() { done(c, err) }()
		if c, err = r.world.checkpoint(); err == nil && suspend {
			r.world.suspended = true
			r.shut(proto.Suspended)
		}
	})})
	if err != nil {
		done(nil, err)
	}
}

func (w *World) checkpoint() (*Checkpoint, error) {
	if w.closedFor != nil {
		return nil, ErrClosed
	} else if !w.room.saves {
		return nil, ErrNotSaved
	}
	own := new(savedRoom)
	s := &Saver{}
	s.Put(roomRoot, own)
	w.hook("Save", func() {
		for _, part := range w.cfg.Hooks.saving() {
			part.Save(w, s)
		}
	})
	if w.finishKicks(); w.failed {
		return nil, proto.Internal
	}
	*own = savedRoom{
		players: w.players, actors: w.actors, sim: w.sim.State, seats: w.seats.Seats, line: w.seats.Line, lastPeer: w.lastPeer,
		audiences: w.entities.audiences, feed: w.feed.Save(), label: w.census.readLabel(),
		onFirstLevel: sameMap(w.sim.Level(), w.cfg.Level), hasGame: w.cfg.Hooks.Save != nil,
	}
	for _, p := range w.players {
		if own.private = append(own.private, p.private.Messages()); w.sim.Rules != nil {
			s.Put(gearRoot(p), p.actor.Gear.Value())
		}
	}
	c, err := &Checkpoint{levels: []*level.Level{w.sim.Level().With(new(level.Movers))}}, s.err
	var owned []reflect.Type
	if w.sim.Rules != nil { // A game may point to the gear of a player who has left.
		owned = append(owned, reflect.TypeOf(w.sim.Rules.NewGear().Value()).Elem())
	}
	if err == nil {
		c.state, err = codec.Encode(s.roots, func(outside any) (string, error) { return w.nameOf(outside, c) }, owned...)
	}
	if err != nil {
		return nil, fmt.Errorf("room: cannot save: %w", err)
	}
	return c, nil
}

// nameOf names something that a checkpoint refers to, and adds it to that checkpoint's maps if it is a new one.
func (w *World) nameOf(outside any, c *Checkpoint) (string, error) {
	switch outside {
	case w:
		return theWorld, nil
	case w.room:
		return theRoom, nil
	case w.cfg.Level:
		return theFirstLevel, nil
	case w.sim.Level():
		return theView, nil
	}
	l, ok := outside.(*level.Level)
	if !ok {
		return "", errors.New("the game's state refers to another room, or to its players or actors: tag that field with save:\"-\"")
	}
	i := slices.IndexFunc(c.levels, func(known *level.Level) bool { return sameMap(known, l) })
	if i < 0 {
		i, c.levels = len(c.levels), append(c.levels, l.With(new(level.Movers)))
	}
	return strconv.Itoa(i), nil
}
