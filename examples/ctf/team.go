package main

import (
	"slices"

	"github.com/tinyfps/tinyfps/room"
)

type team int

const (
	red team = iota
	blue
)

var (
	teamNames  = [2]string{"red", "blue"}
	teamColors = [2]string{"#ff5a45", "#3d9bff"}
)

func (t team) other() team { return 1 - t }

// headcount returns each team's players, and how many of those are people.
func (g *game) headcount() (all, people [2]int) {
	for _, f := range g.fighters {
		all[f.team]++
		if !f.Bot() {
			people[f.team]++
		}
	}
	return all, people
}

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
