// Package archive finds the maps and the other lumps in a WAD, in a ZIP archive such as
// a PK3, or in a bare TEXTMAP.
package archive

import (
	"fmt"
	"iter"
)

// The limits on an archive, which is held in memory.
const (
	MaxBytes    = 256 << 20
	maxUnpacked = 512 << 20
)

// An Archive never changes once it is read, so any goroutine may use it.
type Archive struct {
	Maps  []Map
	named map[place]func() []byte // the last lump of each name
	// definitions are the TEXTURES lumps, which add to each other.
	definitions []func() []byte
	taken       map[string]bool // the names of Maps
	// These are what is counted against the limits.
	lumps    int
	unpacked uint64
}

// A Map is the lumps that follow a map's name.
type Map struct {
	Name  string
	Lumps []Lump
	// Own is the WAD that holds the map, if that is one of several in a ZIP archive.
	Own *Archive
	// Err is why that WAD could not be read.
	Err error
}

// A Section is what lies between a pair of markers such as F_START and F_END, or in a
// folder such as flats/. Lumps in different sections may have the same name.
type Section int

// The sections that matter.
const (
	General Section = iota
	Flats
	Textures
	Paths // a ZIP archive's files by their whole names, such as TEXTURES/WALL.PNG
)

type place struct {
	section Section
	name    string
}

func newArchive() *Archive {
	return &Archive{named: map[place]func() []byte{}, taken: map[string]bool{}}
}

// Find returns a lump's bytes, or nil. Those of a file that cannot be unpacked are empty.
func (a *Archive) Find(section Section, name string) []byte {
	if read, ok := a.named[place{section, name}]; ok {
		return read()
	}
	return nil
}

// Definitions yields the text of each TEXTURES lump.
func (a *Archive) Definitions() iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		for _, read := range a.definitions {
			if !yield(Text(read())) {
				return
			}
		}
	}
}

const definitionsLump = "TEXTURES"

// count refuses more lumps than the limit.
func (a *Archive) count(lumps int) error {
	if a.lumps += lumps; a.lumps > MaxRecords {
		return fmt.Errorf("the file has more than %d lumps, which is the limit: save the map in a WAD of its own", MaxRecords)
	}
	return nil
}
