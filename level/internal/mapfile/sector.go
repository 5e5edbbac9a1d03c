package mapfile

import (
	"math"
	"slices"
	"strconv"

	"github.com/tinyfps/tinyfps/level/internal/geom"
)

// This file reads and writes a sector.

// sectorKeys starts with the three that are required.
var sectorKeys = append([]string{"pts", "floor", "ceil", "ft", "wt", "ct", "light", "parts", "holes"}, effectKeys...)

// pieceKeys are those of a message's sectors, of which some are further pieces
// of the one before.
var pieceKeys = append(slices.Clone(sectorKeys), "of")

func (r *reader) readSector() {
	r.peek()
	i, line, keys, isPiece := len(r.Sectors), r.line, sectorKeys, false
	if r.message {
		keys = pieceKeys
	}
	r.sectorLines = append(r.sectorLines, line)
	s := &geom.Sector{Floor: math.NaN(), Ceil: math.NaN(), FloorTexture: geom.Tile, WallTexture: geom.Brick, CeilTexture: geom.Stone}
	owner, uses := "sector "+strconv.Itoa(i), len(r.later)
	seen, ok := r.fields(owner, In(i), keys, func(key string) {
		if key == "of" {
			isPiece = number(r.value()) == float64(i-1) && i > 0
		} else {
			r.readSectorKey(s, i, owner, key)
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
		r.sectorLines, r.later = r.sectorLines[:i], r.later[:uses]
	case i == MaxSectors:
		r.fail(TooMany, MaxSectors, "sectors")
	default:
		r.Sectors = append(r.Sectors, *s)
	}
}

func (r *reader) readSectorKey(s *geom.Sector, i int, owner, key string) {
	switch key {
	case "pts":
		s.Pts = r.readCorners(i, key)
	case "parts":
		s.Parts = r.readPolygons(i, key)
	case "holes":
		s.Holes = r.readPolygons(i, key)
	case "floor":
		s.Floor = r.number(i, key, r.value())
	case "ceil":
		s.Ceil = r.number(i, key, r.value())
	case "light":
		if text := r.value(); text != "null" { // the same as leaving an optional key out
			s.Light = new(r.number(i, key, text))
		}
	case "ft", "wt", "ct":
		r.readTexture(i, key, nil)
	default:
		r.readEffect(s, i, owner, key)
	}
}

func (r *reader) readPolygons(sector int, key string) (polygons []geom.Polygon) {
	sound := true
	isList := r.list(func() {
		if !sound {
			r.value()
		} else if pts := r.readCorners(sector, key); pts != nil {
			polygons = append(polygons, pts)
		} else {
			sound = false
		}
	})
	if !isList && r.value() != "null" || !sound {
		r.complain(In(sector), "sector %d's %q is not a list of polygons: write [[[x, z], …], …]", sector, key)
	}
	return polygons
}

// readCorners returns nil after complaining.
func (r *reader) readCorners(sector int, key string) geom.Polygon {
	pts, sound := [][2]float64{}, true
	isList := r.list(func() {
		var p [2]float64
		if !r.pair(&p) && sound {
			r.complain(In(sector), "sector %d's corner %d is not two numbers: write [x, z], with a point for decimals", sector, len(pts))
			sound = false
		}
		if sound {
			pts = append(pts, p)
		}
	})
	if !isList {
		r.complain(In(sector), `sector %d's %q is %s: write a list of corners, [[x, z], …]`, sector, key, Quote(r.value()))
	}
	if !isList || !sound {
		return nil
	}
	return pts
}

// appendOpen starts a sector's object with the keys that every client knows.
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
	return dst
}
