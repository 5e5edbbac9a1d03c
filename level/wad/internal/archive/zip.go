package archive

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"
)

func isZIP(data []byte) bool {
	return bytes.HasPrefix(data, []byte("PK\x03\x04")) || bytes.HasPrefix(data, []byte("PK\x05\x06"))
}

// folders are those whose files, at any depth, belong to a section.
var folders = map[string]Section{"TEXTURES": Textures, "FLATS": Flats, "PATCHES": General, "GRAPHICS": General}

// readZIP unpacks an archive's WADs, and leaves its other files until they are asked for.
// A download is often a ZIP with a PK3 in it, so the outermost may hold others.
func (a *Archive) readZIP(data []byte, outermost bool) error {
	r, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) { // No name is used as a path on disk.
		return fmt.Errorf("the archive is truncated or damaged (%w): copy or pack it again", err)
	}
	if err := a.count(len(r.File)); err != nil {
		return err
	}
	// No file is read past the size that it declares.
	for _, f := range r.File {
		if a.unpacked += min(f.UncompressedSize64, maxUnpacked+1); a.unpacked > maxUnpacked {
			return errors.New("the archive would unpack to more than the limit of 512 MiB: pack only the map and its textures")
		}
	}
	slices.SortStableFunc(r.File, func(f, g *zip.File) int { return strings.Compare(pathOf(f), pathOf(g)) })
	for _, f := range r.File {
		var err error
		name := pathOf(f)
		switch extension := path.Ext(name); {
		case strings.HasSuffix(name, "/"), strings.Contains(name, "__MACOSX/"), strings.HasPrefix(path.Base(name), "."):
		case extension == ".WAD":
			err = a.addWAD(f)
		case outermost && (extension == ".PK3" || extension == ".ZIP"):
			if data, err = unpack(f); err == nil {
				err = a.readZIP(data, false)
			}
		case stem(name) == textLump && (extension == "" || extension == ".TXT" || extension == ".LMP"):
			a.addText(f)
		default:
			a.addFile(f)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", Printable(f.Name), err)
		}
	}
	return nil
}

// pathOf returns a file's path as names are compared. Some tools on Windows write backslashes.
func pathOf(f *zip.File) string { return Fold(strings.ReplaceAll(f.Name, `\`, "/")) }

// stem returns a file's name without its folder and its extension.
func stem(name string) string { return strings.TrimSuffix(path.Base(name), path.Ext(name)) }

func unpack(f *zip.File) ([]byte, error) {
	const encrypted = 0x1
	r, err := f.Open()
	if err != nil || f.Flags&encrypted != 0 {
		return nil, errors.New("the file cannot be unpacked: pack the archive again as a plain ZIP, with Deflate and no password")
	}
	defer r.Close()
	data, err := io.ReadAll(r)
	if err != nil {
		return nil, fmt.Errorf("the file is damaged (%w): copy or pack the archive again", err)
	}
	return data, nil
}

// addWAD adds a WAD's maps and lumps. One that is damaged costs the others nothing.
func (a *Archive) addWAD(f *zip.File) error {
	own, name := newArchive(), pathOf(f)
	data, err := unpack(f)
	if err == nil {
		err = own.readWAD(data)
	}
	if err != nil {
		a.Maps = append(a.Maps, Map{Name: Printable(stem(name)), Err: fmt.Errorf("%s: %w", Printable(f.Name), err)})
		return nil
	}
	maps.Copy(a.named, own.named)
	a.definitions = append(a.definitions, own.definitions...)
	for _, m := range own.Maps {
		// In maps/, the file's name is the map's.
		if m.Own = own; len(own.Maps) == 1 && path.Base(path.Dir(name)) == "MAPS" {
			m.Name = Printable(stem(name))
		}
		a.addMap(m, name)
	}
	return a.count(own.lumps)
}

// addText adds a bare TEXTMAP, under the name of its folder.
func (a *Archive) addText(f *zip.File) {
	data, err := unpack(f)
	m := Map{Name: textLump, Lumps: []Lump{{textLump, data}}, Err: err}
	if folder := path.Dir(pathOf(f)); folder != "." {
		m.Name = Printable(path.Base(folder))
	}
	a.addMap(m, pathOf(f))
}

// addMap puts the file's name before that of a map whose own is taken, so that each can be asked for.
func (a *Archive) addMap(m Map, file string) {
	if a.taken[m.Name] {
		m.Name = Printable(stem(file)) + "-" + m.Name
	}
	a.Maps, a.taken[m.Name] = append(a.Maps, m), true
}

// addFile gives a file the names that a map may call it by: its path, its stem, and the
// first eight letters of that. People often pack the folder that holds the others, so
// whatever comes before a folder that we know is ignored.
func (a *Archive) addFile(f *zip.File) {
	const shortName = 8
	read := sync.OnceValue(func() []byte {
		if data, err := unpack(f); err == nil {
			return data
		}
		return []byte{}
	})
	name := pathOf(f)
	if first, _, _ := strings.Cut(path.Base(name), "."); first == definitionsLump {
		a.definitions = append(a.definitions, read)
	}
	_, belowTop, _ := strings.Cut(name, "/")
	a.named[place{Paths, name}] = read
	a.offer(place{Paths, belowTop}, read)

	section, known := General, false
	for rest := name; !known && strings.Contains(rest, "/"); {
		folder, below, _ := strings.Cut(rest, "/")
		if section, known = folders[folder]; known {
			a.offer(place{Paths, rest}, read)
		}
		rest = below
	}
	if name = stem(name); known {
		a.named[place{section, name}] = read
	}
	a.offer(place{section, name[:min(len(name), shortName)]}, read)
}

// offer gives a name to a file unless another has it.
func (a *Archive) offer(p place, read func() []byte) {
	if _, taken := a.named[p]; !taken {
		a.named[p] = read
	}
}
