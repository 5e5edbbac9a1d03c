package room

import (
	"sync/atomic"
	"time"

	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room/internal/feed"
	"github.com/tinyfps/tinyfps/room/internal/mailbox"
	"github.com/tinyfps/tinyfps/room/internal/seat"
	"github.com/tinyfps/tinyfps/room/internal/sim"
)

// This file is what a room holds. Its four parts, which do not know each other, are the
// mailbox, the simulation, the seats and the feed. The other files pass values among them.

// A Room is one game. Its methods, and those of its peers, are safe to call from any goroutine, from hooks
// and from a [Conn]. No call waits for another. If the room is free, a call runs at once on the caller's
// goroutine. If the room is busy, the call is queued. Queued calls run in order, except that ticks and the
// frames of seated players go before other clients' joins and leaves, and before posts.
//
// Before a call returns, it runs the calls that were queued meanwhile. After at least a millisecond, and
// at least 16 calls (or 1,024 frames of seated players, or 65,536 calls of bots), it leaves the remaining
// calls to a new goroutine.
type Room struct {
	mailbox             mailbox.Mailbox[call]
	ticks, wakes, posts mailbox.Sender
	done                chan struct{}
	saves               bool
	absent              []*Peer // set as it is restored

	// These belong to the call that is running.
	timer mailbox.Timer
	world World
}

// A call is one entry into the room. The frequent ones carry their arguments in
// fields, since a closure would allocate.
type call struct {
	do   func(r *Room, c call, data []byte)
	peer *Peer
	text bool
	now  time.Time
	turn int
}

// A World is the view of a room that its hooks receive. Its methods take no lock, and panic if they are
// called outside a hook. To reach the room later, keep [World.Room] and use [Room.Post]. Methods that act
// on a player do nothing if the player is nil or has left.
type World struct {
	room   *Room
	cfg    Config
	census census

	sim   *sim.Sim
	seats seat.Table
	feed  *feed.Feed

	peers     []*Peer   // in the order that they opened
	players   []*Player // in the order of their first peers
	newcomers []*Peer   // seated, and not yet sent their first roster
	lastPeer  seat.Client
	visited   bool   // it has had a peer that is no observer
	timed     bool   // a timer is running, so ticks will come by themselves
	pause     *pause // nil unless the room has been restored, and waits for its players

	// What is left to do once the running hook or call has ended.
	changed     bool // someone came or went
	recolored   bool // clients have not been told of a new colour
	rosterStale bool // or of a leave, which waits for the turnstile
	kicks       []kick

	inHook    bool
	joiner    *Player       // while the Join hook runs
	failed    bool          // something panicked
	closedFor *proto.Reason // set once the room has begun to shut
	suspended bool          // it shuts to go on elsewhere
	over      bool          // set once it has shut

	defaultSees func(*World, *Player, *Thing) bool // stands in for a nil Hooks.Sees
	sightSought bool                               // Hooks.Visible has had a chance to set that
	shownThings []bool                             // scratch

	// Scratch space, so that inputs and snapshots allocate nothing.
	input proto.Input
	aim   proto.Aim  // of the input that was last received
	from  [3]float64 // of the aim that the Event hook gets
	shown []bool
	gear  []byte

	entities    entityViews
	actors      []*Actor // by slot; nil where that is empty
	actorThings []Thing  // the same at the last snapshot, if sight may hide them
}

// entityViews is what decides who is told of each entity. The feed has the entities themselves.
type entityViews struct {
	audiences  []Audience // by slot
	overflowed bool       // the log has said so

	// Scratch space: those that sight must judge, their slots, and the answer for one viewer.
	things []Thing
	slots  []int
	shown  []bool
}

// An Audience says which clients receive an entity: see [World.PublishEntity].
type Audience struct {
	// Everyone sends the entity to all clients. Otherwise it goes to its Owner, and to clients that could
	// see it.
	Everyone bool
	Owner    *Player
	// Source, unless nil, is the player who launched the entity, at the tick Left.
	Source *Player
	Left   uint64
	// The entity's upright bounding cylinder has this Radius, and extends Below and Above its position.
	Radius, Below, Above float64
}

// A pause counts real time, in ticks, while the game's stands still.
type pause struct {
	someone bool // a person has a seat and a connection, or has had
	waited  int  // since then, or else since the restore
}

type kick struct {
	player *Player
	reason proto.Reason
}

// A Player is a game's handle for one player, from its join to its leave. Ids are reused but handles are
// not, so a *Player is a good map key. Call its methods only inside a hook of its room.
type Player struct {
	// A busy server spends its time on cache misses. So the seat and the actor lie inside the
	// player, and here as in Peer the fields that each input needs come first.
	peer  *Peer `save:"-"` // nil while the seat is held
	idle  bool  // as its owner's status has it
	seat  seat.Seat
	actor sim.Actor

	world *World
	owner *Peer `save:"-"` // the same as peer, but kept while the seat is held
	info  PeerInfo

	private feed.Private `save:"-"`
	aim     *proto.Aim   // the last that its client sent,
	aimedAt int64        // and its actor's clock then
}

// An Actor is a game's handle for a server-controlled body, such as a monster. Handles are never reused,
// so an *Actor is a good map key. Call its methods only inside a hook of its room. After the actor is
// removed, its setters do nothing and its getters return its last state.
type Actor struct {
	npc     sim.NPC
	world   *World
	removed bool
}

// A Peer carries frames from one client to its room. Its methods are safe for concurrent use.
type Peer struct {
	// Only the room's running call may use the fields that change and are not atomic.
	room   *Room
	conn   Conn
	player *Player // nil without a seat
	seated atomic.Bool
	gone   bool
	sender mailbox.Sender
	viewer feed.Viewer

	id      seat.Client
	status  atomic.Pointer[PeerStatus]
	asked   proto.Join // its latest for a seat
	refused bool       // by the Join hook
	info    PeerInfo
}
