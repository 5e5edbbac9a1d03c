package level

import (
	"encoding/json"
	"strconv"
	"strings"
)

// MarshalJSON writes the map as a map file, without checking it.
func (m Map) MarshalJSON() ([]byte, error) {
	dst := []byte(`{"sectors":[`)
	for i := range m.Sectors {
		s := &m.Sectors[i]
		dst = s.appendOpen(dst, s.Pts)
		dst = appendPolygons(appendPolygons(dst, `,"parts":[`, s.Parts), `,"holes":[`, s.Holes)
		dst = append(s.appendEffects(dst), '}')
	}
	return m.appendRest(dst), nil
}

// message writes each piece as a sector, so that clients need not cut anything,
// and those that know only convex sectors can play.
func (d *draft) message() []byte {
	dst := []byte(`{"t":"map","sectors":[`)
	for i, pieces := range d.pieces {
		s := &d.Sectors[i]
		for j, piece := range pieces {
			if dst = s.appendOpen(dst, piece); j == 0 {
				dst = s.appendEffects(dst)
			} else {
				dst = appendNumber(dst, `,"of":`, float64(i))
			}
			dst = append(dst, '}')
		}
	}
	return d.appendRest(dst)
}

// appendOpen starts a sector's object with the keys that every client knows.
func (s *Sector) appendOpen(dst []byte, pts polygon) []byte {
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

// appendRest closes the list of sectors, and the map after its other keys.
func (m *Map) appendRest(dst []byte) []byte {
	dst = append(dst, `],"spawns":[`...)
	for _, s := range m.Spawns {
		dst = appendList(dst, s.X, s.Z, s.Yaw)
	}
	dst = appendMotion(append(dst, ']'), m.Motion)
	if len(m.Things) > 0 {
		dst = append(dst, `,"things":[`...)
		for _, t := range m.Things {
			dst = append(appendString(appendComma(dst), `{"kind":`, t.Kind), `,"at":`...)
			dst = append(appendList(dst, t.X, t.Z, t.Yaw), '}')
		}
		dst = append(dst, ']')
	}
	return append(m.appendArt(dst), '}')
}

func appendPolygons(dst []byte, prefix string, polygons []polygon) []byte {
	if len(polygons) == 0 {
		return dst
	}
	dst = append(dst, prefix...)
	for _, pts := range polygons {
		dst = appendPolygon(dst, pts)
	}
	return append(dst, ']')
}

func appendPolygon(dst []byte, pts polygon) []byte {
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
