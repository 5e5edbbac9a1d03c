package transport

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"time"
)

const (
	poolSeparator = "~"
	poolDigits    = 8
	maxListed     = 100 // rooms of one pool
)

// A pool is rooms that quick play fills. The hub's mu guards it.
type pool struct {
	name  string
	rooms []*entry // oldest first
	list  []byte   // the room list, or nil when it has to be made again
}

// newRoomName draws a name at random, so that nodes and restarts seldom share one.
func (p *pool) newRoomName() string {
	return fmt.Sprintf("%s%s%0*d", p.name, poolSeparator, poolDigits, rand.IntN(1e8))
}

// poolOf returns the name of the pool that a room would be in, or "". Its name has
// it, so that a room which quick play's clients open again after a restart is back in
// its pool.
func poolOf(room string) string {
	pool, number, _ := strings.Cut(room, poolSeparator)
	if len(number) != poolDigits || strings.Trim(number, "0123456789") != "" {
		return ""
	}
	return pool
}

func (p *pool) remove(m *entry) {
	p.rooms, p.list = slices.DeleteFunc(p.rooms, func(other *entry) bool { return other == m }), nil
}

// fullest returns the fullest room that has a seat for a person. If there is none,
// it returns one that is still opening and may have, or nil.
func (p *pool) fullest(uptime time.Duration, except []string) (best *entry, opening bool) {
	most := -1
	for _, m := range p.rooms {
		if m.queued || m.evicted() || uptime < m.skippedUntil || slices.Contains(except, m.name) {
			continue
		}
		if m.room == nil {
			if best == nil {
				best, opening = m, true
			}
			continue
		}
		s, seats := m.room.Stats(), m.room.MaxPlayers()
		if s.Players-s.Bots >= seats {
			continue // Most are, and this saves counting their claims.
		}
		if m.room.Paused() {
			continue // A newcomer would end the wait for its players, who may never come.
		}
		if taken := m.members.claims(); taken < seats && taken > most {
			best, most, opening = m, taken, false
		}
	}
	return best, opening
}

// roomList returns the pool's rooms as JSON, fullest first.
func (p *pool) roomList() []byte {
	if p.list != nil {
		return p.list
	}
	type listedRoom struct {
		Name    string `json:"name"`
		Players int    `json:"players"` // people, without the bots
		Bots    int    `json:"bots"`
		Seats   int    `json:"seats"`
		Label   string `json:"label"`
	}
	rooms := []listedRoom{}
	for _, m := range p.rooms {
		if m.room == nil {
			continue
		}
		if s := m.room.Stats(); s.Players > 0 { // Spectators alone keep a room open, but are no game.
			rooms = append(rooms, listedRoom{m.name, s.Players - s.Bots, s.Bots, m.room.MaxPlayers(), m.room.Label()})
		}
	}
	// Of a long list, those that can be joined are the ones to keep.
	rank := func(e listedRoom) int { return e.Players % e.Seats }
	slices.SortStableFunc(rooms, func(a, b listedRoom) int { return cmp.Compare(rank(b), rank(a)) })
	p.list, _ = json.Marshal(map[string][]listedRoom{"rooms": rooms[:min(len(rooms), maxListed)]}) // It is plain data.
	return p.list
}
