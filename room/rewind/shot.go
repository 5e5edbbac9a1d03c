package rewind

import (
	"errors"
	"math"
	"slices"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
)

// reach is how far a shot goes, in metres, if nothing stops it.
const reach = 1000

var errAim = errors.New("rewind: the aim's yaw and pitch must be finite")

// A Shot is a ray from a player's eye to the first thing that it hits.
type Shot struct {
	From, To level.Vec
	// Hit is the player that the shot hit, and Actor is the actor. Both are nil if it hit only the level.
	Hit   *room.Player
	Actor *room.Actor
	// Zone is the part of the body that was hit, as the shooter saw it.
	Zone physics.Zone
}

// Shoot traces a ray along a client's aim, with the other players and the actors where that client drew them. An
// aim lists only the 12 actors nearest to its line, and any other actor is tested at its current position. The ray
// starts at the shooter's position on the server. Doors and lifts are as they were at the shooter's last step.
//
// The ray passes through players for whom solid returns false. If solid is nil, it can hit any player. Shoot
// returns an error if the aim's angles are not finite. It does not limit the rate of fire.
func (h *History) Shoot(w *room.World, shooter *room.Player, aim proto.Aim, solid func(*room.Player) bool) (Shot, error) {
	if sum := aim.Yaw + aim.Pitch; math.IsNaN(sum) || math.IsInf(sum, 0) {
		return Shot{}, errAim
	}
	shot := Shot{From: physics.Eye(shooter.Body())}
	if from := aim.From; from != nil {
		shot.From = level.Vec{X: from[0], Y: from[1], Z: from[2]}
	}
	dir := physics.Facing(aim.Yaw, min(max(aim.Pitch, -physics.MaxPitch), physics.MaxPitch))
	l := w.Level().AtTick(float64(shooter.State().Tick))
	length := l.Cast(shot.From, dir, reach)
	for p := range w.Players() {
		if p == shooter || solid != nil && !solid(p) {
			continue
		}
		body := h.bodyOn(l, p, aim.Seen)
		if d, ok := physics.Hit(shot.From, dir, body); ok && d < length {
			shot.Hit, shot.Zone, length = p, physics.ZoneOf(shot.From, dir, body), d
		}
	}
	length = h.strikeActors(w, l, &shot, dir, length, aim.Actors)
	shot.To = shot.From.Add(dir.Scale(length))
	return shot, nil
}

// strikeActors gives a shot to the first actor within its length, if any, and returns its length then.
//
// An aim names only the actors that were drawn nearest its line. Any other is met where it is now.
// But one that has only lately crossed the line was drawn elsewhere, so it does not shield a body
// behind it.
func (h *History) strikeActors(w *room.World, l *level.Level, shot *Shot, dir level.Vec, length float64, seen []proto.Seen) float64 {
	seen = seen[:min(len(seen), mostSeenActors)]
	struck, stray := strike{distance: length}, strike{distance: length}
	for a := range w.Actors() {
		body, i := a.Body(), slices.IndexFunc(seen, func(s proto.Seen) bool { return s.ID == a.ID() })
		if i >= 0 && h.Limit >= 0 {
			body = h.crowd.bodyOn(l, a, seen[i])
		}
		switch d, ok := physics.Hit(shot.From, dir, body); {
		case !ok || d >= struck.distance || h.Passes != nil && h.Passes(a):
		case i >= 0 || len(seen) == 0 || h.crowd.alwaysOn(shot.From, dir, a):
			struck = strike{a, body, d}
		case d < stray.distance:
			stray = strike{a, body, d}
		}
	}
	if struck.actor == nil && shot.Hit == nil {
		struck = stray
	}
	if struck.actor != nil {
		shot.Hit, shot.Actor, shot.Zone = nil, struck.actor, physics.ZoneOf(shot.From, dir, struck.body)
	}
	return struck.distance
}

// mostSeenActors is more than an honest aim names.
const mostSeenActors = 32

// A strike is an actor on a ray.
type strike struct {
	actor    *room.Actor
	body     proto.Body
	distance float64
}
