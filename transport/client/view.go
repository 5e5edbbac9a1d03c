package client

import (
	"cmp"
	"slices"
	"time"

	"github.com/tinyfps/tinyfps/interp"
	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/proto"
)

// maxSeen keeps an aim well within a host's limit on a message.
const maxSeen = 32

// A View is one frame's worth of the room. It is the caller's to keep.
type View struct {
	// Level is the map. It changes when the game changes it, and can when the client
	// reconnects.
	Level *level.Level
	// Live is the map with its doors and lifts where to draw them.
	Live *level.Level
	// Loading says that the host has changed the map, and the new one is on its way.
	Loading bool
	// Roster has the names and colours, and the client's own id.
	Roster proto.Roster
	// Room is the room's real name, which quick play or the host may have chosen.
	// A stock host gives none.
	Room string
	// Place is the client's in the line for a seat, from 1, or 0 if it is not in it.
	Place int
	// WatchDelay is how late the host sends a spectator everything, or 0 for a live view.
	WatchDelay time.Duration
	// Buffering says that the host has nothing that old to show yet. The roster is empty
	// until it has, which takes WatchDelay at most, and Level may be Hall.
	Buffering bool
	// Playing says that the client has a seat and that Self is valid.
	Playing bool
	// Self is the predicted local player, with the camera's angles.
	Self proto.Body
	// Motion is how Self moves.
	Motion level.Motion
	// Gear is Self's, as predicted. Decode it, and that of the others, with the Read method of
	// the game's rules.
	Gear proto.Gear
	// Emitted is the events of the game's rules since the last view, each once. Those of Self
	// come as they are predicted, and the others' as those players are drawn at that step.
	Emitted []physics.Event
	// Tick is the host's tick that is being drawn: see [interp.Timeline.Tick].
	Tick float64
	// Others is everyone else, where they should be drawn.
	Others []interp.Drawn
	// Actors are the bodies that take no seat, where they should be drawn.
	Actors []interp.Actor
	// Entities are the game's things, where they should be drawn. Self's own projectiles are among
	// them as soon as they are predicted, with negative ids.
	Entities []interp.Entity
	// Events is what the host has said since the last view, in order: each a
	// [proto.Message] of the game, a [proto.Roster], a [proto.Respawn] or a
	// [proto.Full]. The client has already acted on them.
	Events []proto.Text
	// Reconnecting is nil while connected. Otherwise it is the latest failure,
	// which the client is working to get past; tell the player.
	Reconnecting error
	// Transport is "WebSocket" or "WebTransport", and empty while reconnecting.
	Transport string
	// Delay and Jitter are those of [interp.Timeline].
	Delay, Jitter time.Duration
	// Corrections counts the snapshots that have disagreed with Self.
	Corrections int
}

// body returns a player as this view has it.
func (v *View) body(id int) (proto.Body, bool) {
	for _, other := range v.Others {
		if other.ID == id {
			return other.Body, true
		}
	}
	return v.Self, v.Playing && id == v.Roster.You
}

// Aim describes a shot along the camera of this view, to be sent as the body of
// a game's message. It lists at most the 32 players nearest the line of aim, and 12 actors.
//
// Its JavaScript twin is transport/web/client/net/aim.js.
func (v View) Aim() proto.Aim {
	eye, dir := physics.Eye(v.Self), physics.Facing(v.Self.Yaw, v.Self.Pitch)
	miss := func(d interp.Drawn) float64 { // squared, from the ray to the player's middle
		x, y, z := d.X-eye.X, d.Y+d.Shape.Height()/2-eye.Y, d.Z-eye.Z
		along := max(x*dir.X+y*dir.Y+z*dir.Z, 0)
		return x*x + y*y + z*z - along*along
	}
	near := slices.Clone(v.Others)
	slices.SortStableFunc(near, func(a, b interp.Drawn) int { return cmp.Compare(miss(a), miss(b)) })
	aim := proto.Aim{Yaw: v.Self.Yaw, Pitch: v.Self.Pitch, Seen: []proto.Seen{}, Actors: interp.AimAt(v.Self, v.Actors)}
	for _, d := range near[:min(len(near), maxSeen)] {
		aim.Seen = append(aim.Seen, d.Seen)
	}
	return aim
}
