package main

import (
	"slices"

	"github.com/tinyfps/tinyfps/room"
)

// teamFor shares people out evenly, and leaves bots to make up the numbers.
func (g *game) teamFor(p *room.Player) team {
	count, people := g.headcount()
	if !p.Bot() && people[red] != people[blue] {
		count = people
	}
	if count[blue] < count[red] {
		return blue
	}
	return red
}

// balanceBots sends a bot across while one team has two players more.
func (g *game) balanceBots(w *room.World) {
	count, _ := g.headcount()
	for _, f := range g.fighters {
		if f.Bot() && count[f.team] > count[f.team.other()]+1 && !g.carries(f) {
			f.team = f.team.other()
			g.spawn(w, f)
			return
		}
	}
}

// balancePeople sends the latest to have joined across. It is for between rounds.
func (g *game) balancePeople() {
	for _, f := range slices.Backward(g.fighters) {
		if _, people := g.headcount(); !f.Bot() && people[f.team] > people[f.team.other()]+1 {
			f.team = f.team.other()
		}
	}
}
