// Package compile checks a map, cuts its sectors into convex pieces and stitches them
// together, and has package geom build the geometry of them.
package compile

import (
	"bytes"
	"compress/gzip"
	"slices"

	"github.com/tinyfps/tinyfps/level/internal/geom"
	"github.com/tinyfps/tinyfps/level/internal/mapfile"
)

// A Result is a compiled map.
type Result struct {
	Geometry *geom.Geometry
	// Source is the map with its defaults filled in. Its sectors are the geometry's.
	Source mapfile.Map
	// Message is what gives the map to a client, and Gzipped is that as a gzip file.
	Message, Gzipped []byte
}

const tooLongToSend = "the map as sent to clients would be over the limit of 8 MiB: use fewer corners or fewer decimal places"

// File compiles a map file or a message. The error is a [*mapfile.Error].
func File(data []byte) (*Result, error) {
	read, whole := mapfile.Read(data)
	if !whole {
		return nil, read.Err()
	}
	return (&draft{Draft: read}).compile()
}

// Copy compiles a copy of a map. The error is a [*mapfile.Error].
func Copy(m mapfile.Map) (*Result, error) {
	d := draft{Draft: new(mapfile.Draft)}
	corners := 0
	for _, s := range m.Sectors {
		corners += len(s.Pts) + geom.CountCorners(s.Parts) + geom.CountCorners(s.Holes)
		for _, b := range s.Slabs {
			corners += 1 + len(b.Pts) + geom.CountCorners(b.Parts)
		}
	}
	switch {
	case len(m.Sectors) > mapfile.MaxSectors:
		d.Report(mapfile.Problem{}, mapfile.TooMany, mapfile.MaxSectors, "sectors")
	case len(m.Spawns) > mapfile.MaxSpawns:
		d.Report(mapfile.Problem{}, mapfile.TooMany, mapfile.MaxSpawns, "spawns")
	case len(m.Things) > mapfile.MaxThings:
		d.Report(mapfile.Problem{}, mapfile.TooMany, mapfile.MaxThings, "things")
	case corners > mapfile.MaxBytes/len("[0,0],"):
		d.Report(mapfile.Problem{}, tooLongToSend)
	default:
		d.Map = mapfile.Clone(m)
		return d.compile()
	}
	return nil, d.Err()
}

func (d *draft) compile() (*Result, error) {
	if len(d.Sectors) == 0 {
		d.Report(mapfile.Problem{}, `the map has no sectors: list at least one under "sectors"`)
	}
	if len(d.Spawns) == 0 {
		d.Report(mapfile.Problem{}, `the map has no spawns: list at least one [x, z, yaw] under "spawns"`)
	}
	// A misshapen sector gets no pieces, so the checks between sectors still run
	// on the others.
	d.pieces = make([][]geom.Piece, len(d.Sectors))
	d.checkImages()
	for i := range d.Sectors {
		d.pieces[i] = d.cutAlongSlabs(i, d.split(i))
		d.checkSlopes(i)
		d.checkSurfaces(i)
		d.checkEffects(i)
		d.checkSlabs(i)
	}
	d.checkMotion()
	if d.leastBytes > mapfile.MaxBytes {
		d.Report(mapfile.Problem{}, tooLongToSend)
		return nil, d.Err()
	}
	b, message := d.assemble()
	if b == nil {
		return nil, d.Err()
	}
	d.addEffects(b)
	if d.Full() {
		return nil, d.Err()
	}
	g := b.Index()
	d.checkPlaces(g)
	if !slices.ContainsFunc(d.pieces, func(p []geom.Piece) bool { return p == nil }) {
		d.checkArrivals(g)
	}
	if err := d.Err(); err != nil {
		return nil, err
	}
	return &Result{g, d.Map, message, compress(message)}, nil
}

// addEffects gives the geometry its marks and its movers.
func (d *draft) addEffects(b *geom.Builder) {
	i := b.MarkEdges(func(i int, m geom.Mark) {
		d.Report(mapfile.In(i, m.From, m.To), `sector %d has no edge from %s to %s: set "from" and "to" to two corners on one straight side`,
			i, place(m.From), place(m.To))
	})
	if i >= 0 {
		d.Report(mapfile.In(i), `sector %d has too many corners and "edges" entries: split it into several sectors`, i)
	}
	if i = b.FindMovers(); i >= 0 {
		d.Report(mapfile.In(i), mapfile.TooMany, geom.MaxMovers, "doors, lifts and tagged sectors")
	}
}

// assemble returns the edges, stitched together, and the message. It returns nil
// if the message is too long.
func (d *draft) assemble() (b *geom.Builder, message []byte) {
	alone, overlaps := len(d.Problems), len(d.overlaps) // those of single sectors
	for _, stitched := range []bool{false, true} {
		// Clipped, so that two callers who append to it do not share the spare room.
		if message = slices.Clip(d.Message(d.pieces)); len(message) > mapfile.MaxBytes {
			d.Report(mapfile.Problem{}, tooLongToSend)
			return nil, nil
		}
		b = geom.Link(d.Sectors, d.pieces, d.Motion, d.reportOverlap)
		d.stitches = map[*geom.Edge][][2]float64{}
		d.checkNeighbours(b.Geometry)
		if stitched || len(d.stitches) == 0 {
			break
		}
		d.Problems, d.overlaps = d.Problems[:alone], d.overlaps[:overlaps] // The rest are found again.
		d.stitch(b.Geometry)
	}
	d.reportLooseStitches(b.Geometry)
	return b, message
}

// compress returns a gzip file of the message.
func compress(message []byte) []byte {
	var file bytes.Buffer
	z := gzip.NewWriter(&file)
	_, _ = z.Write(message) // A buffer cannot fail.
	_ = z.Close()
	// A copy drops the buffer's spare room, which two callers who append would share.
	return slices.Clip(bytes.Clone(file.Bytes()))
}
