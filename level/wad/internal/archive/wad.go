package archive

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
)

func isWAD(data []byte) bool {
	return bytes.HasPrefix(data, []byte("IWAD")) || bytes.HasPrefix(data, []byte("PWAD"))
}

// readWAD reads a WAD's directory.
func (a *Archive) readWAD(data []byte) error {
	const headerSize, entrySize = 12, 16
	switch {
	case !isWAD(data):
		return errors.New(`this is not a WAD: it does not start with "IWAD" or "PWAD"`)
	case len(data) < headerSize:
		return errors.New("the file is truncated in its header: copy or save it again")
	}
	directory, ok := Within(data, Uint32At(data, 8), Uint32At(data, 4)*entrySize)
	if !ok {
		return errors.New("the file is truncated or damaged: its directory runs past the end of the file; copy or save it again")
	}
	if err := a.count(len(directory) / entrySize); err != nil {
		return err
	}
	lumps, section := make([]Lump, 0, len(directory)/entrySize), General
	for entry := range slices.Chunk(directory, entrySize) {
		l := Lump{Name: NameAt(entry, 8)}
		// An empty lump may have any offset.
		if size := Uint32At(entry, 4); size > 0 {
			if l.Data, ok = Within(data, Uint32At(entry, 0), size); !ok {
				return fmt.Errorf("the file is truncated or damaged: the lump %q runs past the end of the file; copy or save it again", l.Name)
			}
		}
		switch l.Name {
		case "F_START", "FF_START":
			section = Flats
		case "TX_START":
			section = Textures
		case "F_END", "FF_END", "TX_END":
			section = General
		}
		a.named[place{section, l.Name}] = func() []byte { return l.Data }
		lumps = append(lumps, l)
	}
	if read, ok := a.named[place{General, definitionsLump}]; ok {
		a.definitions = append(a.definitions, read)
	}
	for i := 1; i < len(lumps); i++ {
		if lumps[i].Name == "THINGS" || lumps[i].Name == textLump {
			a.Maps = append(a.Maps, Map{Name: Printable(lumps[i-1].Name), Lumps: lumps[i:]})
		}
	}
	return nil
}

// textLump is the name of the lump that holds a map in UDMF.
const textLump = "TEXTMAP"
