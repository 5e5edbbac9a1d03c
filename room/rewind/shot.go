package rewind

import (
	"errors"
	"math"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
)

// reach is how far a shot goes, in metres, if nothing stops it.
const reach = 1000

var errAim = errors.New("rewind: the aim's yaw and pitch must be finite")

// A Shot is a ray from a player's eye to the first thing in its way.
type Shot struct {
	From, To level.Vec
	Hit      *room.Player // nil if the level stopped it
	// Zone is the part of the body that was struck, as the shooter saw it.
	Zone physics.Zone
}

// Shoot fires along a client's aim, with the other players where that client
// saw them. The ray starts where the host has the shooter, whatever the client
// thinks, and meets doors and lifts as they were at the shooter's last step.
// It passes through players for whom solid is false; nil counts all.
// How often a player may shoot is for the game's rules to say.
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
	shot.To = shot.From.Add(dir.Scale(length))
	return shot, nil
}
