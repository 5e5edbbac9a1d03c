package main

import (
	"math/rand/v2"
	"slices"

	"github.com/tinyfps/tinyfps/examples/ctf/rules"
	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/room/entity"
	"github.com/tinyfps/tinyfps/room/sight"
)

// Times are in ticks, here and in the other files.
const (
	second    = proto.TickRate
	roundTime = 6 * 60 * second
	breakTime = 8 * second
)

// settings are what every room shares.
type settings struct {
	fields     []*field // in the order of play
	bots, goal int
}

// A game is one room's match.
type game struct {
	settings
	rng      *rand.Rand
	sight    sight.Filter
	things   entity.Set
	fighters []*fighter

	round   int // from 1
	field   *field
	over    bool   // the break between rounds
	last    bool   // The host is draining, so no round follows this one.
	endsAt  uint64 // of the round, or of the break
	score   [2]int
	flags   [2]teamFlag
	pickups []pickup
	rockets []rocket
}

// A fighter is a player, as the game knows it.
type fighter struct {
	*room.Player
	*rules.Gear
	team team
	tally

	shielded bool
	until    uint64 // the end of its death or its shield
	chatAt   uint64
	brain    brain
}

// A brain is a bot's part in one life. It knows no more than a player is shown,
// is slow to react, and misjudges each shot afresh.
type brain struct {
	// detour is a place to pass on the way to attack, so that bots come by every route.
	detour           *level.Vec
	planned, defends bool
	post             level.Vec // where it is going while it guards
	postUntil        uint64

	foe            *fighter
	foeAt, foePace level.Vec // its feet, and the velocity that they seem to have
	miss           level.Vec // how far off the next shot is aimed
	lookAt, fireAt uint64
}

type teamFlag struct {
	*entity.Entity
	team     team
	status   string
	returnAt uint64
}

type pickup struct {
	supply
	stock     *entity.Entity // nil once taken
	restockAt uint64
}

type rocket struct {
	*entity.Entity
	owner *fighter
	label shotLabel
}

// fighter returns nil for a nil player.
func (g *game) fighter(p *room.Player) *fighter {
	if i := slices.IndexFunc(g.fighters, func(f *fighter) bool { return f.Player == p }); i >= 0 {
		return g.fighters[i]
	}
	return nil
}

func (g *game) carries(f *fighter) bool { return g.flags[f.team.other()].Carrier() == f.Player }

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

const sprintPace, flagPace = 1.4, 0.85 // times the map's running speed

// refit follows a change in whether a fighter lives, or carries a flag.
func (g *game) refit(w *room.World, f *fighter) {
	m := w.Level().Motion()
	if g.carries(f) {
		m.Run *= flagPace
	}
	m.Sprint = m.Run * sprintPace
	_ = w.SetMotion(f.Player, m)
	w.SetSolid(f.Player, !f.dead())
	w.SetOutOfPlay(f.Player, f.dead())
}

func (g *game) endRound(w *room.World) {
	g.over, g.endsAt = true, w.Ticks()+breakTime
}

func (f *fighter) dead() bool { return f.Health == 0 }

// badge is empty for a nil fighter.
func (f *fighter) badge() badge {
	if f == nil {
		return badge{}
	}
	return badge{f.ID(), f.Name(), f.team}
}
