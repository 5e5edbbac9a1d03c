package main

import (
	"github.com/tinyfps/tinyfps/examples/ctf/rules"
	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/room/bot"
	"github.com/tinyfps/tinyfps/room/entity"
	"github.com/tinyfps/tinyfps/room/match"
)

// The scoreboard's columns. A player's score is its captures.
const (
	kills = iota
	deaths
)

// settings are what every room shares.
type settings struct {
	fields     []*field // in the order of play
	bots, goal int
}

// A game is one room's.
type game struct {
	settings `save:"-"`
	match    *match.Match[*fighter]

	things  entity.Set
	flags   [2]teamFlag
	pickups []entity.Pickup
	rockets []rocket

	published flagsMessage `save:"-"` // so that a tick encodes nothing unless a flag has changed
}

// A fighter is a player, as the game knows it.
type fighter struct {
	match.Member
	*rules.Gear
	brain brain
}

// A brain is a bot's part in one life.
type brain struct {
	// detour is a place to pass on the way to attack, so that bots come by every route.
	detour           *level.Vec `save:",owned"`
	planned, defends bool
	post             level.Vec // where it is going while it guards
	leavePost        match.Timer
	aim              bot.Aim[*fighter]
}

type teamFlag struct {
	*entity.Entity
	team    int
	status  string
	returns match.Timer
}

type rocket struct {
	*entity.Entity
	owner *fighter
	label shotLabel
}

// shotLabel is what clients are told of a rocket, and then of its blast.
type shotLabel struct {
	By   int  `json:"by"`
	Team int  `json:"team"`
	Hit  bool `json:"hit,omitzero"`
}

func (g *game) field() *field { return g.fields[g.match.Map()] }

func (g *game) carries(f *fighter) bool { return g.flags[other(f.Team())].Carrier() == f.Player }

const sprintPace, flagPace = 1.4, 0.85 // times the map's running speed

// refit follows a change in whether a fighter lives, or carries a flag.
func (g *game) refit(w *room.World, f *fighter) {
	m := w.Level().Motion()
	if f.Vital = g.carries(f); f.Vital {
		m.Run *= flagPace
	}
	m.Sprint = m.Run * sprintPace
	_ = w.SetMotion(f.Player, m) // With a speed out of range, the player moves as it did.
	w.SetSolid(f.Player, f.Alive())
}

// id is -1 for a nil fighter.
func (f *fighter) id() int {
	if f == nil {
		return -1
	}
	return f.ID()
}

// A flagsMessage has, by team, where each flag is and who has it, or -1.
type flagsMessage struct {
	Status   [2]string `json:"status"`
	Carriers [2]int    `json:"carriers"`
}
