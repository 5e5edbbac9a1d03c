package mapfile

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/tinyfps/tinyfps/level/internal/geom"
)

// This file reads and writes slabs.

var (
	slabKeys = []string{
		"top", "bottom", "pts", "parts", "kind", "ft", "wt", "ct", "alpha", "light",
		"tag", "lift", "pad", "damage", "kills", "topslope", "bottomslope",
	}
	slabKinds = []string{geom.Solid: "solid", geom.Grating: "grating", geom.Water: "water"}
)

// usualThickness is that of a slab whose file gives no bottom.
const usualThickness = 0.25

// invisible is the Alpha of a slab whose file gives 0. In a Slab, zero would mean opaque.
const invisible = 0.001

func (r *reader) readSlabs(s *geom.Sector, i int) {
	if !r.list(func() { r.readSlab(s, i) }) {
		r.invalid(`is %s: write a list, such as [{"top": 3}]`, Quote(r.value()))
	}
}

func (r *reader) readSlab(s *geom.Sector, i int) {
	if len(s.Slabs) == MaxSlabs {
		r.fail(TooMany, MaxSlabs, "slabs in sector "+strconv.Itoa(i))
		return
	}
	owner := "sector " + strconv.Itoa(i) + "'s slab " + strconv.Itoa(len(s.Slabs))
	s.Slabs = append(s.Slabs, geom.Slab{Top: math.NaN(), TopTexture: geom.Tile, SideTexture: geom.Brick, BottomTexture: geom.Stone})
	b := &s.Slabs[len(s.Slabs)-1]
	seen, isObject := r.fields(owner, In(i), slabKeys, func(key string) {
		if key == "ft" || key == "wt" || key == "ct" {
			r.readTexture(i, nil, len(s.Slabs))
		} else {
			r.readSlabKey(b, key)
		}
	})
	if !isObject {
		r.value()
	}
	if !slices.Contains(seen, "top") {
		r.complain(In(i), `%s has no "top": give its height, such as {"top": 3}`, owner)
	}
	if !slices.Contains(seen, "bottom") {
		if b.Bottom = b.Top - usualThickness; !slices.Contains(seen, "bottomslope") {
			b.BottomSlope = b.TopSlope
		}
	}
}

func (r *reader) readSlabKey(b *geom.Slab, key string) {
	switch key {
	case "top":
		r.readHeight(&b.Top, &b.TopSlope)
	case "bottom":
		r.readHeight(&b.Bottom, &b.BottomSlope)
	case "topslope":
		r.readSlope(&b.TopSlope)
	case "bottomslope":
		r.readSlope(&b.BottomSlope)
	case "pts":
		b.Pts = r.readCorners()
	case "parts":
		b.Parts = r.readPolygons()
	case "kind":
		text := r.text()
		if kind := slices.Index(slabKinds, strings.ToLower(strings.TrimSpace(text))); kind >= 0 {
			b.Kind = geom.SlabKind(kind)
		} else if text != "" && !r.message {
			r.invalid("is %s: use solid, grating or water", Quote(text))
		}
	case "alpha":
		b.Alpha = cmp.Or(r.number(1), invisible)
	case "light":
		b.Light = new(r.number(1))
	case "tag":
		b.Tag = r.text()
	case "lift":
		b.Lift = r.readLift()
	case "pad":
		b.Pad = r.readPad()
	case "damage":
		b.Damage = r.number(0)
	case "kills":
		b.Kills = r.truth()
	}
}

// coverPiece adds a piece of a message to the outlines of the slabs that it lists.
func coverPiece(slabs []geom.Slab, indexes []float64, piece geom.Polygon) {
	for _, k := range indexes {
		if k >= 0 && k < float64(len(slabs)) {
			slabs[int(k)].Parts = append(slabs[int(k)].Parts, piece)
		}
	}
}

// appendCover adds to a piece's object the slabs that cover it, unless all do everywhere.
func appendCover(dst []byte, slabs []int32) []byte {
	if slabs == nil {
		return dst
	}
	dst = append(dst, `,"has":[`...)
	for _, k := range slabs {
		dst = appendNumber(appendComma(dst), "", float64(k))
	}
	return append(dst, ']')
}

// appendSlabs adds to a sector's object its slabs, if it has any.
func appendSlabs(dst []byte, slabs []geom.Slab, outlines bool) []byte {
	if len(slabs) == 0 {
		return dst
	}
	dst = append(dst, `,"slabs":[`...)
	for i := range slabs {
		b := &slabs[i]
		dst = appendNumber(appendNumber(appendComma(dst), `{"top":`, b.Top), `,"bottom":`, b.Bottom)
		dst = appendSlope(appendSlope(dst, `,"topslope":`, b.TopSlope), `,"bottomslope":`, b.BottomSlope)
		if outlines {
			if len(b.Pts) > 0 {
				dst = appendPolygon(append(dst, `,"pts":`...), b.Pts)
			}
			dst = appendPolygons(dst, `,"parts":[`, b.Parts)
		}
		if b.Kind > geom.Solid && b.Kind <= geom.Water {
			dst = appendString(dst, `,"kind":`, slabKinds[b.Kind])
		}
		dst = appendNumber(dst, `,"ft":`, float64(b.TopTexture))
		dst = appendNumber(dst, `,"wt":`, float64(b.SideTexture))
		dst = appendNumber(dst, `,"ct":`, float64(b.BottomTexture))
		if b.Alpha != 0 {
			dst = appendNumber(dst, `,"alpha":`, b.Alpha)
		}
		if b.Light != nil {
			dst = appendNumber(dst, `,"light":`, *b.Light)
		}
		if b.Tag != "" {
			dst = appendString(dst, `,"tag":`, b.Tag)
		}
		dst = append(appendPad(appendHazard(appendLift(dst, b.Lift), b.Hazard), b.Pad), '}')
	}
	return append(dst, ']')
}
