package level

import (
	"io/fs"
	"slices"

	"github.com/tinyfps/tinyfps/level/internal/pngfile"
)

// Images returns the files that the level's textures and sky name, sorted and
// each once. Every one is valid for [fs.ReadFile].
func (l *Level) Images() []string {
	var files []string
	for _, image := range l.compiled.Source.Textures {
		files = append(files, image.File)
	}
	if l.compiled.Source.Sky != "" {
		files = append(files, l.compiled.Source.Sky)
	}
	slices.Sort(files)
	return slices.Compact(files)
}

// Art returns the part of a folder that a page may be given: the level's
// [Level.Images], and no other file. A damaged PNG file is left out too, so that the page
// shows its stand-in for it.
func (l *Level) Art(folder fs.FS) fs.FS { return art{folder, l.Images()} }

type art struct {
	folder fs.FS
	images []string
}

func (a art) damaged(name string) bool {
	data, err := fs.ReadFile(a.folder, name)
	return err == nil && pngfile.Damaged(data)
}

func (a art) Open(name string) (fs.File, error) {
	if _, named := slices.BinarySearch(a.images, name); named {
		// A folder would list its files, and opening a pipe would wait.
		if info, err := fs.Stat(a.folder, name); err == nil && info.Mode().IsRegular() && !a.damaged(name) {
			return a.folder.Open(name)
		}
	}
	return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
}
