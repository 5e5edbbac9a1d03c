package steer

import (
	"cmp"
	"math"
	"slices"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/room/internal/nav"
)

// Sees reports whether an actor can see a player's eye or the middle of the player's body. The player must be
// within the distance and the field of view, and not hidden by the level. The field of view is the full horizontal
// angle in radians, so 2π sees all around. Sees returns false if p is nil.
func Sees(w *room.World, a *room.Actor, p *room.Player, fieldOfView, distance float64) bool {
	if p == nil {
		return false
	}
	from, to := a.Body(), p.Body()
	eye := physics.Eye(from)
	if !(eye.Distance(physics.Middle(to)) <= distance) {
		return false
	}
	aside := math.Abs(math.Remainder(nav.Place(from).YawTo(nav.Place(to))-from.Yaw, 2*math.Pi))
	return aside <= fieldOfView/2 && (!w.Level().Blocked(eye, physics.Eye(to)) || !w.Level().Blocked(eye, physics.Middle(to)))
}

// Hearers returns the actors that a noise reaches within a distance. Noise travels around corners and through any
// opening, such as a window or a grating, but not through walls, floors or closed doors.
func Hearers(w *room.World, noise level.Vec, distance float64) []*room.Actor {
	near, l := w.AppendActorsNear(nil, noise, distance), w.Level()
	if len(near) == 0 {
		return nil
	}
	heard := spread(l, noise, distance)
	return slices.DeleteFunc(near, func(a *room.Actor) bool {
		ear := physics.Eye(a.Body())
		e, ok := heard[chamberAt(l, l.PieceAt(ear.X, ear.Z), ear)]
		return (!ok || e.way+e.at.Distance(ear) > distance) && (noise.Distance(ear) > distance || l.Blocked(noise, ear))
	})
}

// A chamber is one layer of a piece, named by the slab that is under it.
type chamber struct{ piece, under int }

func chamberAt(l *level.Level, piece int, at level.Vec) chamber {
	c := chamber{piece, -1}
	if piece >= 0 && len(l.PieceSlabs(piece)) > 0 {
		var layers [8]level.Layer
		for i, layer := range l.Layers(layers[:0], piece, at.X, at.Z, level.Sight) {
			if i == 0 || layer.Floor <= at.Y+nav.Slack {
				c.under = layer.Under
			}
		}
	}
	return c
}

// An echo is where a noise comes into a chamber, and how far it has come.
type echo struct {
	chamber
	at  level.Vec
	way float64
}

// mostEdges bounds the work of one noise.
const mostEdges = 20000

// spread follows a noise from chamber to chamber, nearest first.
func spread(l *level.Level, noise level.Vec, distance float64) map[chamber]echo {
	heard := map[chamber]echo{}
	first := chamberAt(l, l.PieceAt(noise.X, noise.Z), noise)
	if first.piece < 0 {
		return heard
	}
	var openings []level.Layer
	for open, work := []echo{{first, noise, 0}}, 0; len(open) > 0 && work < mostEdges; {
		here := open[len(open)-1]
		open = open[:len(open)-1]
		if _, known := heard[here.chamber]; known {
			continue
		}
		heard[here.chamber] = here
		edges := l.PieceEdges(here.piece)
		work += len(edges)
		for i := range edges {
			e := &edges[i]
			on := nav.Flat(here.at).Nearest(e)
			openings = l.Openings(openings[:0], e, on.X, on.Z, level.Sight)
			for _, o := range openings {
				middle := on.At((o.Floor + o.Ceil) / 2)
				next := echo{chamber: chamberAt(l, e.Beyond, middle), at: on.At(min(max(here.at.Y, o.Floor), o.Ceil))}
				if next.way = here.way + here.at.Distance(next.at); next.way <= distance && chamberAt(l, here.piece, middle) == here.chamber {
					at, _ := slices.BinarySearchFunc(open, next, func(a, b echo) int { return cmp.Compare(b.way, a.way) })
					open = slices.Insert(open, at, next)
				}
			}
		}
	}
	return heard
}
