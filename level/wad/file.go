package wad

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
)

// maxBytes limits a WAD, which is held in memory.
const maxBytes = 256 << 20

// A File is a WAD. It never changes, so any goroutine may use it.
type File struct {
	lumps []lump
	named map[place]int // the last lump of each name
}

// A place is a name within a section, which is what lies between a pair of
// markers such as F_START and F_END.
type place struct{ section, name string }

// The sections that matter. A flat and a patch may have the same name.
const (
	general  = ""
	flats    = "F"
	pictures = "TX"
)

// Open reads the WAD at path.
func Open(path string) (*File, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	var data bytes.Buffer
	if info, err := f.Stat(); err == nil {
		data.Grow(int(min(info.Size(), maxBytes)) + bytes.MinRead)
	}
	if _, err := data.ReadFrom(io.LimitReader(f, maxBytes+1)); err != nil {
		return nil, err
	}
	file, err := Parse(data.Bytes())
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return file, nil
}

// otherFormats are what people mistake for a Doom WAD, by their first bytes.
var otherFormats = map[string]string{
	"PK\x03\x04": "a ZIP or PK3 archive: unpack it, and use the WAD inside",
	"7z\xbc\xaf": "a 7z or PK7 archive: unpack it, and use the WAD inside",
	"WAD2":       "a Quake texture file (WAD2), not a Doom WAD",
	"WAD3":       "a Half-Life texture file (WAD3), not a Doom WAD",
	"PACK":       "a Quake archive (PAK), not a Doom WAD",
	"IBSP":       "a Quake map (BSP), not a Doom WAD",
}

// Parse reads a WAD's directory. It keeps data, which must not change.
func Parse(data []byte) (*File, error) {
	const headerSize, entrySize = 12, 16
	magic := string(data[:min(len(data), 4)])
	switch other, known := otherFormats[magic]; {
	case known:
		return nil, errors.New("wad: this is " + other)
	case magic != "IWAD" && magic != "PWAD":
		return nil, errors.New(`wad: this is not a WAD: it does not start with "IWAD" or "PWAD"`)
	case len(data) > maxBytes:
		return nil, errors.New("wad: the file is over the limit of 256 MiB: save the map in a WAD of its own")
	case len(data) < headerSize:
		return nil, errors.New("wad: the file is cut short in its header: copy or save it again")
	}
	directory, ok := within(data, uint32At(data, 8), uint32At(data, 4)*entrySize)
	if !ok {
		return nil, errors.New("wad: the file is cut short or damaged, since its directory runs past its end: copy or save it again")
	}
	if len(directory)/entrySize > maxRecords {
		return nil, fmt.Errorf("wad: the file has more than %d lumps, which is the limit: save the map in a WAD of its own", maxRecords)
	}
	f, section := &File{named: map[place]int{}}, general
	for entry := range slices.Chunk(directory, entrySize) {
		l := lump{name: nameAt(entry, 8)}
		// An empty lump may have any offset.
		if size := uint32At(entry, 4); size > 0 {
			if l.data, ok = within(data, uint32At(entry, 0), size); !ok {
				return nil, fmt.Errorf("wad: the file is cut short or damaged, since the lump %q runs past its end: copy or save it again", l.name)
			}
		}
		switch l.name {
		case "F_START", "FF_START":
			section = flats
		case "TX_START":
			section = pictures
		case "F_END", "FF_END", "TX_END":
			section = general
		}
		f.named[place{section, l.name}] = len(f.lumps)
		f.lumps = append(f.lumps, l)
	}
	return f, nil
}

// Maps returns the names of the file's maps, such as MAP01 or E1M1, in order.
func (f *File) Maps() []string {
	var names []string
	for i, l := range f.lumps {
		if f.startsMap(i) {
			names = append(names, l.name)
		}
	}
	return names
}

func (f *File) startsMap(i int) bool {
	return i+1 < len(f.lumps) && (f.lumps[i+1].name == "THINGS" || f.lumps[i+1].name == "TEXTMAP")
}

// find returns a lump's bytes, or nil.
func (f *File) find(section, name string) []byte {
	if i, ok := f.named[place{section, name}]; ok {
		return f.lumps[i].data
	}
	return nil
}

// drawing reads a map. With no name it reads the first.
func (f *File) drawing(name string) (*drawing, error) {
	for i, l := range f.lumps {
		if !f.startsMap(i) || name != "" && !strings.EqualFold(name, l.name) {
			continue
		}
		d := &drawing{name: l.name}
		var err error
		if first := f.lumps[i+1]; first.name == "TEXTMAP" {
			err = d.readText(first.data)
		} else {
			err = d.readBinary(f.lumps[i+1:])
		}
		if err == nil {
			err = d.check()
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", d.name, err)
		}
		return d, nil
	}
	if names := f.Maps(); len(names) > 0 {
		return nil, fmt.Errorf("there is no map %q: use one of %s", name, some(names, 40))
	}
	return nil, errors.New("the file has no maps")
}

// some lists up to limit names.
func some(names []string, limit int) string {
	if len(names) > limit {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:limit], ", "), len(names)-limit)
	}
	return strings.Join(names, ", ")
}
