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

// A View is the room as it should be drawn in one frame. The caller may keep it.
type View struct {
	// Level is the map. It changes when the game changes maps, and may change when the client reconnects.
	Level *level.Level
	// Live is Level with its doors and lifts at the heights to draw.
	Live *level.Level
	// Loading reports that the server has changed maps, and the new map has not arrived yet.
	Loading bool
	// Roster has the players' names and colours, and the client's own id.
	Roster proto.Roster
	// Room is the room's actual name, which quick play or the server may have chosen. It is empty on a stock
	// server.
	Room string
	// Place is the client's position in the queue for a seat, starting at 1. It is 0 outside the queue.
	Place int
	// WatchDelay is how far a spectator's view is behind the game, or 0 for a live view.
	WatchDelay time.Duration
	// Buffering reports that the server has nothing old enough to show a delayed spectator yet. This lasts for
	// at most WatchDelay. Meanwhile the roster is empty, and Level may be Hall.
	Buffering bool
	// Playing reports that the client has a seat and that Self is valid.
	Playing bool
	// Self is the predicted local player, with the camera's angles.
	Self proto.Body
	// Motion holds the movement parameters of Self.
	Motion level.Motion
	// Gear is the predicted gear of Self. Decode any player's gear with the Read method of the game's rules.
	Gear proto.Gear
	// Emitted holds the events of the game's rules since the last view. Each event appears once. An event of
	// Self appears when it is predicted, and another player's event appears when that step is drawn.
	Emitted []physics.Event
	// Tick is the server's tick that is being drawn: see [interp.Timeline.Tick].
	Tick float64
	// Others are the other players, at their interpolated positions.
	Others []interp.Drawn
	// Actors are the server-controlled bodies, at their interpolated positions.
	Actors []interp.Actor
	// Entities are the game's entities, at the positions to draw. The projectiles of Self are included as soon
	// as they are predicted, with negative ids.
	Entities []interp.Entity
	// Events holds the server's messages since the last view, in order. Each is a game's [proto.Message], a
	// [proto.Roster], a [proto.Respawn] or a [proto.Full]. The client has already applied them.
	Events []proto.Text
	// Reconnecting is nil while the client is connected. While the client is reconnecting, it is the latest
	// failure, which you can show to the player.
	Reconnecting error
	// Transport is "WebSocket" or "WebTransport", and empty while reconnecting.
	Transport string
	// Delay and Jitter are the interpolation delay and the measured jitter: see [interp.Timeline].
	Delay, Jitter time.Duration
	// Corrections counts the snapshots that disagreed with the prediction.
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
