package main

import (
	"time"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/room/match"
)

const (
	returnTime = 20 * time.Second // that a dropped flag lies
	reach      = 1.3              // metres from a player's middle to what it can pick up
)

// Where a flag is, as clients are told.
const (
	home    = "home"
	carried = "carried"
	dropped = "dropped"
)

func (g *game) newFlag(w *room.World, team int) teamFlag {
	e := g.things.Add(w, "flag", g.field().stands[team])
	e.SetPublic(true)
	e.SetState(map[string]int{"team": team})
	return teamFlag{Entity: e, team: team, status: home}
}

// touches reports whether a fighter can pick up what stands at a point.
func touches(w *room.World, f *fighter, at level.Vec) bool {
	at.Y += physics.Height / 2
	from := physics.Middle(f.Body())
	return f.Alive() && from.Distance(at) < reach && !w.Level().Blocked(from, at)
}

func (g *game) playFlag(w *room.World, flag *teamFlag) {
	if !g.match.Playing() || flag.status == carried {
		return
	}
	if flag.status == dropped && (flag.returns.Done(w) || w.Level().HazardAt(flag.At()).Kills) {
		g.returnFlag(w, flag, "return", nil)
	}
	for f := range g.match.Players() {
		switch {
		case !touches(w, f, flag.At()):
		case f.Team() != flag.team:
			flag.Follow(f.Player, level.Vec{Y: 0.7, Z: 0.45})
			flag.status = carried
			f.Unshield()
			g.refit(w, f)
			g.announce(w, "take", flag, f)
			return
		case flag.status == dropped:
			g.returnFlag(w, flag, "return", f)
		case g.carries(f):
			g.returnFlag(w, &g.flags[other(f.Team())], "capture", f)
			g.refit(w, f)
			g.match.Award(w, f, 1)
		}
	}
}

func (g *game) returnFlag(w *room.World, flag *teamFlag, deed string, by *fighter) {
	flag.Place(g.field().stands[flag.team])
	flag.status = home
	g.announce(w, deed, flag, by)
}

func (g *game) dropFlag(w *room.World, f *fighter) {
	flag := &g.flags[other(f.Team())]
	flag.Throw(physics.Middle(f.Body()), level.Vec{Y: 3})
	flag.status, flag.returns = dropped, match.After(w, returnTime)
	g.announce(w, "drop", flag, f)
}

type deedMessage struct {
	Deed string `json:"deed"` // a key of pastTense
	Team int    `json:"team"` // whose flag
	By   int    `json:"by"`   // -1 for a flag that returns by itself
}

var pastTense = map[string]string{"take": "took", "drop": "dropped", "return": "returned", "capture": "captured"}

func (g *game) announce(w *room.World, deed string, flag *teamFlag, by *fighter) {
	if by == nil {
		g.match.Announce(w, "The ", teams[flag.team], " flag went home")
	} else {
		g.match.Announce(w, by, " "+pastTense[deed]+" the ", teams[flag.team], " flag")
	}
	w.Broadcast("deed", deedMessage{deed, flag.team, by.id()})
}
