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
	id          int
	player      *room.Player
	respawns    int
	leashSerial uint64   // 0 if it has none
	answers     []answer // by the id of each target
	pairs       []pair   // by the id of each lower-numbered player
	share       share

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
	leash     region
	leashLegs legs
	leashOn   uint64 // the terrain's serial

	// Its client takes a teleporter at once, and must know who is at the far end.
	// These are the ends of those within the leash, and where its eye could be there.
	exits    []level.Spawn
	arrivals []region

	// It has views only while things are asked about, or its share runs out.
	views      [1 + maxExits]*view // from the leash and from those ends; nil for each that it lacks
	viewsOf    uint64              // the serial of that leash
	viewsFit   fit                 // the worst of them
	viewsUntil uint64              // the tick until which it wants them
	snugAfter  uint64              // the tick until which loose ones will do
}

func (s *subject) place() point { return point{s.at.X, s.at.Z} }

// stale reports whether the record is of someone else, or of an earlier life.
func (s *subject) stale(p *room.Player) bool { return s.player != p || s.respawns != p.Respawns() }

// An answer is what is known of whether one player sees another. Each snapshot reads them all, so they are kept
// small, and in the order in which it does.
type answer struct {
	shownUntil uint64 // the tick
	apartAsOf  uint64 // the filter's serial when no line was found to join their leashes
}

// A pair is what saves work on two players whose answers have run out. It is kept by the one with the higher id.
type pair struct {
	joinedAsOf uint64   // the filter's serial when a line was found to join their leashes
	hiddenIn   uint64   // the serial of the last survey in which no line joined their bodies' reaches
	near       bool     // whether one has joined those since the leashes were compared
	work       [2]int16 // of the last beam from each end, lower id first

	witness      halfPlane // the line by which one could last see the other
	witnessUntil uint64    // the tick
}

func pairOf(a, b *subject) *pair {
	if a.id > b.id {
		return &a.pairs[b.id]
	}
	return &b.pairs[a.id]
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
	return near(s.place()) || slices.ContainsFunc(s.exits, func(to level.Spawn) bool { return near(point{to.X, to.Z}) })
}
