package wad

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/tinyfps/tinyfps/level"
)

// wadName matches FILE.wad and FILE.wad:MAP. It also matches what people take
// for a WAD, so that [Open] can say what that is.
var wadName = regexp.MustCompile(`(?i)^(.*\.(?:[ip]?wad|pk[37]|zip|7z|pak|bsp))(?::([^:/\\]*))?$`)

// Path returns the file in a name that [Load] takes: the name without its ":MAP".
func Path(name string) string {
	if parts := wadName.FindStringSubmatch(name); parts != nil {
		return parts[1]
	}
	return name
}

// Load reads the map that a person names: "FILE.wad:MAP01", "FILE.wad" for its
// first map, or a map file as [level.Load] reads it. A map file's images are those that
// it names in its own folder, and its Map has no Name.
//
// art, if not empty, is the path of a WAD with the textures that FILE.wad lacks. A file
// that cannot be read, and art for a map that is in no WAD, give an [fs.PathError].
func Load(name, art string) (*Map, error) {
	if parts := wadName.FindStringSubmatch(name); parts != nil {
		return loadWAD(parts[1], parts[2], art)
	}
	if art != "" {
		return nil, &fs.PathError{Op: "use", Path: art, Err: errors.New("a WAD of textures is only for a map in a WAD")}
	}
	return loadFile(name)
}

func loadWAD(path, name, artPath string) (*Map, error) {
	file, err := Open(path)
	if err != nil {
		return nil, err
	}
	var art *File
	if artPath != "" {
		if art, err = Open(artPath); err != nil {
			return nil, err
		}
	}
	m, err := file.Map(name, art)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	if art == nil && m.Warning != "" && len(m.Level.Images()) == 0 {
		m.Warning += ". For textures, give the WAD that your editor used as the art"
	}
	return m, nil
}

func loadFile(path string) (*Map, error) {
	l, err := level.Load(path)
	if err != nil {
		return nil, err
	}
	m := &Map{Level: l}
	if len(l.Images()) == 0 {
		return m, nil
	}
	// A root follows no link out of the folder. It stays open for as long as the art is used.
	folder, err := os.OpenRoot(filepath.Dir(path))
	if err != nil {
		return nil, err
	}
	m.Art = l.Art(folder.FS())
	var missing []string
	for _, image := range l.Images() {
		if _, err := fs.Stat(m.Art, image); err != nil {
			missing = append(missing, image)
		}
	}
	if len(missing) > 0 {
		const listed = 8
		m.Warning = fmt.Sprintf("the map's folder lacks %d of its images, such as %s", len(missing), strings.Join(missing[:min(len(missing), listed)], ", "))
	}
	return m, nil
}
