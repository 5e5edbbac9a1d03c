// Package level loads, checks and queries maps.
//
// A [Map] is a floor plan of sectors, each with a floor and a ceiling. docs/reference/map-format.md
// describes its file format. [Load], [Parse] and [Compile] turn a map into a [Level], or list the
// map's problems in an [Error]. [Hall] returns the stock level.
//
// Query a point with [Level.Locate], and a ray with [Level.Cast] or [Level.Blocked]. The positions of
// doors and lifts are kept apart from the level, in a [Movers].
//
// Lengths are in metres, and Y is up.
package level

import (
	"slices"

	"github.com/tinyfps/tinyfps/level/internal/compile"
	"github.com/tinyfps/tinyfps/level/internal/geom"
	"github.com/tinyfps/tinyfps/level/internal/mapfile"
)

// A Level is a checked and indexed map. It is immutable, so any number of rooms and goroutines can
// share it. It has its doors open and its lifts at rest; use [Level.With] for a view in which they
// move.
//
// Queries do not allocate, and cost about the same on a map of any size. The exception is where
// thousands of edges crowd together: there the cost approaches that of testing them all. A sector,
// piece, slab or edge that is passed to a method must belong to the level.
type Level struct {
	view     geom.View
	compiled *compile.Result
}

// Message returns the map message: the text frame that sends the level to a client. It is at most
// [MaxBytes] long. [Parse] turns it into the same level, in which the convex pieces of each sector are
// its Parts. The result is shared and must not be modified.
func (l *Level) Message() []byte { return l.compiled.Message }

// GzipMessage returns [Level.Message] in gzip format. The message is compressed once, when the level
// is compiled. The result is shared and must not be modified.
func (l *Level) GzipMessage() []byte { return l.compiled.Gzipped }

// Map returns a copy of the level's map. The corners of each polygon are in the order that gives a
// positive area.
func (l *Level) Map() Map { return mapfile.Clone(l.compiled.Source) }

// Spawns returns a copy of the level's spawns. There is at least one.
func (l *Level) Spawns() []Spawn { return slices.Clone(l.compiled.Source.Spawns) }

// Things returns a copy of the level's things.
func (l *Level) Things() []Thing { return slices.Clone(l.compiled.Source.Things) }

// Sector returns a sector as the map defines it, with defaults filled in. The result is shared and
// must not be modified.
func (l *Level) Sector(sector int) *Sector { return &l.view.Sectors[sector] }

// HasEffects reports whether the map has anything that stock movement does not support: a motion of
// its own, or a slope, slab, tag, door, lift, pad, teleporter, blocking edge, gravity multiplier or
// floor that kills.
func (l *Level) HasEffects() bool { return l.view.Effects }

// Motion returns the motion that players start with. It is the stock motion unless the map sets its
// own.
func (l *Level) Motion() Motion { return l.view.Motion }

// AppendMotion appends to dst the differences between m and the level's motion, in the format that
// snapshots use. It appends nothing if the two are equal.
func (l *Level) AppendMotion(dst []byte, m Motion) []byte {
	return geom.AppendMotion(dst, l.Motion(), m)
}

// ReadMotion returns the level's motion with the changes that [Level.AppendMotion] encoded. On error
// it returns the level's motion unchanged.
func (l *Level) ReadMotion(changes []byte) (Motion, error) {
	return geom.ReadMotion(l.Motion(), changes)
}
