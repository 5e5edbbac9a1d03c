// Package bot fills a room with players that have no socket. They roam any map
// through its portals, take stairs, ramps, bridges, doors, lifts, pads and teleporters, leap
// gaps and jump out of pits. A game can tell them where to go and what to look
// at. They press the same keys as people do, so the room and its hooks treat them
// as any other player.
package bot

import (
	"math/rand/v2"
	"slices"
	"sync/atomic"

	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/room/internal/nav"
)

// Config describes a room's bots. The zero value has none.
type Config struct {
	// Count is how many bots to keep while a person has a seat, as far as the
	// room has seats to spare.
	Count int
	// Steer gives a bot its order for one step. It runs as a part of the Input
	// hook, ahead of the game's own, and may do whatever a hook may. Nil lets
	// every bot roam.
	Steer func(w *room.World, p *room.Player) Order
	// Avoid reports the sectors that bots keep out of, unless there is no other
	// way. They are those of the room's level at the time. Floors that the map says do
	// damage are avoided in any case.
	Avoid func(sector int) bool
	// Seed makes the bots' choices repeatable. Zero picks one at random.
	Seed uint64
}

var names = [...]string{
	"Flint", "Ember", "Slate", "Onyx", "Cinder", "Jasper", "Quartz", "Basalt",
	"Mica", "Cobalt", "Agate", "Shale", "Garnet", "Pumice", "Zinc", "Opal",
}

// Fill returns a game's hooks with bots added. The result has state, so call
// Fill once for each room, as in a hub's NewRoom.
//
// Bots give their seats up to people, come back within a second of a seat
// falling free, and leave with the last person. They are saved with a game that has [room.Hooks.Save].
func Fill(game room.Hooks, cfg Config) room.Hooks {
	if cfg.Count <= 0 {
		return game
	}
	if cfg.Seed == 0 {
		cfg.Seed = rand.Uint64()
	}
	if cfg.Avoid == nil {
		cfg.Avoid = func(int) bool { return false }
	}
	c := &crew{Config: cfg, dice: *rand.NewPCG(cfg.Seed, 0)}
	c.rng = rand.New(&c.dice)
	return room.Compose(room.Hooks{Tick: c.tick, Input: c.drive, Parts: []room.Part{{Save: c.save, Restore: c.restore}}}, game)
}

// A crew is the bots of one room.
type crew struct {
	Config   `save:"-"`
	room     atomic.Pointer[room.Room] `save:"-"`
	dice     rand.PCG                  // all the state of rng
	rng      *rand.Rand                `save:"-"`
	atlas    nav.Atlas
	bots     []*bot
	nextHire uint64 // the earliest tick, so that a game which refuses bots is not pestered
	frame    []byte `save:"-"`
}

// savedAs is the name of a crew in a saved room.
const savedAs = "_bots"

func (c *crew) save(_ *room.World, s *room.Saver) { s.Put(savedAs, c) }

// restore gives the bots their seats back, as far as this build wants so many.
func (c *crew) restore(w *room.World, s *room.Saved) error {
	if !s.Has(savedAs) {
		return nil
	}
	if err := s.Get(savedAs, c); err != nil {
		return err
	}
	saved := c.bots
	c.bots = nil
	for _, b := range saved {
		if b.closed || len(c.bots) == c.Count {
			continue
		}
		if b.peer = s.Reconnect(w.Player(b.id), b); b.peer != nil {
			c.bots = append(c.bots, b)
		}
	}
	return nil
}

// tick sends a blank input for each bot. The room applies those after the ticks
// that are due, and drive fills each in then, when the bot's body is up to date.
func (c *crew) tick(w *room.World) {
	if !c.room.CompareAndSwap(nil, w.Room()) && c.room.Load() != w.Room() {
		panic("bot: two rooms share the hooks of one Fill; call it for each room")
	}
	c.bots = slices.DeleteFunc(c.bots, func(b *bot) bool { return b.closed })
	people, free := 0, w.MaxPlayers()
	for p := range w.Players() {
		free--
		if !p.Bot() {
			people++
		}
	}
	for _, b := range c.bots {
		switch {
		case people == 0 || b.refused:
			b.peer.Disconnect(proto.Normal)
		case b.id != proto.NoSeat:
			c.frame = proto.Input{Seq: b.seq}.Append(c.frame[:0])
			b.seq++
			b.peer.Receive(room.Frame{Data: c.frame})
		}
	}
	if missing := min(c.Count-len(c.bots), free); people > 0 && missing > 0 && w.Ticks() >= c.nextHire {
		c.nextHire = w.Ticks() + proto.TickRate
		for range missing {
			c.hire(w.Room())
		}
	}
}

func (c *crew) hire(r *room.Room) {
	b := &bot{id: proto.NoSeat}
	for slices.ContainsFunc(c.bots, func(other *bot) bool { return other.number == b.number }) {
		b.number++
	}
	var err error
	if b.peer, err = r.Connect(b, room.PeerInfo{Bot: true}); err != nil {
		return // The room is closing.
	}
	c.bots = append(c.bots, b)
	b.peer.Receive(room.Frame{Data: proto.Join{Name: names[b.number%len(names)]}.Append(nil), Text: true})
}

func (c *crew) drive(w *room.World, p *room.Player, in *proto.Input) {
	if !p.Bot() {
		return
	}
	i := slices.IndexFunc(c.bots, func(b *bot) bool { return b.id == p.ID() && !b.closed })
	if i < 0 {
		return // The host has bots of its own too.
	}
	var order Order
	if c.Steer != nil {
		order = c.Steer(w, p)
	}
	s := p.State()
	c.atlas.Follow(w.Level(), w.Ticks())
	hands := pilot{&c.bots[i].memory, w.Level(), c.atlas.Graph(nav.ClassOf(s.Shape, s.Motion, false)), s.Motion, c.Avoid, c.rng}
	in.Keys, in.Yaw, in.Pitch = hands.step(s, p.Respawns(), order)
	in.Keys |= order.Hold
}

// A bot is a room.Conn. It reads the world from the hooks, and needs only the
// answer to its join.
type bot struct {
	memory
	peer            *room.Peer `save:"-"`
	number          int        // picks the name
	id              int
	seq             uint16
	refused, closed bool
}

func (b *bot) Send(f room.Frame) {
	if b.id != proto.NoSeat || !f.Text {
		return
	}
	switch text, _ := proto.DecodeText(f.Data); m := text.(type) {
	case proto.Roster:
		b.id = m.You
	case proto.Full:
		b.refused = true
	}
}

func (b *bot) Close(proto.Reason) { b.closed = true }
