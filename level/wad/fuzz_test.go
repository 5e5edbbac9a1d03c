package wad_test

import (
	"archive/zip"
	"bytes"
	"errors"
	"image"
	"image/jpeg"
	"io/fs"
	"slices"
	"strings"
	"testing"

	"github.com/matryer/is"
	"github.com/tinyfps/tinyfps/level"
)

func checkLoad(t *testing.T, data []byte) {
	t.Helper()
	m, err := load(data)
	if err != nil {
		return
	}
	is := is.New(t)
	_, err = level.Parse(m.Level.Message())
	is.NoErr(err)
	for _, file := range m.Level.Images() {
		_, err := fs.Stat(m.Art, file)
		is.NoErr(err)
	}
}

func FuzzParse(f *testing.F) {
	f.Add(wadOf(rooms().binary("MAP01"), artLumps()))
	f.Add(wadOf(textMap(rooms().udmf("zdoom"))))
	f.Add(wadOf(shapes().hexen(), artLumps()))
	f.Add([]byte(shapes().udmf("zdoom")))
	f.Add(zipOf(f, zip.Store, lump{"maps/a.wad", wadOf(shapes().hexen())}, lump{"PLAYPAL", artLumps()[0].data}, lump{"flats/floor.png", pngOf(2, 2, 9)},
		lump{"patches/a", patch(2, 2, 1)}, lump{"TEXTURES", []byte(`texture WALL, 4, 4 { xscale 2 patch a, 0, 0 { rotate 90 } }`)}))
	f.Fuzz(checkLoad)
}

// FuzzLines moves the corners of a sound map, which random bytes seldom do.
// However its lines then cross, it must not be refused as a bad level.
func FuzzLines(f *testing.F) {
	f.Add([]byte{0, 90, 90, 17, 200, 3, 30, 1, 255})
	f.Fuzz(func(t *testing.T, moves []byte) {
		d := rooms()
		for ; len(moves) >= 3; moves = moves[3:] {
			v, grain := &d.vertices[int(moves[0])%len(d.vertices)], []float64{4, 1, 0.05, 4}[moves[0]>>6]
			v.x, v.y = v.x+grain*float64(int8(moves[1])), v.y+grain*float64(int8(moves[2]))
		}
		_, err := load(wadOf(textMap(d.udmf("doom"))))
		if _, refused := errors.AsType[*level.Error](err); refused {
			t.Fatal(err)
		}
	})
}

// The targets below fuzz what is inside a container. Random changes to a whole file mostly
// break its directory or a checksum, and so never reach the readers.

func FuzzArchive(f *testing.F) {
	f.Add("maps/a.wad", wadOf(rooms().binary("MAP01")), "top/flats/floor.png", pngOf(2, 2, 9))
	f.Add("a/TEXTMAP.txt", []byte(row(0).udmf("doom")), "b.pk3", zipOf(f, zip.Store, lump{"textures/wall.png", pngOf(2, 2, 9)}))
	f.Fuzz(func(t *testing.T, name string, data []byte, otherName string, other []byte) {
		if len(name+otherName) > 1000 || strings.HasSuffix(name, "/") || strings.HasSuffix(otherName, "/") {
			t.Skip("package zip cannot write such a file")
		}
		checkLoad(t, zipOf(t, zip.Store, lump{name, data}, lump{otherName, other}))
	})
}

func FuzzUDMF(f *testing.F) {
	f.Add(row(0, 8).udmf("doom"))
	f.Add(shapes().udmf("zdoom"))
	f.Fuzz(func(t *testing.T, text string) { checkLoad(t, wadOf(textMap(text))) })
}

// FuzzRecords replaces one lump of a map in Doom's format or Hexen's.
func FuzzRecords(f *testing.F) {
	formats := map[bool][]lump{false: rooms().binary("MAP01"), true: shapes().hexen()}
	for hexen, lumps := range formats {
		for i, l := range lumps {
			f.Add(hexen, uint8(i), l.data)
		}
	}
	f.Fuzz(func(t *testing.T, hexen bool, which uint8, data []byte) {
		lumps := slices.Clone(formats[hexen])
		lumps[int(which)%len(lumps)].data = data
		checkLoad(t, wadOf(lumps))
	})
}

// FuzzPictures uses one picture as a patch and as a flat, under both kinds of texture definition.
func FuzzPictures(f *testing.F) {
	room, art := row(0).binary("MAP01"), artLumps()
	var photo bytes.Buffer
	is.New(f).NoErr(jpeg.Encode(&photo, image.NewRGBA(image.Rect(0, 0, 2, 2)), nil))
	for _, picture := range [][]byte{patch(4, 4, 1), pngOf(2, 2, 9), photo.Bytes()} {
		f.Add(picture, art[1].data, art[2].data, "")
		f.Add(picture, []byte{}, []byte{}, `texture WALL, 4, 4 { xscale 2 patch BIG, 0, 0 { flipx rotate 90 } }`)
	}
	f.Fuzz(func(t *testing.T, picture, recipes, names []byte, definitions string) {
		checkLoad(t, wadOf(room, []lump{
			art[0], {"TEXTURE1", recipes}, {"PNAMES", names}, {"TEXTURES", []byte(definitions)},
			{"BIG", picture}, {"SMALL", picture}, {"F_START", nil}, {"FLOOR", picture}, {"F_END", nil},
		}))
	})
}
