package mapfile

import (
	"math"
	"slices"
	"strconv"

	"github.com/tinyfps/tinyfps/level/internal/geom"
)

// This file reads and writes a sector.

// sectorKeys starts with the three that are required.
var sectorKeys = append([]string{"pts", "floor", "ceil", "ft", "wt", "ct", "light", "parts", "holes", "floorslope", "ceilslope", "slabs"}, effectKeys...)

// pieceKeys are those of a message's sectors, of which some are further pieces
// of the one before.
var pieceKeys = append(slices.Clone(sectorKeys), "of", "has")

func (r *reader) readSector() {
	r.peek()
	i, line, keys, isPiece := len(r.Sectors), r.line, sectorKeys, false
	if r.message {
		keys = pieceKeys
	}
	r.sectorLines = append(r.sectorLines, line)
	s := &geom.Sector{Floor: math.NaN(), Ceil: math.NaN(), FloorTexture: geom.Tile, WallTexture: geom.Brick, CeilTexture: geom.Stone}
	owner, uses := "sector "+strconv.Itoa(i), len(r.later)
	var cover []float64
	seen, ok := r.fields(owner, In(i), keys, func(key string) {
		switch key {
		case "of":
			isPiece = number(r.value()) == float64(i-1) && i > 0
		case "has":
			cover = make([]float64, MaxSlabs)
			cover = cover[:min(r.numbers(cover), MaxSlabs)]
		default:
			r.readSectorKey(s, i, key)
		}
	})
	if !ok {
		r.expected(`the "{" that starts ` + owner)
	}
	for _, key := range sectorKeys[:3] {
		if !slices.Contains(seen, key) {
			r.complain(Problem{Line: line, Sectors: []int{i}}, "%s has no %q: add it", owner, key)
		}
	}
	switch {
	case isPiece:
		r.Sectors[i-1].Parts = append(r.Sectors[i-1].Parts, s.Pts)
		coverPiece(r.Sectors[i-1].Slabs, cover, s.Pts)
		r.sectorLines, r.later = r.sectorLines[:i], r.later[:uses]
	case i == MaxSectors:
		r.fail(TooMany, MaxSectors, "sectors")
	default:
		coverPiece(s.Slabs, cover, s.Pts)
		r.Sectors = append(r.Sectors, *s)
	}
	if r.message {
		r.addPiece(s.Pts, cover)
	}
}

// addPiece notes a piece of the last sector, and the slabs that the message lists for it.
func (r *reader) addPiece(pts geom.Polygon, cover []float64) {
	piece := geom.Piece{Pts: pts}
	if cover != nil {
		piece.Slabs = make([]int32, len(cover))
	}
	for i, slab := range cover {
		piece.Slabs[i] = int32(slab)
	}
	if len(r.Pieces) < len(r.Sectors) {
		r.Pieces = append(r.Pieces, nil)
	}
	r.Pieces[len(r.Pieces)-1] = append(r.Pieces[len(r.Pieces)-1], piece)
}

func (r *reader) readSectorKey(s *geom.Sector, i int, key string) {
	switch key {
	case "pts":
		s.Pts = r.readCorners()
	case "parts":
		s.Parts = r.readPolygons()
	case "holes":
		s.Holes = r.readPolygons()
	case "floor":
		r.readHeight(&s.Floor, &s.FloorSlope)
	case "floorslope":
		r.readSlope(&s.FloorSlope)
	case "ceilslope":
		r.readSlope(&s.CeilSlope)
	case "slabs":
		r.readSlabs(s, i)
	case "ceil":
		r.readHeight(&s.Ceil, &s.CeilSlope)
	case "light":
		s.Light = new(r.number(1))
	case "ft", "wt", "ct":
		r.readTexture(i, nil, 0)
	default:
		r.readEffect(s, i, key)
	}
}

// appendOpen starts a sector's object with the keys that each of its pieces has.
func appendOpen(dst []byte, s *geom.Sector, pts geom.Polygon) []byte {
	dst = appendPolygon(append(appendComma(dst), `{"pts":`...), pts)
	dst = appendNumber(dst, `,"floor":`, s.Floor)
	dst = appendNumber(dst, `,"ceil":`, s.Ceil)
	dst = appendNumber(dst, `,"ft":`, float64(s.FloorTexture))
	dst = appendNumber(dst, `,"wt":`, float64(s.WallTexture))
	dst = appendNumber(dst, `,"ct":`, float64(s.CeilTexture))
	if s.Light != nil && *s.Light != 1 {
		dst = appendNumber(dst, `,"light":`, *s.Light)
	}
	return appendSlope(appendSlope(dst, `,"floorslope":`, s.FloorSlope), `,"ceilslope":`, s.CeilSlope)
}
