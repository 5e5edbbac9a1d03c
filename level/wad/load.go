package wad

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/level/wad/internal/archive"
)

// wadName matches FILE.wad and FILE.wad:MAP, and the same for an archive. It also matches
// what people take for a WAD, so that [Open] can say what that is.
var wadName = regexp.MustCompile(`(?i)^(.*\.(?:[ip]?wad|i?pk[37e]|epk|zip|7z|rar|pak|bsp))(?::([^:/\\]*))?$`)

// Path returns the file path in a name that [Load] accepts, without any ":MAP" suffix.
func Path(name string) string {
	if parts := wadName.FindStringSubmatch(name); parts != nil {
		return parts[1]
	}
	return name
}

// Load reads the map that a command-line flag such as -map names. The name is one of:
//   - "FILE.wad:MAP01" or "FILE.pk3:MAP01".
//   - The path of a WAD or an archive, for its first map.
//   - The path of a bare TEXTMAP.
//   - The path of a JSON map file. Its images come from the file's folder, and the result has no Name.
//
// art is empty, or is the path of a WAD or PK3 with the textures that a Doom map lacks.
//
// The error is an [*fs.PathError] if a file cannot be read, or if art is given with a JSON map file.
// An error that wraps a [*level.Error] has one line for each problem, in the form "file:line: text".
func Load(name, art string) (m *Map, err error) {
	switch parts := wadName.FindStringSubmatch(name); {
	case parts != nil:
		m, err = loadWAD(parts[1], parts[2], art)
	case isDoomMap(name):
		m, err = loadWAD(name, "", art)
	case art != "":
		err = &fs.PathError{Op: "use", Path: art, Err: errors.New("an art file can be used only with a Doom map, not with a JSON map file")}
	default:
		m, err = loadFile(name)
	}
	if bad, ok := errors.AsType[*level.Error](err); ok {
		return nil, refusal{name, bad}
	}
	return m, err
}

// isDoomMap goes by how a file starts. It leaves a pipe alone, which can be read only once.
func isDoomMap(path string) bool {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return false
	}
	f, err := os.Open(path)
	if err != nil {
		return false
	}
	defer f.Close()
	head, _ := io.ReadAll(io.LimitReader(f, archive.Head))
	return archive.Knows(head)
}

// A refusal lists a map's problems, each after the file's name and the line.
type refusal struct {
	name string
	err  *level.Error
}

func (r refusal) Unwrap() error { return r.err }

func (r refusal) Error() string {
	var lines []string
	if n := len(r.err.Problems); n > 1 {
		lines = append(lines, fmt.Sprintf("%d problems:", n))
	}
	for _, p := range r.err.Problems {
		where := r.name
		if p.Line > 0 {
			where = fmt.Sprint(r.name, ":", p.Line)
		}
		lines = append(lines, where+": "+p.Text)
	}
	return strings.Join(lines, "\n")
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
		m.Warning += ". To get textures, pass the IWAD that your editor uses as the art file (-art)"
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
	var missing, damaged, warnings []string
	for _, image := range l.Images() {
		if _, err := fs.Stat(m.Art, image); err == nil {
			continue
		}
		if info, err := folder.Stat(image); err == nil && info.Mode().IsRegular() {
			damaged = append(damaged, image)
		} else {
			missing = append(missing, image)
		}
	}
	const listed = 8
	if len(missing) > 0 {
		warnings = append(warnings, "these images are missing from the map's folder: "+some(missing, listed))
	}
	if len(damaged) > 0 {
		warnings = append(warnings, "these images are truncated, damaged or unreadable: "+some(damaged, listed))
	}
	m.Warning = strings.Join(warnings, "; ")
	return m, nil
}
