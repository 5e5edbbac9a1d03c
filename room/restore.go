package room

import (
	"errors"
	"fmt"
	"strconv"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room/internal/feed"
	"github.com/tinyfps/tinyfps/room/internal/persist"
)

// This file is how a saved room is restored.

// ErrDeclined is wrapped by the error of [Restore] if the data is intact, but this build's game cannot use
// it.
var ErrDeclined = errors.New("room: the game declined its saved state")

// Restore creates a room from an encoded [Checkpoint]. It calls loadMap for each of the checkpoint's maps
// other than [Config.Level].
//
// The room is paused until all players who were connected have reconnected, or until one second after the
// first has. Players who are later have their seats held. If nobody reconnects within two minutes, all
// players leave. A room whose seats were all held also waits for its first player.
//
// An error wraps [ErrDamaged], [ErrDeclined] or the error of loadMap. The game's state may then be partly
// overwritten, so create a new room from a new config.
func Restore(cfg Config, data []byte, loadMap func(id string) (*level.Level, error)) (*Room, error) {
	mapIDs, state, err := openCheckpoint(data)
	if err != nil {
		return nil, err
	}
	r, err := New(cfg)
	if err != nil {
		return nil, err
	}
	w := &r.world
	levels := make([]*level.Level, len(mapIDs))
	for i, id := range mapIDs {
		if levels[i] = w.cfg.Level; id == mapID(w.cfg.Level) {
			continue
		}
		if loadMap == nil {
			return nil, fmt.Errorf("room: the saved room needs the map %s, and loadMap is nil", id)
		}
		if levels[i], err = loadMap(id); err != nil {
			return nil, fmt.Errorf("room: cannot load the saved room's map: %w", err)
		}
	}
	// The mailbox holds back whatever the hooks ask of the room, until all is in place.
	_ = r.send(letter{Message: calling(func() {
		err = fmt.Errorf("room: %w: restoring it panicked", ErrDamaged)
		w.guard("Restore", func() { err = w.restore(state, levels) })
		if err != nil {
			w.abandon()
		}
	})})
	if err != nil {
		return nil, err
	}
	return r, nil
}

// abandon closes a room that is half restored, and runs none of its hooks.
func (w *World) abandon() {
	w.cfg.Hooks, w.players, w.peers, w.kicks, w.pause, w.inHook = Hooks{}, nil, nil, nil, nil, false
	w.seats.Seats, w.seats.Line = nil, nil
	w.room.shut(proto.Internal)
}

func (w *World) restore(state []byte, levels []*level.Level) (err error) {
	s := &Saved{world: w, savedMap: levels[0]}
	w.sim.SetLevel(s.savedMap)
	if s.decoder, err = w.newDecoder(state, levels); err != nil {
		return fmt.Errorf("room: %w", err)
	}
	var own savedRoom
	if err := s.Get(roomRoot, &own); err != nil {
		return fmt.Errorf("room: %w: %w", ErrDamaged, err)
	}
	if !w.room.saves || own.hasGame != (w.cfg.Hooks.Restore != nil) {
		return fmt.Errorf("%w: the build that saved the room and this build must both have Hooks.Save and Hooks.Restore, or neither", ErrDeclined)
	}
	w.restoreOwn(&own)

	w.inHook = true
	defer func() { w.inHook = false }()
	for _, p := range w.players {
		if w.sim.Rules != nil && s.Has(gearRoot(p)) {
			if err := s.Get(gearRoot(p), p.actor.Gear.Value()); err != nil {
				return fmt.Errorf("%w: %w", ErrDeclined, err)
			}
		}
	}
	if own.onFirstLevel {
		s.UseLevel(w.cfg.Level)
	}
	for _, part := range w.cfg.Hooks.saving() {
		if err := part.Restore(w, s); err != nil {
			return fmt.Errorf("%w: %w", ErrDeclined, err)
		}
	}
	if s.LevelChanged() {
		w.cfg.Logger.Info("a restored room's map has changed since it was saved, so the game may restart its round")
	}
	if dropped := s.decoder.Dropped; len(dropped) > 0 {
		w.cfg.Logger.Info("a restored room had saved fields that this build lacks, so they were dropped", "fields", dropped)
	}
	return nil
}

func (w *World) newDecoder(state []byte, levels []*level.Level) (*persist.Decoder, error) {
	outside := map[string]any{theWorld: w, theRoom: w.room, theFirstLevel: w.cfg.Level}
	for i, l := range levels {
		outside[strconv.Itoa(i)] = l
	}
	d, err := codec.Decoder(state)
	d.Find = func(name string) (any, error) {
		if outside[theView] = w.sim.Level(); outside[name] == nil { // UseLevel replaces the view.
			return nil, ErrDamaged
		}
		return outside[name], nil
	}
	d.Made = func(pointer any) {
		if p, ok := pointer.(*Player); ok && w.sim.Rules != nil { // A game may also hold one who has left.
			p.actor.Gear = w.sim.Rules.NewGear()
		}
	}
	return d, err
}

// restoreOwn makes a saved room this one's state, with none of its connections.
func (w *World) restoreOwn(own *savedRoom) {
	w.sim.Restore(own.sim)
	w.seats.Restore(own.seats, own.line, w.cfg.HoldSeat)
	w.feed.Restore(own.feed, w.sim.Level())
	w.players, w.actors, w.lastPeer, w.entities.audiences = own.players, own.actors, own.lastPeer, own.audiences
	for i, p := range w.players {
		for _, m := range own.private[i] {
			w.feed.PublishTo(nil, &p.private, m)
		}
	}
	w.census.setLabel(own.label)
	w.noteAbsent()
	w.pause, w.visited, w.changed = new(pause), true, true
}

// Reconnect attaches a new connection to the seat of a restored bot. It returns nil if the player is not a
// bot, or already has a connection. A bot that is not reconnected leaves when the pause ends.
func (s *Saved) Reconnect(bot *Player, conn Conn) *Peer {
	w := s.world
	if !w.has(bot) || !bot.Bot() || bot.peer != nil {
		return nil
	}
	peer := &Peer{room: w.room, conn: conn, info: bot.info}
	peer.viewer = feed.Viewer{Sink: (*sink)(peer), Bot: true}
	w.attach(peer)
	_, _ = w.feed.Greet(&peer.viewer, proto.Join{}, 0) // A stock join is never refused.
	bot.seat.Resume(peer.id, "")
	entrance{w}.connect(bot, peer)
	return peer
}
