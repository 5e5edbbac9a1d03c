// Package mapflag gives the examples their -map and -art flags, which choose a
// map file or a map in a WAD, and find its images.
package mapflag

import (
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/level/wad"
)

// A Choice is what the two flags say.
type Choice struct{ Map, Art string }

// Add defines the flags. The purpose ends the help for -map, as in "to check".
func Add(flags *flag.FlagSet, purpose string) *Choice {
	var c Choice
	flags.StringVar(&c.Map, "map", "", "map `file`, or FILE.wad:MAP01, "+purpose)
	flags.StringVar(&c.Art, "art", "", "`WAD` with the textures that the WAD of -map lacks")
	return &c
}

// wadName matches FILE.wad and FILE.wad:MAP. It also matches what people take
// for a WAD, so that package wad can say what that is.
var wadName = regexp.MustCompile(`(?i)^(.*\.(?:[ip]?wad|pk[37]|zip|7z|pak|bsp))(?::([^:/\\]*))?$`)

// File returns the path of the map's file.
func (c *Choice) File() string {
	if parts := wadName.FindStringSubmatch(c.Map); parts != nil {
		return parts[1]
	}
	return c.Map
}

// ErrArtAlone is the error for -art with a map that cannot use it.
var ErrArtAlone = errors.New("-art is for a map in a WAD, as in -map mine.wad -art freedm.wad")

// Play loads the map for a host, and logs its warning. Without -map the level
// and the art are nil.
func (c *Choice) Play() (*level.Level, fs.FS, error) {
	if *c == (Choice{}) {
		return nil, nil, nil
	}
	m, err := c.Load()
	if err != nil {
		return nil, nil, fmt.Errorf("-map: %w", err)
	}
	if m.Warning != "" {
		slog.Warn(m.Warning, "map", c.Map)
	}
	return m.Level, m.Art, nil
}

// Load reads the map. One that is not from a WAD has no name.
func (c *Choice) Load() (*wad.Map, error) {
	if parts := wadName.FindStringSubmatch(c.Map); parts != nil {
		return loadWAD(parts[1], parts[2], c.Art)
	}
	if c.Art != "" {
		return nil, ErrArtAlone
	}
	return loadFile(c.Map)
}

func loadWAD(path, name, artPath string) (*wad.Map, error) {
	file, err := wad.Open(path)
	if err != nil {
		return nil, err
	}
	var art *wad.File
	if artPath != "" {
		if art, err = wad.Open(artPath); err != nil {
			return nil, err
		}
	}
	m, err := file.Map(name, art)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	if art == nil && m.Warning != "" && len(m.Level.Images()) == 0 {
		m.Warning += ". For textures, add -art with the WAD that your editor used"
	}
	return m, nil
}

func loadFile(path string) (*wad.Map, error) {
	l, err := level.Load(path)
	if err != nil {
		return nil, err
	}
	m := &wad.Map{Level: l}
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
