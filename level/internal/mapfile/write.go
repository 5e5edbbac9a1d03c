package mapfile

import "github.com/tinyfps/tinyfps/level/internal/geom"

// MarshalJSON writes the map as a map file, without checking it.
func (m Map) MarshalJSON() ([]byte, error) {
	dst := []byte(`{"sectors":[`)
	for i := range m.Sectors {
		s := &m.Sectors[i]
		dst = appendOpen(dst, s, s.Pts)
		dst = appendPolygons(appendPolygons(dst, `,"parts":[`, s.Parts), `,"holes":[`, s.Holes)
		dst = append(appendSlabs(appendEffects(dst, s), s.Slabs, true), '}')
	}
	return m.appendRest(dst), nil
}

// Message writes each of the sectors' pieces as a sector, so that clients need not cut anything,
// and those that know only convex sectors can play.
func (d *Draft) Message(cut [][]geom.Piece) []byte {
	dst := []byte(`{"t":"map","sectors":[`)
	for i, pieces := range cut {
		s := &d.Sectors[i]
		for j, piece := range pieces {
			if dst = appendOpen(dst, s, piece.Pts); j == 0 {
				dst = appendSlabs(appendEffects(dst, s), s.Slabs, false)
			} else {
				dst = appendNumber(dst, `,"of":`, float64(i))
			}
			dst = append(appendCover(dst, piece.Slabs), '}')
		}
	}
	return d.appendRest(dst)
}

// appendRest closes the list of sectors, and the map after its other keys.
func (m *Map) appendRest(dst []byte) []byte {
	dst = append(dst, `],"spawns":[`...)
	for _, s := range m.Spawns {
		dst = appendPlace(dst, s)
	}
	dst = appendMotion(append(dst, ']'), m.Motion)
	if len(m.Things) > 0 {
		dst = append(dst, `,"things":[`...)
		for _, t := range m.Things {
			dst = append(appendString(appendComma(dst), `{"kind":`, t.Kind), `,"at":`...)
			dst = append(appendPlace(dst, t.Spawn), '}')
		}
		dst = append(dst, ']')
	}
	return append(m.appendArt(dst), '}')
}
