// Package bot fills a room with computer-controlled players. Bots send the same inputs as people do, so the room
// and its hooks treat them like any other player. A game can tell each bot where to go and what to look at.
//
// Bots navigate any map, and need no waypoints. They use stairs, ramps, bridges, doors, lifts, pads and
// teleporters, jump onto ledges and across gaps, and step around solid players. They avoid pits that they could not
// leave. They cross a damaging floor only if the detour is over 200 m longer, and never plan a route across a floor
// that kills. Each bot plans with its own shape and motion, and notices within a sixth of a second when the game
// locks or moves a sector. Routes use only running and jumping, so [Config.Steer] must time any other ability.
//
// Pathfinding has a budget for each tick, counted in work rather than time, so results are the same on any machine.
// On an intricate map a long route can take a few seconds to find. Each link of a route is tested once with the
// real physics, and all rooms on the map share the result.
package bot

import (
	"math/rand/v2"
	"slices"
	"sync/atomic"

	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/room/internal/nav"
)

// Config describes a room's bots. The zero value means no bots.
type Config struct {
	// Count is the number of bots to keep while at least one person has a seat. There are fewer if the room lacks
	// free seats.
	Count int
	// Steer returns a bot's order for one step. It runs inside the Input hook, before the game's own, and may do
	// anything that a hook may. If Steer is nil, every bot roams.
	Steer func(w *room.World, p *room.Player) Order
	// Avoid reports whether bots should stay out of a sector of the current level, unless there is no other route.
	// Bots avoid damaging floors in any case.
	Avoid func(sector int) bool
	// Seed makes the bots' random choices repeatable. Zero picks a random seed.
	Seed uint64
}

var names = [...]string{
	"Flint", "Ember", "Slate", "Onyx", "Cinder", "Jasper", "Quartz", "Basalt",
	"Mica", "Cobalt", "Agate", "Shale", "Garnet", "Pumice", "Zinc", "Opal",
}

// Fill returns a game's hooks with bots added. The result has state, so call Fill once for each room, for example
// in a hub's NewRoom.
//
// A bot gives up its seat when a person needs it, and returns within a second of a seat becoming free. Bots leave
// with the last person. They are saved with the room if the game has a [room.Hooks.Save].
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
		panic("bot: two rooms share the hooks from one call of Fill; call Fill once for each room")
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
