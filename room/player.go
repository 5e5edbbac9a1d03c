package room

import (
	"cmp"
	"net/netip"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/proto"
)

// A Player is a game's handle on one seat, from its join to its leave. Ids are
// reused but handles never are, so a *Player makes a good map key. Call its
// methods only inside a hook of its room.
type Player struct {
	id    int
	name  string
	color string // empty unless the game has set one
	info  PeerInfo
	order uint64
	peer  *Peer // nil while the seat is held
	owner *Peer // the same, but kept while the seat is held

	body     body
	ack      uint16
	bank     int
	credit   int // inputs on top of the bank, until the next wake-up
	parked   []parked
	respawns int
	trail    trail
	idleness idleness

	token     string // empty if the client cannot resume
	outToken  string // that of the client which another of the same identity replaced
	silentAt  uint64 // the tick from which it is absent
	heldUntil uint64
	expiry    proto.Reason // that Leave is given if the seat is not resumed by then
	left      bool         // or is about to, after a kick
}

// ID is the player's number in rosters and snapshots.
func (p *Player) ID() int { return p.id }

// Name is unique in the room. It is the player's own text: never treat it as
// markup.
func (p *Player) Name() string { return p.name }

// Color is "#rrggbb", and unique in the room unless the game has set it.
func (p *Player) Color() string { return cmp.Or(p.color, color(p.id)) }

// Body is where the player is now.
func (p *Player) Body() proto.Body { return p.body.Body }

// Motion is how the player moves: the level's way, unless the game has set another.
func (p *Player) Motion() level.Motion { return p.body.Motion }

// State is all that [physics.Move] takes of the player: its body, its motion, what
// is left of pushes, and its clock.
func (p *Player) State() physics.State { return p.body.State }

// Identity is what the host attached to the player's connection.
func (p *Player) Identity() Identity { return p.info.Identity }

// Addr is the address of the player's client, or the zero Addr if the host does not
// know it.
func (p *Player) Addr() netip.Addr { return p.info.Addr }

// Bot reports whether the player connected with [PeerInfo.Bot].
func (p *Player) Bot() bool { return p.info.Bot }

// Held reports whether the player has dropped and its seat waits for it.
func (p *Player) Held() bool { return p.peer == nil && !p.left }

// Respawns counts the times that the player has been put somewhere else at a stroke:
// by the game, a teleporter or a change of level.
func (p *Player) Respawns() int { return p.respawns }

// setOwner keeps [Peer.Seated] true of one peer at most.
func (p *Player) setOwner(peer *Peer) {
	if p.owner != nil {
		p.owner.seated.Store(false)
		p.owner.setStatus(PeerStatus{Role: Gone})
	}
	if p.owner = peer; peer != nil {
		peer.seated.Store(true)
	}
}
