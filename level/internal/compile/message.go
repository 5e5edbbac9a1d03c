package compile

import (
	"errors"

	"github.com/tinyfps/tinyfps/level/internal/geom"
	"github.com/tinyfps/tinyfps/level/internal/mapfile"
)

// Message builds the geometry of a message, whose sectors are cut and stitched already. It must
// call nothing else of this package, which the linker then leaves out of a game's rules.
func Message(data []byte) (*Result, error) {
	d, _ := mapfile.ReadMessage(data)
	if err := d.Err(); err != nil {
		return nil, err
	}
	if len(d.Pieces) == 0 {
		return nil, errors.New(`level: not a map message: it must start with {"t":"map" and have sectors`)
	}
	b := geom.Link(d.Sectors, d.Pieces, d.Motion, func(int, int, [2]float64) {})
	b.MarkEdges(func(int, geom.Mark) {})
	b.FindMovers()
	return &Result{Geometry: b.Index(), Source: d.Map, Message: data}, nil
}
