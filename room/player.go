package room

import (
	"net/netip"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/proto"
)

// ID is the player's number in rosters and snapshots. It is under [proto.MaxPlayers], but
// can equal [World.MaxPlayers], since whoever gives way to a newcomer leaves after its Join.
func (p *Player) ID() int { return p.seat.ID }

// Name is unique in the room. It is the player's own text: never treat it as
// markup.
func (p *Player) Name() string { return p.seat.Name }

// Color is "#rrggbb", and unique in the room unless the game has set it.
func (p *Player) Color() string { return p.seat.Member().Color }

// Body is where the player is now.
func (p *Player) Body() proto.Body { return p.actor.Body }

// Motion is how the player moves: the level's way, unless the game has set another.
func (p *Player) Motion() level.Motion { return p.actor.Motion }

// State is all that [physics.Move] takes of the player: its body, its motion, what
// is left of pushes, and its clock.
func (p *Player) State() physics.State { return p.actor.State }

// Ack is the number of the last input that the player has taken a step by.
func (p *Player) Ack() uint16 { return p.seat.Ack }

// Identity is what the host attached to the player's connection.
func (p *Player) Identity() Identity { return p.info.Identity }

// Addr is the address of the player's client, or the zero Addr if the host does not
// know it.
func (p *Player) Addr() netip.Addr { return p.info.Addr }

// Bot reports whether the player connected with [PeerInfo.Bot].
func (p *Player) Bot() bool { return p.info.Bot }

// Held reports whether the player has dropped and its seat waits for it.
func (p *Player) Held() bool { return p.seat.Held() }

// Respawns counts the times that the player has been put somewhere else at a stroke:
// by the game, a teleporter or a change of level.
func (p *Player) Respawns() int { return p.actor.Respawns }

// AppendSteps appends where the player's feet were after each step that it has
// taken since the last tick's Tick hook, oldest first: at most the last eight,
// and none from before a respawn. Clients draw the player through these.
func (p *Player) AppendSteps(dst []level.Vec) []level.Vec { return p.actor.Trail.AppendSteps(dst) }
