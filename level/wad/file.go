package wad

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/tinyfps/tinyfps/level/wad/internal/archive"
)

// A File is a WAD, a ZIP archive such as a PK3, or a bare TEXTMAP. It is immutable and safe for
// concurrent use.
type File struct{ archive *archive.Archive }

// Open reads the file at path.
func Open(path string) (*File, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	var data bytes.Buffer
	if info, err := f.Stat(); err == nil {
		data.Grow(int(min(info.Size(), archive.MaxBytes)) + bytes.MinRead)
	}
	if _, err := data.ReadFrom(io.LimitReader(f, archive.MaxBytes+1)); err != nil {
		return nil, err
	}
	file, err := Parse(data.Bytes())
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return file, nil
}

// Parse is like [Open] for a file that is already in memory, such as an embedded file. The File
// retains data, which must not be modified.
func Parse(data []byte) (*File, error) {
	a, err := archive.Parse(data)
	if err != nil {
		return nil, fmt.Errorf("wad: %w", err)
	}
	return &File{a}, nil
}

// Maps returns the names of the file's maps, such as MAP01 or E1M1, in order.
func (f *File) Maps() []string {
	var names []string
	for _, m := range f.archive.Maps {
		names = append(names, m.Name)
	}
	return names
}

// find returns a map. With no name it returns the first that could be unpacked.
func (f *File) find(name string) (archive.Map, error) {
	maps := f.archive.Maps
	i := slices.IndexFunc(maps, func(m archive.Map) bool { return name == "" && m.Err == nil || strings.EqualFold(name, m.Name) })
	switch {
	case len(maps) == 0:
		return archive.Map{}, errors.New("the file has no maps")
	case i < 0 && name != "":
		return archive.Map{}, fmt.Errorf("the file has no map %q: use one of %s", name, some(f.Maps(), 40))
	}
	return maps[max(i, 0)], maps[max(i, 0)].Err
}
