package archive

import (
	"errors"
	"regexp"
)

// otherFormats are what people mistake for a Doom WAD, by their first bytes.
var otherFormats = map[string]string{
	"7z\xbc\xaf": "a 7z or PK7 archive: unpack it, and pack it again as a ZIP",
	"Rar!":       "a RAR archive: unpack it, and pack it again as a ZIP",
	"WAD2":       "a Quake texture file (WAD2), not a Doom WAD",
	"WAD3":       "a Half-Life texture file (WAD3), not a Doom WAD",
	"PACK":       "a Quake archive (PAK), not a Doom WAD",
	"IBSP":       "a Quake map (BSP), not a Doom WAD",
}

// Parse reads a WAD, a ZIP archive or a bare TEXTMAP. It keeps data, which must not change.
func Parse(data []byte) (*Archive, error) {
	a := newArchive()
	switch other, known := otherFormats[string(data[:min(len(data), 4)])]; {
	case known:
		return nil, errors.New("this is " + other)
	case len(data) > MaxBytes:
		return nil, errors.New("the file is over the limit of 256 MiB: save the map in a WAD of its own")
	case isZIP(data):
		return a, a.readZIP(data, true)
	case isText(data):
		a.Maps = []Map{{Name: textLump, Lumps: []Lump{{textLump, data}}}}
		return a, nil
	}
	return a, a.readWAD(data)
}

// Head is how much of a file [Knows] looks at.
const Head = 16 << 10

// Knows reports whether a file that starts with these bytes is one for [Parse].
func Knows(head []byte) bool { return isWAD(head) || isZIP(head) || isText(head) }

// textStart matches comments, and then the start of an assignment or a block.
var textStart = regexp.MustCompile(`^(?:\s|//.*\n|/\*(?:[^*]|\*+[^*/])*\*+/)*\w+(?:\s|//.*\n|/\*(?:[^*]|\*+[^*/])*\*+/)*[={]`)

func isText(data []byte) bool {
	return !isWAD(data) && textStart.Match(Text(data[:min(len(data), Head)]))
}
