package main

import (
	"cmp"
	"slices"

	"github.com/tinyfps/tinyfps/room"
)

// A result is how a round ended. Whoever comes or goes in the break, it stands.
type result struct {
	Draw   bool    `json:"draw,omitzero"`
	Places []place `json:"places"` // best first
}

// A person names a player who may since have left, and whose id may be another's.
type person struct {
	Name  string `json:"name"`
	Color string `json:"color"`
}

func personOf(p *room.Player) *person {
	if p == nil {
		return nil
	}
	return &person{p.Name(), p.Color()}
}

type place struct {
	person
	ID     int  `json:"id"` // -1 once the player has left
	Kills  int  `json:"kills"`
	Deaths int  `json:"deaths"`
	Bot    bool `json:"bot,omitzero"`
}

func compare(a, b place) int { return cmp.Or(b.Kills-a.Kills, a.Deaths-b.Deaths) }

// forget keeps the place of a player who has left from passing to the next with its id.
func (r *result) forget(p *room.Player) {
	if i := slices.IndexFunc(r.Places, func(at place) bool { return at.ID == p.ID() }); i >= 0 {
		r.Places[i].ID = -1
	}
}
