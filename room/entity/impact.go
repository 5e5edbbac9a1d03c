package entity

import (
	"math"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
)

// longestBunch is the most steps that a player is taken to have made in one tick.
const longestBunch = 40

// An Impact describes a flying entity's collision.
type Impact struct {
	// At is just short of the surface, so that a ray or a blast that starts there starts in open space.
	At level.Vec
	// Player or Actor is the body that was hit. Both are nil for a wall, a floor or a ceiling.
	Player *room.Player
	Actor  *room.Actor
	// Zone is the part of the body that was hit.
	Zone physics.Zone
	// Normal is the unit vector that points out of the level's surface. It is zero for a body.
	Normal level.Vec
}

// Splash returns the fraction of a blast at the impact that reaches a player's or an actor's body. The fraction is
// 1 if the blast is at the middle of the body, and falls linearly to 0 at the radius. It is 0 if the level is in
// the way, unless that body was hit directly.
func (i Impact) Splash(w *room.World, body proto.Body, radius float64) float64 {
	middle := physics.Middle(body)
	share := 1 - i.At.Distance(middle)/radius
	struck := i.Player != nil && i.Player.Body() == body || i.Actor != nil && i.Actor.Body() == body
	if share > 0 && (struck || !w.Level().Blocked(i.At, middle)) {
		return share
	}
	return 0
}

// Impact returns the first thing that the entity has hit since the previous tick: the level, an actor, or a player
// for whom stops returns true. An entity never hits its [Entity.Owner]. If stops is nil, the entity hits only the
// level. Call Impact in every Tick hook, and after a hit remove the entity or give it a new trajectory.
func (e *Entity) Impact(stops func(*room.Player) bool) (impact Impact, hit bool) {
	return e.ImpactAmong(stops, func(*room.Actor) bool { return stops != nil })
}

// ImpactAmong is like [Entity.Impact], but also chooses which actors can be hit. A nil function accepts none.
func (e *Entity) ImpactAmong(players func(*room.Player) bool, actors func(*room.Actor) bool) (impact Impact, hit bool) {
	s, w := e.set, e.set.world
	if e.resting() || w.Ticks() == e.launched {
		return Impact{}, false
	}
	from, to := e.ago(1), e.ago(0)
	dir, way := from.Toward(to), from.Distance(to)
	if way == 0 {
		return Impact{}, false
	}
	reach := way + standOff // so that no tick ends nearer to a surface than that
	free := w.Level().Cast(from, dir, reach)
	first := meeting{ago: 1 - free/way}
	if players != nil {
		for p := range w.Players() {
			if p == e.owner {
				continue
			}
			if m, meets := e.meetPlayer(p); meets && m.ago > first.ago && players(p) {
				first, impact = m, Impact{Player: p, Zone: m.zone}
			}
		}
	}
	if actors != nil && w.ActorCount() > 0 {
		near := w.AppendActorsNear(s.near[:0], from, reach)
		s.near = nil // The game's function may ask about another entity.
		for _, a := range near {
			if m, meets := e.meet(a.Body(), physics.Feet(a.Body()), 1, 0); meets && m.ago > first.ago && actors(a) {
				first, impact = m, Impact{Actor: a, Zone: m.zone}
			}
		}
		s.near = near
	}
	switch {
	case impact != Impact{}:
		impact.At = e.ago(min(first.ago+standOff/way, max(math.Ceil(first.ago), 1)))
	case free < reach:
		impact.At, impact.Normal = from.Add(dir.Scale(max(free-standOff, 0))), normalAt(w.Level(), from.Add(dir.Scale(free)), dir)
	default:
		return Impact{}, false
	}
	return impact, true
}

// ago returns where its course had it so many ticks ago, or else where that began.
func (e *Entity) ago(ticks float64) level.Vec {
	now := e.set.world.Ticks()
	at, _ := e.wire.Flown(float64(now-e.since) - min(ticks, float64(now-e.launched)))
	return vec(at)
}

// A meeting is so many ticks ago.
type meeting struct {
	ago  float64
	zone physics.Zone
}

// meetPlayer follows a player through its steps since the last tick. When several have come in a
// bunch, they were meant for as many ticks, so each is held against the flight of its own tick.
func (e *Entity) meetPlayer(p *room.Player) (meeting, bool) {
	body := p.Body()
	var kept [proto.MaxVia + 1]level.Vec
	steps := p.AppendSteps(kept[:0])
	if len(steps) == 0 {
		return e.meet(body, physics.Feet(body), 1, 0)
	}
	from, began := e.set.lastPlace(p, steps[0]), float64(len(steps))
	if stride := steps[0].Distance(steps[min(1, len(steps)-1)]); len(steps) == len(kept) && stride > 0 {
		// The room keeps only the latest steps. The others are taken to be as long, and straight.
		began = min(began-1+max(math.Round(from.Distance(steps[0])/stride), 1), longestBunch)
	}
	for i, to := range steps {
		ended := float64(len(steps) - 1 - i)
		body.X, body.Y, body.Z = to.X, to.Y, to.Z
		if m, meets := e.meet(body, from, began, ended); meets {
			return m, true
		}
		from, began = to, ended
	}
	return meeting{}, false
}

// meet holds the flight against a body that came straight from some place to its own, between two
// moments that are so many ticks ago.
func (e *Entity) meet(body proto.Body, from level.Vec, began, ended float64) (meeting, bool) {
	// As the body has it, it stands still and the entity has its motion too.
	start, end := e.ago(began).Add(physics.Feet(body).Sub(from)), e.ago(ended)
	dir, way := start.Toward(end), start.Distance(end)
	d, meets := physics.Hit(start, dir, body)
	if !meets || d > way {
		return meeting{}, false
	}
	return meeting{began + (ended-began)*d/way, physics.ZoneOf(start, dir, body)}, true
}
