package mapflag

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/matryer/is"
)

const rooms = "../../../level/wad/testdata/rooms.wad"

func TestNamesOfWADs(t *testing.T) {
	is := is.New(t)
	for name, file := range map[string]string{
		"a.wad": "a.wad", "a.WAD:e1m1": "a.WAD", `C:\maps\a.wad:MAP01`: `C:\maps\a.wad`, "a.wad:": "a.wad",
		"a:b.json": "a:b.json", "a.wad:old/b.json": "a.wad:old/b.json",
	} {
		is.Equal((&Choice{Map: name}).File(), file)
	}
	for _, name := range []string{rooms, rooms + ":map01"} {
		l, art, err := (&Choice{Map: name, Art: rooms}).Play()
		is.NoErr(err)
		_, err = fs.Stat(art, l.Images()[0])
		is.NoErr(err)
	}
}

func TestMistakes(t *testing.T) {
	dir := t.TempDir()
	for name, content := range map[string]string{"maps.pk3": "PK\x03\x04", "maps.bak": "PWAD"} {
		is.New(t).NoErr(os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600))
	}
	for want, c := range map[string]Choice{
		"use one of MAP01":   {Map: rooms + ":MAP02"},
		"none.wad":           {Map: rooms, Art: "none.wad"},
		"-art is for a map":  {Art: rooms},
		"ZIP or PK3":         {Map: filepath.Join(dir, "maps.pk3:MAP01")},
		"this is a Doom WAD": {Map: filepath.Join(dir, "maps.bak")},
	} {
		if _, _, err := c.Play(); err == nil || !strings.Contains(err.Error(), want) {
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
	m, err := (&Choice{Map: filepath.Join(dir, "map/map.json")}).Load()
	is.NoErr(err)
	is.Equal(m.Warning, "the map's folder lacks 3 of its images, such as art/folder.png, gone.png, link.png")
	moss, err := fs.ReadFile(m.Art, "art/moss.png")
	is.NoErr(err)
	is.Equal(string(moss), "moss")
	for _, name := range []string{".", "art", "map.json", "art/other.png", "art/folder.png", "link.png", "../outside.png"} {
		_, err := m.Art.Open(name)
		is.True(errors.Is(err, fs.ErrNotExist))
	}
}
