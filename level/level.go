// Package level loads, checks and queries maps.
//
// A [Map] is a floor plan of sectors, each with a floor and a ceiling;
// docs/maps.md gives the file format. [Load], [Parse] and [Compile] turn one
// into a [Level], or list what is wrong with it in an [Error]. [Hall] is the
// stock level. [Level.Live] gives a room its own doors and lifts.
package level

import (
	"bytes"
	_ "embed"
	"slices"
	"sync"
)

// A Level is a checked and indexed map. It never changes, so any number of
// rooms and goroutines may share one, and it shows its doors open and its lifts
// at rest. The exception is one from [Level.Live]. Its queries do not allocate.
type Level struct {
	plan    Map
	sectors []extent
	pieces  []span // of edges
	edges   []Edge
	index   index
	message []byte
	gzipped []byte

	effects   bool
	teleports []Spawn
	movers    []mover
	zones     grid
	overlay
}

// An extent is the part of a sector that queries read.
type extent struct {
	floor, ceil float64
	first, end  int32 // its edges
	mover       int32 // its number plus one, or 0
}

// An Edge runs from one corner of a convex piece of a sector, A, to the next, B.
// It is a wall or a portal. A portal is two edges, one for the piece on either
// side. A convex sector is one piece; any other is cut up by portals whose Front
// and Back are the same.
type Edge struct {
	AX, AZ, BX, BZ float64
	// Front is the edge's own sector. Back is the one beyond a portal, or -1
	// for a wall.
	Front, Back int
	// Piece and Beyond are the same for pieces.
	Piece, Beyond int
	// Floor and Ceil bound a portal's opening: the higher of the two floors
	// and the lower of the two ceilings. A wall has +Inf and -Inf.
	Floor, Ceil float64
	// Moves says that the opening can change: [Level.Opening] has it as it is.
	Moves bool
	// Block says that the portal stops bodies, but not sight or shots.
	Block bool

	twin     int32 // the other edge of a portal
	teleport int32 // an index into the level's teleports plus one, or 0
}

// side is positive in front of the edge and negative behind it.
func (e *Edge) side(x, z float64) float64 {
	return cross(e.BX-e.AX, e.BZ-e.AZ, x-e.AX, z-e.AZ)
}

// near reports whether (x, z) is within a distance of the edge.
func (e *Edge) near(x, z, distance float64) bool {
	ex, ez, rx, rz := e.BX-e.AX, e.BZ-e.AZ, x-e.AX, z-e.AZ
	t := max(0, min(dot(rx, rz, ex, ez)/dot(ex, ez, ex, ez), 1))
	ox, oz := rx-float64(t*ex), rz-float64(t*ez)
	return dot(ox, oz, ox, oz) <= distance*distance
}

// cross rounds each product, which stops the compiler from fusing one with the
// subtraction: answers must match JavaScript's on every processor.
func cross(ux, uz, vx, vz float64) float64 { return float64(ux*vz) - float64(uz*vx) }

// dot rounds as cross does.
func dot(ux, uz, vx, vz float64) float64 { return float64(ux*vx) + float64(uz*vz) }

//go:embed hall.json
var hallFile []byte

var hall = sync.OnceValue(func() *Level {
	l, err := Parse(hallFile)
	if err != nil {
		panic(err)
	}
	return l
})

// Hall returns the stock level, which every client holds already.
func Hall() *Level { return hall() }

// IsHall reports whether l has the same content as [Hall].
func (l *Level) IsHall() bool { return bytes.Equal(l.message, Hall().message) }

// Message returns the text frame that gives the level to a client. It is at
// most [MaxBytes] long, and [Parse] makes the same level of it, whose map has
// the pieces as its sectors' Parts. The bytes are shared: never modify them.
func (l *Level) Message() []byte { return l.message }

// GzipMessage returns [Level.Message] as a gzip file, which was made with the level,
// so that no room waits for it. The bytes are shared: never modify them.
func (l *Level) GzipMessage() []byte { return l.gzipped }

// Map returns a copy of the level's map, with every sector's corners in the
// order that gives a positive area.
func (l *Level) Map() Map { return l.plan.clone() }

// Spawns returns a copy of the level's spawns. There is at least one.
func (l *Level) Spawns() []Spawn { return slices.Clone(l.plan.Spawns) }

// Things returns a copy of the level's things.
func (l *Level) Things() []Thing { return slices.Clone(l.plan.Things) }

// Heights returns the floor and ceiling of a sector, which must exist.
func (l *Level) Heights(sector int) (floor, ceil float64) { return l.HeightsAt(sector, l.tick) }

// Edges returns every edge, by sector, piece and corner. The slice is shared:
// never modify it.
func (l *Level) Edges() []Edge { return l.edges }

// Near returns rising indexes into [Level.Edges] that include every edge
// within 0.4 m, a player's radius, of (x, z). The slice is shared: never
// modify it.
func (l *Level) Near(x, z float64) []int32 {
	c := l.index.cellAt(x, z)
	return l.index.edges[c.edges.first:c.edges.end:c.edges.end]
}

// SectorAt returns the lowest-numbered sector that holds (x, z), its boundary
// included, or -1.
func (l *Level) SectorAt(x, z float64) int {
	if p := l.partAt(x, z); p != nil {
		return int(p.sector)
	}
	return -1
}

// partAt returns nil outside the map.
func (l *Level) partAt(x, z float64) *part {
	if p := l.locate(x, z, 0, 0); p != nil {
		return p
	}
	// Rounding can put a point on a slanted portal behind both of its edges.
	return l.locate(x, z, 0, hair)
}

// locate takes a point as inside an edge unless its side is below zero by more
// than the slack for a wall or a portal.
func (l *Level) locate(x, z, wallSlack, portalSlack float64) *part {
	c := l.index.cellAt(x, z)
parts:
	for k := c.parts.first; k < c.parts.end; k++ {
		p := &l.index.parts[k]
		for _, i := range l.index.edges[p.first:p.end] {
			e := &l.edges[i]
			if side := e.side(x, z); side < -portalSlack || side < -wallSlack && e.Back < 0 {
				continue parts
			}
		}
		return p
	}
	return nil
}
