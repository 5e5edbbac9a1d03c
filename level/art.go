package level

import (
	"io/fs"
	"slices"
	"sync"
	"time"

	"github.com/tinyfps/tinyfps/level/internal/pngfile"
)

// Images returns the paths of the level's textures and sky, sorted and without duplicates. Each path
// is valid for [fs.ReadFile].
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

// Art returns a view of folder that is safe to serve to browsers: it holds only the files in
// [Level.Images]. It also hides damaged PNG files, so that the browser client draws its placeholder
// instead of a partial image.
func (l *Level) Art(folder fs.FS) fs.FS { return &art{folder: folder, images: l.Images()} }

type art struct {
	folder   fs.FS
	images   []string
	verdicts sync.Map // by name, so that a request does not cost a read of the whole file
}

// A verdict says whether one version of a file is damaged.
type verdict struct {
	size     int64
	modified time.Time
	damaged  bool
}

func (a *art) damaged(name string, info fs.FileInfo) bool {
	stored, _ := a.verdicts.Load(name)
	if v, known := stored.(verdict); known && v.size == info.Size() && v.modified.Equal(info.ModTime()) {
		return v.damaged
	}
	data, err := fs.ReadFile(a.folder, name)
	if err != nil {
		return false // Opening the file reports the error.
	}
	v := verdict{info.Size(), info.ModTime(), pngfile.Damaged(data)}
	a.verdicts.Store(name, v)
	return v.damaged
}

func (a *art) Open(name string) (fs.File, error) {
	if _, named := slices.BinarySearch(a.images, name); named {
		// A folder would list its files, and opening a pipe would wait.
		if info, err := fs.Stat(a.folder, name); err == nil && info.Mode().IsRegular() && !a.damaged(name, info) {
			return a.folder.Open(name)
		}
	}
	return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
}
