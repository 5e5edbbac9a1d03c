package sight

import (
	"slices"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
)

const (
	// leashMetres is how much wider a leash is than the region that it holds.
	leashMetres = 0.6
	// maxExits bounds the teleporters that are followed. Past it a player sees everyone.
	maxExits = 8
)

// A subject is a filter's record of one player.
type subject struct {
	player   *room.Player
	respawns int
	life     uint64 // a serial that changes when either of those does
	pairs    []pair // by the id of each lower-numbered player

	at      proto.Body
	heading point // since it was last seen
	stance  stance
	legs    legs

	// Clients draw a player where it lately was, so its late height and speed count too.
	heights, speeds, falls peak
	peakTick               uint64

	// These are of the last trial of its gear.
	triedAt   uint64
	triedWith level.Motion

	reaches [parts]region
	reached [parts]bool

	// The leash is a region that holds the player's others. It changes only when
	// it no longer does, and so what is known of two leashes lasts several snapshots.
	leash       region
	leashSerial uint64 // 0 if it has none
	leashLegs   legs
	leashStance stance
	leashOn     uint64 // the terrain's serial

	// Its client takes a teleporter at once, and must know who is at the far end.
	// These are the ends of those within the leash, and where its eye could be there.
	exits    []level.Spawn
	arrivals []region

	view view // from the leash and from those ends
}

// stale reports whether the record is of someone else, or of an earlier life.
func (s *subject) stale(p *room.Player) bool { return s.player != p || s.respawns != p.Respawns() }

// A pair is what is known of two players. It is kept by the one with the higher id.
type pair struct {
	lives      [2]uint64 // of the two, lower id first, when this was learnt
	shownUntil [2]uint64 // the tick, with each as the viewer
	leashes    [2]uint64 // the serials of those that apart is true of
	apart      bool      // neither can see the other from within its leash
	work       [2]int    // portals passed by the last beam from each end
}

// update takes in how the movers stand, and who could set them off in so many ticks.
func (t *terrain) update(players []*subject, ahead uint64) {
	t.next = t.next[:0]
	for m := range moved(t.source) {
		t.next = append(t.next, t.course(m, float64(ahead+clockSpread)))
	}
	for _, z := range t.zones {
		if slices.ContainsFunc(players, func(s *subject) bool { return t.calls(s, z) }) && !t.source.Locked(z.sector) {
			t.next = append(t.next, t.wholeWay(z.sector))
		}
	}
	if slices.Equal(t.next, t.spans) {
		return
	}
	t.spans, t.next = t.next, t.spans
	t.serial++
	t.show()
}

// calls reports whether a player's client may move a door or a lift before the host
// knows of it.
func (t *terrain) calls(s *subject, z zone) bool {
	reach := t.source.Reach(z.sector, max(s.legs.Run, s.legs.Sprint)) + s.legs.distance()
	near := func(p point) bool {
		return p.x >= z.low.x-reach && p.x <= z.high.x+reach && p.z >= z.low.z-reach && p.z <= z.high.z+reach
	}
	return near(point{s.at.X, s.at.Z}) || slices.ContainsFunc(s.exits, func(to level.Spawn) bool { return near(point{to.X, to.Z}) })
}
