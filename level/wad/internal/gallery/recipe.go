package gallery

import (
	"slices"

	"github.com/tinyfps/tinyfps/level/wad/internal/archive"
)

// A recipe composes a wall texture from patches, as a TEXTURE1 lump has it.
type recipe struct {
	width, height int
	patches       []byte // records: left, top, and the number of a name
	names         []byte // the PNAMES lump
}

const patchRecord = 10

// readRecipes reads a count, that many offsets, and the recipe at each. A
// damaged recipe is skipped, so its texture is reported as missing.
func readRecipes(recipes map[string]recipe, data, names []byte) {
	const headerSize = 22
	if len(data) < 4 {
		return
	}
	offsets, _ := archive.Within(data, 4, 4*min(archive.Uint32At(data, 0), archive.MaxRecords))
	for i := len(offsets) - 4; i >= 0; i -= 4 { // the first of a name wins
		start := archive.Uint32At(offsets, i)
		header, ok := archive.Within(data, start, headerSize)
		if !ok {
			continue
		}
		if patches, ok := archive.Within(data, start+headerSize, int64(patchRecord*archive.Uint16At(header, 20))); ok {
			recipes[archive.NameAt(header, 0)] = recipe{archive.Uint16At(header, 12), archive.Uint16At(header, 14), patches, names}
		}
	}
}

// parts returns the recipe's patches, unless one has no name.
func (r recipe) parts() (parts []part, ok bool) {
	for record := range slices.Chunk(r.patches, patchRecord) {
		name, ok := archive.Within(r.names, int64(4+8*archive.Uint16At(record, 4)), 8)
		if !ok {
			return nil, false
		}
		parts = append(parts, part{name: archive.NameAt(name, 0), left: archive.Int16At(record, 0), top: archive.Int16At(record, 2)})
	}
	return parts, true
}
