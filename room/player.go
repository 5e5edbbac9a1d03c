package room

import (
	"net/netip"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/proto"
)

// ID returns the player's number in rosters and snapshots. It is less than [proto.MaxPlayers]. It can
// equal [World.MaxPlayers], because a player who is evicted for a newcomer leaves only after the
// newcomer's Join.
func (p *Player) ID() int { return p.seat.ID }

// Name returns the player's name, which is unique in the room. The player chose it, so never treat it as
// markup.
func (p *Player) Name() string { return p.seat.Name }

// Color returns the player's colour as "#rrggbb". It is unique in the room, unless the game has set it.
func (p *Player) Color() string { return p.seat.Member().Color }

// Body returns the player's current position, angles and shape.
func (p *Player) Body() proto.Body { return p.actor.Body }

// Motion returns the player's movement settings. They are the level's, unless the game has changed them.
func (p *Player) Motion() level.Motion { return p.actor.Motion }

// State returns the player's whole movement state, as [physics.Move] needs it.
func (p *Player) State() physics.State { return p.actor.State }

// Ack returns the sequence number of the player's last applied input.
func (p *Player) Ack() uint16 { return p.seat.Ack }

// Identity returns the identity that the server attached to the player's connection.
func (p *Player) Identity() Identity { return p.info.Identity }

// Addr returns the address of the player's client, or the zero Addr if it is unknown.
func (p *Player) Addr() netip.Addr { return p.info.Addr }

// Bot reports whether the player connected with [PeerInfo.Bot].
func (p *Player) Bot() bool { return p.info.Bot }

// Held reports whether the player is disconnected and its seat is being held.
func (p *Player) Held() bool { return p.seat.Held() }

// Respawns returns how many times the player has been teleported: by the game, a teleporter or a level
// change.
func (p *Player) Respawns() int { return p.actor.Respawns }

// AppendSteps appends the position of the player's feet after each step since the previous Tick hook,
// oldest first. It gives at most the last eight steps, and none from before a respawn. Clients draw the
// player along these positions.
func (p *Player) AppendSteps(dst []level.Vec) []level.Vec { return p.actor.Trail.AppendSteps(dst) }
