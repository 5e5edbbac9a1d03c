// Package level loads, checks and queries maps.
//
// A [Map] is a floor plan of sectors, each with a floor and a ceiling;
// docs/reference/map-format.md gives the file format. [Load], [Parse] and [Compile] turn one
// into a [Level], or list what is wrong with it in an [Error]. [Hall] is the
// stock level. Ask a level about a point with [Level.Locate], and about a ray with
// [Level.Cast] or [Level.Blocked]. Where its doors and lifts stand is a value apart
// from it, a [Movers].
package level

import (
	"slices"

	"github.com/tinyfps/tinyfps/level/internal/compile"
	"github.com/tinyfps/tinyfps/level/internal/geom"
	"github.com/tinyfps/tinyfps/level/internal/mapfile"
)

// A Level is a checked and indexed map. Nothing changes it, so any number of rooms
// and goroutines may share one, and it shows its doors open and its lifts at rest.
// One from [Level.With] shows them as a [Movers] has them. Its queries do not allocate.
// A sector, a piece or an edge that is passed to a method must be one of the level's.
type Level struct {
	view     geom.View
	compiled *compile.Result
}

// Message returns the text frame that gives the level to a client. It is at
// most [MaxBytes] long, and [Parse] makes the same level of it, whose map has
// the pieces as its sectors' Parts. The bytes are shared: never modify them.
func (l *Level) Message() []byte { return l.compiled.Message }

// GzipMessage returns [Level.Message] as a gzip file, which was made with the level,
// so that no room waits for it. The bytes are shared: never modify them.
func (l *Level) GzipMessage() []byte { return l.compiled.Gzipped }

// Map returns a copy of the level's map, with every sector's corners in the
// order that gives a positive area.
func (l *Level) Map() Map { return mapfile.Clone(l.compiled.Source) }

// Spawns returns a copy of the level's spawns. There is at least one.
func (l *Level) Spawns() []Spawn { return slices.Clone(l.compiled.Source.Spawns) }

// Things returns a copy of the level's things.
func (l *Level) Things() []Thing { return slices.Clone(l.compiled.Source.Things) }

// Sector returns a sector as the map has it, with its defaults filled in. It is
// shared: never modify it.
func (l *Level) Sector(sector int) *Sector { return &l.view.Sectors[sector] }

// HasEffects reports whether the map has anything that the stock game lacks: a
// motion, or a sector with a slope, slab, tag, door, lift, pad, teleporter, blocking
// edge, gravity or floor that kills.
func (l *Level) HasEffects() bool { return l.view.Effects }

// Motion returns the motion that players start with: the map's, or else the
// stock game's.
func (l *Level) Motion() Motion { return l.view.Motion }

// AppendMotion appends how a motion differs from the level's own, as snapshots
// carry it. That is nothing if they are the same.
func (l *Level) AppendMotion(dst []byte, m Motion) []byte {
	return geom.AppendMotion(dst, l.Motion(), m)
}

// ReadMotion returns the level's motion with changes from [Level.AppendMotion].
// After an error it is unchanged.
func (l *Level) ReadMotion(changes []byte) (Motion, error) {
	return geom.ReadMotion(l.Motion(), changes)
}
