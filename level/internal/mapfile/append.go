package mapfile

import (
	"encoding/json"
	"strconv"
	"strings"

	"github.com/tinyfps/tinyfps/level/internal/geom"
)

// This file writes JSON values.

func appendPolygons(dst []byte, prefix string, polygons []geom.Polygon) []byte {
	if len(polygons) == 0 {
		return dst
	}
	dst = append(dst, prefix...)
	for _, pts := range polygons {
		dst = appendPolygon(dst, pts)
	}
	return append(dst, ']')
}

func appendPolygon(dst []byte, pts geom.Polygon) []byte {
	dst = append(appendComma(dst), '[')
	for _, p := range pts {
		dst = appendList(dst, p[:]...)
	}
	return append(dst, ']')
}

func appendComma(dst []byte) []byte {
	if last := dst[len(dst)-1]; last == '[' || last == '{' || last == ':' {
		return dst
	}
	return append(dst, ',')
}

func appendList(dst []byte, values ...float64) []byte {
	dst = append(appendComma(dst), '[')
	for _, v := range values {
		dst = appendNumber(appendComma(dst), "", v)
	}
	return append(dst, ']')
}

// appendPlace leaves out a height of 0.
func appendPlace(dst []byte, at geom.Spawn) []byte {
	if at.Y == 0 {
		return appendList(dst, at.X, at.Z, at.Yaw)
	}
	return appendList(dst, at.X, at.Z, at.Yaw, at.Y)
}

func appendNumber(dst []byte, prefix string, v float64) []byte {
	if v == 0 {
		v = 0 // -0 is the same place, and must give the same bytes
	}
	return strconv.AppendFloat(append(dst, prefix...), v, 'g', -1, 64)
}

func appendString(dst []byte, prefix, text string) []byte {
	quoted, _ := json.Marshal(strings.ToValidUTF8(text, "\uFFFD")) // a string cannot fail
	return append(append(dst, prefix...), quoted...)
}
