package main

import (
	"time"

	"github.com/tinyfps/tinyfps/examples/holdout/rules"
	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/room/bot"
	"github.com/tinyfps/tinyfps/room/entity"
	"github.com/tinyfps/tinyfps/room/match"
	"github.com/tinyfps/tinyfps/room/rewind"
	"github.com/tinyfps/tinyfps/room/steer"
)

// settings are what all rooms have in common.
type settings struct {
	level           *level.Level
	bots, firstWave int
	rest            time.Duration // before each wave
}

// A game is one room. It is plain data, which is all that it takes to survive a deploy.
type game struct {
	settings `save:"-"`
	match    *match.Match[*survivor] `save:"-"` // It saves itself.
	home     level.Vec               `save:"-"` // the first spawn, which bots guard while no person plays
	crowd    steer.Crowd
	history  rewind.History
	things   entity.Set

	wave     int
	queue    []string    // the breeds of this wave that are yet to come
	next     match.Timer // until the next of them may
	resting  bool        // none has come yet
	lair     level.Vec   // where they come from just now
	monsters []*monster
	supplies []*entity.Pickup
	strays   int // how often a monster has had to be fetched back to a lair

	label     string // for the room list
	published wave   `save:"-"` // so that a tick encodes nothing unless the wave has changed
}

// A survivor is a player. The match counts one who is down as dead.
type survivor struct {
	match.Member
	aim  bot.Aim[*monster]
	goal level.Vec // where a bot is going
}

func (s *survivor) gear() *rules.Gear { return room.Gear[rules.Gear](s.Player) }

// The columns of the scoreboard.
const (
	kills = iota
	headshots
	revivals
)

type monster struct {
	*room.Actor
	health  float64
	act     act
	until   match.Timer // the end of that act
	heading level.Vec   // of its attack
	mark    float64     // the height of its prey's eyes as it wound up
	lost    match.Timer // runs out while it sees no prey
}

// An act is what a monster is doing. Clients animate it by that.
type act uint16

const (
	stalking act = iota
	windingUp
	striking
	recovering
	dying
)

// The host publishes "wave", and broadcasts the others under their names.
type (
	wave struct {
		Number  int  `json:"number"`
		Left    int  `json:"left"`
		Resting bool `json:"resting"`
	}
	hit struct {
		ID      int       `json:"id"` // of the shooter
		Monster int       `json:"monster"`
		Kind    string    `json:"kind"`
		At      level.Vec `json:"at"`
		// How is "head", "armour" or "body".
		How  string `json:"how"`
		Kill bool   `json:"kill,omitzero"`
	}
	hurt struct {
		ID   int       `json:"id"`
		By   string    `json:"by"`
		From level.Vec `json:"from"`
	}
	blast struct {
		At level.Vec `json:"at"`
	}
	took struct {
		ID   int    `json:"id"`
		Kind string `json:"kind"`
	}
)
