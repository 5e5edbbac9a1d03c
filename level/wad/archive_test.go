package wad_test

import (
	"archive/zip"
	"bytes"
	"errors"
	"image"
	"image/color"
	"image/jpeg"
	"image/png"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/matryer/is"
	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/level/wad"
)

func zipOf(t testing.TB, method uint16, files ...lump) []byte {
	t.Helper()
	var data bytes.Buffer
	is, w := is.New(t), zip.NewWriter(&data)
	for _, file := range files {
		f, err := w.CreateHeader(&zip.FileHeader{Name: file.name, Method: method})
		is.NoErr(err)
		_, err = f.Write(file.data)
		is.NoErr(err)
	}
	is.NoErr(w.Close())
	return data.Bytes()
}

// pngOf returns a black picture whose top left pixel is grey.
func pngOf(width, height int, grey uint8) []byte {
	var data bytes.Buffer
	picture := image.NewGray(image.Rect(0, 0, width, height))
	picture.Pix[0] = grey
	_ = png.Encode(&data, picture) // A buffer cannot fail.
	return data.Bytes()
}

func loadZIP(t *testing.T, files ...lump) *wad.Map {
	t.Helper()
	m, err := load(zipOf(t, zip.Deflate, files...))
	is.New(t).NoErr(err)
	return m
}

// saved writes files to a new folder, and returns the path of the first.
func saved(t *testing.T, files ...lump) string {
	t.Helper()
	dir := t.TempDir()
	for _, file := range files {
		is.New(t).NoErr(os.WriteFile(filepath.Join(dir, file.name), file.data, 0o600))
	}
	return filepath.Join(dir, files[0].name)
}

func TestArchivesAsPeoplePackThem(t *testing.T) {
	for name, rename := range map[string]func(string) string{
		"plain":                    func(name string) string { return name },
		"in a folder":              func(name string) string { return "My Map v2/" + name },
		"in upper case":            strings.ToUpper,
		"with backslashes":         func(name string) string { return strings.ReplaceAll("mod/"+name, "/", `\`) },
		"from the working folder":  func(name string) string { return "./" + name },
		"in a folder named 'maps'": func(name string) string { return "maps/" + name },
	} {
		t.Run(name, func(t *testing.T) {
			is, d := is.New(t), rooms()
			d.sectors[hall].floorFlat, d.sectors[loft].floorFlat, d.sectors[cage].floorFlat = "textures/deep/A long name.png", "PHOTOGRA", "RAW"
			var photo bytes.Buffer
			is.NoErr(jpeg.Encode(&photo, image.NewRGBA(image.Rect(0, 0, 24, 8)), nil))
			files := []lump{
				{"maps/", nil}, {"maps/arena.wad", wadOf(d.zdoom())}, {"maps/._arena.wad", []byte("junk")}, {"maps/arena.wad.backup1", nil},
				{"playpal.lmp", artLumps()[0].data}, {"textures/stone/wall.png", pngOf(16, 8, 1)}, {"textures/Bars.lmp", patch(8, 32, 200)},
				{"flats/floor.png", pngOf(4, 4, 1)}, {"flats/raw.lmp", make([]byte, 64*64)},
				{"textures/deep/a long name.png", pngOf(2, 2, 1)}, {"textures/photograph.jpg", photo.Bytes()},
			}
			for i := range files {
				files[i].name = rename(files[i].name)
			}
			files = append(files, lump{"__MACOSX/maps/a.wad", []byte("junk")}, lump{"__MACOSX/textures/wall.png", []byte("junk")})
			pk3 := zipOf(t, zip.Deflate, files...)
			for _, data := range [][]byte{pk3, zipOf(t, zip.Store, lump{"readme.txt", nil}, lump{"arena.pk3", pk3})} {
				f, err := wad.Parse(data)
				is.NoErr(err)
				is.Equal(f.Maps(), []string{"ARENA"})
				m, err := f.Map("arena", nil)
				is.NoErr(err)
				is.True(!strings.Contains(m.Warning, "texture"))
				for file, width := range map[string]int{"walls/WALL.png": 16, "walls/BARS.png": 8, "flats/FLOOR.png": 4, "flats/RAW.png": 64, "flats/PHOTOGRA.png": 24} {
					is.Equal(decode(t, m, file).Bounds().Dx(), width)
				}
			}
		})
	}
}

func TestAnArchiveFromWindowsOpensWithStrictZIPPaths(t *testing.T) {
	t.Setenv("GODEBUG", "zipinsecurepath=0")
	m := loadZIP(t, lump{`flats\floor.png`, pngOf(2, 2, 9)}, lump{`maps\a.wad`, wadOf(rooms().binary("MAP01"))})
	is.New(t).Equal(m.Name, "A")
}

func TestEachMapOfAnArchiveCanBeNamed(t *testing.T) {
	is, one := is.New(t), wadOf(row(0).binary("MAP01"), artLumps())
	path := saved(t, lump{"pack.PK3", zipOf(t, zip.Deflate,
		lump{"a.wad", []byte("junk")}, lump{"b.wad", one}, lump{"c.wad", one}, lump{"maps/dm1/TEXTMAP.txt", []byte(row(0).udmf("zdoom"))})})
	f, err := wad.Open(path)
	is.NoErr(err)
	is.Equal(f.Maps(), []string{"A", "MAP01", "C-MAP01", "DM1"})
	for name, want := range map[string]string{"": "MAP01", ":c-map01": "C-MAP01", ":dm1": "DM1"} {
		m, err := wad.Load(path+name, "")
		is.NoErr(err)
		is.Equal([]string{m.Name, m.Warning}, []string{want, ""})
	}
	_, err = f.Map("a", nil)
	is.True(strings.Contains(err.Error(), "a.wad: this is not a WAD"))
}

func TestAnArchiveIsRefusedByItsUnpackedSize(t *testing.T) {
	for size, want := range map[uint64]string{300 << 20: "more than the limit of 512 MiB", 1 << 63: "more than the limit of 512 MiB", 2: "the file is damaged"} {
		var data bytes.Buffer
		is, w := is.New(t), zip.NewWriter(&data)
		for _, name := range []string{"maps/a.wad", "maps/b.wad"} {
			f, err := w.CreateRaw(&zip.FileHeader{Name: name, UncompressedSize64: size, CompressedSize64: 4})
			is.NoErr(err)
			_, err = f.Write([]byte("PWAD"))
			is.NoErr(err)
		}
		is.NoErr(w.Close())
		_, err := load(data.Bytes())
		is.True(err != nil && strings.Contains(err.Error(), want))
	}
}

func TestTexturesThatTextDefines(t *testing.T) {
	is := is.New(t)
	m := loadZIP(t, lump{"maps/a.wad", wadOf(row(0).zdoom())}, lump{"patches/brick.png", pngOf(4, 2, 99)},
		lump{"TEXTURES.walls.txt", []byte(`// Walls
			Sprite FLOOR, 1, 1 { Patch BRICK, 0, 0 }
			WallTexture optional "Wall", 8, 4 { XScale 2.0 WorldPanning
				Patch "patches/brick.png", 0, 0 { FlipX } /* and */ Patch brick, 6, 0 { Rotate 90 } }`)})
	grey := func(x, y int) color.Color { return color.GrayModel.Convert(decode(t, m, "walls/WALL.png").At(x, y)) }
	is.Equal([]color.Color{grey(0, 0), grey(3, 0), grey(6, 0), grey(7, 0)}, []color.Color{color.Gray{}, color.Gray{99}, color.Gray{}, color.Gray{99}})
	is.Equal(m.Level.Map().Textures[0].Scale, [2]float64{0.128, 0.128})
	is.True(strings.Contains(m.Warning, "(FLOOR)"))
}

func TestTexturesOfOneNameStayApart(t *testing.T) {
	is, d := is.New(t), row(0, 0)
	long := strings.Repeat("X", 70)
	d.sectors[0].floorFlat, d.sectors[0].ceilFlat, d.sectors[1].floorFlat, d.sectors[1].ceilFlat = long+"A", long+"B", "é", "ü"
	var images []string
	for _, grey := range []uint8{10, 20} { // Two archives have their own pictures by the same names.
		files := []lump{{"maps/a.wad", wadOf(d.zdoom())}}
		for i, name := range []string{long + "a", long + "b", "é", "ü", "wall"} {
			files = append(files, lump{"textures/" + name + ".png", pngOf(1, 1, grey+uint8(i))})
		}
		m := loadZIP(t, files...)
		images = append(images, m.Level.Images()...)
		_, err := fs.Stat(m.Art, "walls/WALL.png") // as a stored replay has it
		is.NoErr(err)
	}
	is.Equal(len(slices.Compact(slices.Sorted(slices.Values(images)))), 10)
}

func TestADamagedPNGIsNamedAndNotServed(t *testing.T) {
	is, whole := is.New(t), pngOf(64, 64, 1)
	changed := slices.Clone(whole)
	changed[50]++
	for _, data := range [][]byte{nil, whole[:20], whole[:50], whole[:len(whole)-12], changed} {
		m := loadZIP(t, lump{"maps/a.wad", wadOf(row(0).zdoom())}, lump{"flats/floor.png", whole}, lump{"textures/wall.png", data})
		is.Equal(m.Warning, "left out: 1 texture with a truncated or damaged file (WALL)")

		m, err := wad.Load(saved(t, lump{"map.json", []byte(`{"spawns": [[2,2]],
			"sectors": [{"pts": [[0,0],[8,0],[0,8]], "floor": 0, "ceil": 3, "ft": "bad.png", "wt": "good.png"}]}`)},
			lump{"bad.png", data}, lump{"good.png", append(whole, "more"...)}), "")
		is.NoErr(err)
		is.Equal(m.Warning, "these images are truncated, damaged or unreadable: bad.png")
		_, err = m.Art.Open("bad.png")
		is.True(errors.Is(err, fs.ErrNotExist))
	}
}

func TestABareTEXTMAP(t *testing.T) {
	is, text := is.New(t), rooms().udmf("doom")
	want, art := convert(t, textMap(text)).Level.Message(), saved(t, lump{"art.wad", wadOf(artLumps())})
	for name, text := range map[string]string{
		"TEXTMAP": text, "textmap.txt": "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n"), "mine.udmf": "/* { **/\n" + text,
	} {
		m, err := wad.Load(saved(t, lump{name, []byte(text)}), art)
		is.NoErr(err)
		is.Equal(m.Level.Message(), want)
	}
}

func TestEachProblemHasItsOwnLine(t *testing.T) {
	is := is.New(t)
	path := saved(t, lump{"map.json", []byte("// a = b\n{sectors: [\n{pts: [[0,0],[8,0],[0,8]], ceil: 3}],\nspawns: [[9,9]]}")})
	_, err := wad.Load(path, "")
	is.Equal(strings.ReplaceAll(err.Error(), path, "map.json"), `2 problems:
map.json:3: sector 0 has no "floor": add it
map.json:4: spawn 0 at (9, 9) is in no sector: move it into one`)
	_, listed := errors.AsType[*level.Error](err)
	is.True(listed)
}
