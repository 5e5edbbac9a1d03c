package wad_test

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/matryer/is"
	"github.com/tinyfps/tinyfps/level/wad"
)

const roomsWAD = "testdata/rooms.wad"

func TestNamesOfWADs(t *testing.T) {
	is := is.New(t)
	for name, file := range map[string]string{
		"a.wad": "a.wad", "a.WAD:e1m1": "a.WAD", `C:\maps\a.wad:MAP01`: `C:\maps\a.wad`, "a.wad:": "a.wad",
		"a:b.json": "a:b.json", "a.wad:old/b.json": "a.wad:old/b.json",
	} {
		is.Equal(wad.Path(name), file)
	}
	for _, name := range []string{roomsWAD, roomsWAD + ":map01"} {
		m, err := wad.Load(name, roomsWAD)
		is.NoErr(err)
		_, err = fs.Stat(m.Art, m.Level.Images()[0])
		is.NoErr(err)
	}
}

func TestMistakesInWhatIsLoaded(t *testing.T) {
	dir := t.TempDir()
	for name, content := range map[string]string{"maps.pk3": "PK\x03\x04", "maps.bak": "PWAD"} {
		is.New(t).NoErr(os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600))
	}
	for want, c := range map[string]struct{ name, art string }{
		"use one of MAP01":         {name: roomsWAD + ":MAP02"},
		"none.wad":                 {name: roomsWAD, art: "none.wad"},
		"only with a Doom map":     {name: "a.json", art: roomsWAD},
		"the archive is truncated": {name: filepath.Join(dir, "maps.pk3:MAP01")},
		"truncated in its header":  {name: filepath.Join(dir, "maps.bak")},
	} {
		if _, err := wad.Load(c.name, c.art); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}

func TestArtIsOnlyWhatTheMapNames(t *testing.T) {
	is, dir := is.New(t), t.TempDir()
	is.NoErr(os.MkdirAll(filepath.Join(dir, "map/art/folder.png"), 0o700))
	for name, content := range map[string]string{
		"outside.png": "", "map/art/other.png": "", "map/art/moss.png": "moss",
		"map/map.json": `{"sectors": [{"pts": [[0,0],[8,0],[0,8]], "floor": 0, "ceil": 3,
			"ft": "art/moss.png", "wt": "art/folder.png", "ct": "link.png"}], "spawns": [[2,2]], "sky": "gone.png"}`,
	} {
		is.NoErr(os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600))
	}
	if err := os.Symlink("../outside.png", filepath.Join(dir, "map/link.png")); err != nil {
		t.Log(err) // Windows may forbid it.
	}
	m, err := wad.Load(filepath.Join(dir, "map/map.json"), "")
	is.NoErr(err)
	is.Equal(m.Warning, "these images are missing from the map's folder: art/folder.png, gone.png, link.png")
	moss, err := fs.ReadFile(m.Art, "art/moss.png")
	is.NoErr(err)
	is.Equal(string(moss), "moss")
	for _, name := range []string{".", "art", "map.json", "art/other.png", "art/folder.png", "link.png", "../outside.png"} {
		_, err := m.Art.Open(name)
		is.True(errors.Is(err, fs.ErrNotExist))
	}
}
