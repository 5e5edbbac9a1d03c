package main

import (
	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/room"
)

const (
	returnTime = 20 * second // that a dropped flag lies
	reach      = 1.3         // metres from a player's middle to what it can pick up
)

// Where a flag is, as clients are told.
const (
	home    = "home"
	carried = "carried"
	dropped = "dropped"
)

func (g *game) newFlag(w *room.World, t team) teamFlag {
	e := g.things.Add(w, "flag", g.field.stands[t])
	e.SetPublic(true)
	e.SetState(map[string]team{"team": t})
	return teamFlag{Entity: e, team: t, status: home}
}

// touches reports whether a fighter can pick up what stands at a point.
func touches(w *room.World, f *fighter, at level.Vec) bool {
	at.Y += physics.Height / 2
	from := physics.Middle(f.Body())
	return !f.dead() && from.Distance(at) < reach && !w.Level().Blocked(from, at)
}

func (g *game) playFlag(w *room.World, flag *teamFlag) {
	if g.over || flag.status == carried {
		return
	}
	if flag.status == dropped && (w.Ticks() >= flag.returnAt || w.Level().HazardAt(flag.At()).Kills) {
		g.returnFlag(w, flag, "return", nil)
	}
	for _, f := range g.fighters {
		switch {
		case !touches(w, f, flag.At()):
		case f.team != flag.team:
			flag.Follow(f.Player, level.Vec{Y: 0.7, Z: 0.45})
			flag.status, f.shielded = carried, false
			g.refit(w, f)
			announce(w, "take", flag, f)
			return
		case flag.status == dropped:
			g.returnFlag(w, flag, "return", f)
		case g.carries(f):
			g.capture(w, f)
		}
	}
}

func (g *game) capture(w *room.World, f *fighter) {
	g.returnFlag(w, &g.flags[f.team.other()], "capture", f)
	g.refit(w, f)
	f.Captures++
	if g.score[f.team]++; g.score[f.team] >= g.goal {
		g.endRound(w)
	}
}

func (g *game) returnFlag(w *room.World, flag *teamFlag, deed string, by *fighter) {
	flag.Place(g.field.stands[flag.team])
	flag.status = home
	announce(w, deed, flag, by)
}

func (g *game) dropFlag(w *room.World, f *fighter) {
	flag := &g.flags[f.team.other()]
	flag.Throw(physics.Middle(f.Body()), level.Vec{Y: 3})
	flag.status, flag.returnAt = dropped, w.Ticks()+returnTime
	announce(w, "drop", flag, f)
}

// announce takes a nil fighter for a flag that returns by itself.
func announce(w *room.World, deed string, flag *teamFlag, by *fighter) {
	w.Broadcast("flag", flagMessage{Deed: deed, Team: flag.team, By: by.badge()})
}
