package wad_test

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"io/fs"
	"math"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/matryer/is"
	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/level/wad"
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/proto"
	"golang.org/x/text/encoding/unicode"
)

func load(data []byte) (*wad.Map, error) {
	f, err := wad.Parse(data)
	if err != nil {
		return nil, err
	}
	return f.Map("", nil)
}

func convert(t *testing.T, lumps ...[]lump) *wad.Map {
	t.Helper()
	m, err := load(wadOf(append(lumps, artLumps())...))
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func sectorAt(l *level.Level, x, y float64) int { return l.SectorAt(x*0.032, -y*0.032) }

func TestTheSampleFileIsRooms(t *testing.T) {
	is := is.New(t)
	data, err := os.ReadFile("testdata/rooms.wad")
	is.NoErr(err)
	is.True(bytes.Equal(data, wadOf(rooms().binary("MAP01"), artLumps())))
}

func TestSectorsKeepTheirNumbersAndPlaces(t *testing.T) {
	is, m := is.New(t), convert(t, rooms().binary("MAP01"))
	l := m.Level
	is.Equal([]int{sectorAt(l, 10, 10), sectorAt(l, 210, 30), sectorAt(l, 520, 100), sectorAt(l, 100, 300)}, []int{yard, -1, gate, booth})
	floor, ceil := l.Heights(crawl)
	is.Equal([]float64{floor, ceil, *l.Sector(crawl).Light}, []float64{0.768, 2.56, 0.8})
	is.Equal(l.Sector(hoist).Tag, "7")
	is.Equal(m.Warning, "left out: 1 sector with no closed area (1); 1 unsupported action such as an exit, a script or scrolling (special 11)")
}

func TestStartsAndThings(t *testing.T) {
	is, d := is.New(t), rooms()
	l := convert(t, d.binary("MAP01")).Level
	is.Equal(l.Spawns(), []level.Spawn{{X: 3.072, Z: -4.096, Yaw: 4.7124}, {X: 20.8, Z: -4.096, Yaw: 1.5708}})
	is.Equal(l.Things()[2], level.Thing{Kind: "shotgun", Spawn: level.Spawn{X: 12.8, Z: -6.4}})
	is.Equal(l.Things()[1].Kind, "14")

	d.things = []thing{d.things[0], {vertex: vertex{-500, 0}, kind: deathmatchStart}}
	m := convert(t, d.binary("MAP01"))
	is.Equal(m.Level.Spawns(), []level.Spawn{{X: 1.024, Z: -1.024}}) // the player's start
	is.True(strings.Contains(m.Warning, "1 thing outside the map"))
	is.True(strings.Contains(m.Warning, "1 teleporting line with no destination"))
}

// walk holds the forward key from the first spawn, and returns the sectors passed.
func walk(l *level.Level, yaw float64, seconds int) (sectors []int) {
	var movers level.Movers
	l = l.With(&movers)
	s := physics.State{Body: physics.Spawn(l, l.Spawns()[0]), Motion: l.Motion()}
	for range seconds * proto.TickRate {
		var did physics.Outcome
		s, did = physics.Move(l, s, proto.Input{Keys: proto.Forward, Yaw: yaw}, nil)
		physics.Operate(l, &movers, s)
		if sectors = append(sectors, l.SectorAt(s.X, s.Z)); did.Teleported {
			break
		}
	}
	return slices.Compact(sectors)
}

func TestWhatDoomsPlayerCanWalk(t *testing.T) {
	const north, south, east = 0, math.Pi, -math.Pi / 2
	is, l := is.New(t), convert(t, rooms().binary("MAP01")).Level
	is.Equal(walk(l, east, 15), []int{yard, gate, hall, crawl, landing, hoist, loft})
	is.Equal(walk(l, north, 2), []int{yard, loft})
	is.Equal(walk(l, south, 2), []int{yard})
	is.True(!l.Blocked(level.Vec{X: 3, Y: 1, Z: -1}, level.Vec{X: 3, Y: 1, Z: 1}))                           // bars stop no shot
	is.True(l.With(new(level.Movers)).Blocked(level.Vec{X: 15, Y: 1, Z: -4}, level.Vec{X: 20, Y: 1, Z: -4})) // a door starts shut
}

func TestNobodyIsTrappedWhereDoomsPlayerCannotFall(t *testing.T) {
	is := is.New(t)
	for width, padded := range map[float64]bool{32: true, 128: false} {
		d := rooms()
		d.room(-200, 192, 0, -width, 0, -width, 256, 0, 256, 0, 0)
		l := convert(t, d.binary("MAP01")).Level
		s := physics.State{Body: physics.Spawn(l, level.Spawn{X: -0.5, Z: -4}), Motion: l.Motion()}
		for range 2 * proto.TickRate {
			s, _ = physics.Move(l, s, proto.Input{Keys: proto.Forward, Yaw: -math.Pi / 2}, nil)
		}
		is.Equal(l.SectorAt(s.X, s.Z) == yard, padded)
	}
}

func TestUDMFGivesTheSameLevel(t *testing.T) {
	is, d := is.New(t), rooms()
	want := string(convert(t, d.binary("MAP01")).Level.Message())
	is.Equal(string(convert(t, textMap(d.udmf("doom"))).Level.Message()), want)
	is.Equal(string(convert(t, textMap("\ufeff"+d.udmf("doom"))).Level.Message()), want)
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(d.udmf("doom"))
	is.NoErr(err)
	is.Equal(string(convert(t, textMap(utf16)).Level.Message()), want)

	// The same actions by Hexen's numbers. The lift's happens to be the same.
	d.lineFrom(512, 192).special = 12
	teleporter := d.lineFrom(64, 256)
	teleporter.special, teleporter.args, d.things[3].id = 70, [5]int{5}, 5
	m := convert(t, textMap(strings.Replace(d.udmf("ZDoom"), "lightlevel", "rotationfloor = 45.0; floorplane_a = 1; lightlevel", 1)))
	is.Equal(string(m.Level.Message()), want)
	is.True(strings.Contains(m.Warning, "1 texture setting"))
	is.Equal(string(convert(t, d.hexen()).Level.Message()), want)
}

var hashes = regexp.MustCompile(`\.[0-9a-f]{12}`)

// imageOf returns the level's image that has that name but for its hash.
func imageOf(t *testing.T, m *wad.Map, file string) string {
	t.Helper()
	for _, image := range m.Level.Images() {
		if hashes.ReplaceAllString(image, "") == file {
			return image
		}
	}
	t.Fatalf("%s is not among %v: %s", file, m.Level.Images(), m.Warning)
	return ""
}

func decode(t *testing.T, m *wad.Map, file string) image.Image {
	t.Helper()
	is := is.New(t)
	data, err := fs.ReadFile(m.Art, imageOf(t, m, file))
	is.NoErr(err)
	picture, err := png.Decode(bytes.NewReader(data))
	is.NoErr(err)
	return picture
}

func TestArt(t *testing.T) {
	is, m := is.New(t), convert(t, rooms().binary("MAP01"))
	is.Equal(hashes.ReplaceAllString(strings.Join(m.Level.Images(), " "), ""), "flats/FLOOR.png walls/BARS.png walls/SKY1.png walls/WALL.png")
	is.Equal(m.Level.Sector(yard).CeilTexture, level.Sky)
	red := func(file string, x, y int) uint8 {
		return color.NRGBAModel.Convert(decode(t, m, file).At(x, y)).(color.NRGBA).R
	}
	is.Equal([]uint8{red("flats/FLOOR.png", 1, 2), red("flats/FLOOR.png", 2, 1)}, []uint8{60, 50})
	is.Equal([]uint8{red("walls/WALL.png", 15, 8), red("walls/WALL.png", 16, 8), red("walls/WALL.png", 23, 39), red("walls/WALL.png", 23, 40)},
		[]uint8{100, 200, 200, 100})
	_, _, _, alpha := decode(t, m, "walls/BARS.png").At(0, 0).RGBA()
	is.Equal(alpha, uint32(0))
	is.True(slices.Contains(m.Level.Map().Textures, level.Image{File: imageOf(t, m, "walls/WALL.png"), Scale: [2]float64{2.048, 4.096}}))
}

func TestArtFromASecondWAD(t *testing.T) {
	is := is.New(t)
	var own bytes.Buffer
	is.NoErr(png.Encode(&own, image.NewGray(image.Rect(0, 0, 16, 8))))
	maps, err := wad.Parse(wadOf(rooms().binary("E1M1"), rooms().binary("E1M2"), []lump{{"TX_START", nil}, {"BARS", own.Bytes()}, {"TX_END", nil}}))
	is.NoErr(err)
	art, err := wad.Parse(wadOf(artLumps()))
	is.NoErr(err)

	bare, err := maps.Map("", nil)
	is.NoErr(err)
	is.Equal(bare.Name, "E1M1")
	is.True(strings.Contains(bare.Warning, "2 textures not found or in an unsupported format (FLOOR, WALL)"))
	m, err := maps.Map("e1m2", art)
	is.NoErr(err)
	is.Equal(m.Name, "E1M2")
	is.Equal(decode(t, m, "walls/WALL.png").Bounds().Dy(), 128)
	is.Equal(decode(t, m, "walls/BARS.png").Bounds().Dy(), 8) // the map's own comes first
	_, err = maps.Map("MAP07", art)
	is.Equal(err.Error(), `wad: the file has no map "MAP07": use one of E1M1, E1M2`)
}

// The offsets wanted are in units, from the left end of the line on the sector's
// floor to a lower left corner of the texture.
func TestPegging(t *testing.T) {
	wall, upper, screen := func(m level.Mark) *level.Paint { return m.Wall },
		func(m level.Mark) *level.Paint { return m.Upper }, func(m level.Mark) *level.Paint { return m.Screen }
	for name, c := range map[string]struct {
		from      vertex
		part      func(level.Mark) *level.Paint
		unpegged  bool
		shift     vertex
		right, up float64
	}{
		"a wall hangs from the ceiling":         {vertex{0, 0}, wall, false, vertex{}, 0, 192},
		"unpegged, it stands on the floor":      {vertex{0, 0}, wall, true, vertex{}, 0, 0},
		"offsets go left and up":                {vertex{0, 0}, wall, true, vertex{5, 7}, -5, 7},
		"a step hangs from its top":             {vertex{784, 144}, wall, false, vertex{}, 0, 24},
		"unpegged, it hangs from the ceiling":   {vertex{976, 192}, wall, true, vertex{}, 0, 232},
		"a lintel stands on the opening":        {vertex{784, 144}, upper, false, vertex{}, 0, 80},
		"unpegged, a lintel hangs":              {vertex{784, 144}, upper, true, vertex{}, 0, 128},
		"a door's face has risen with it":       {vertex{512, 192}, upper, false, vertex{}, 0, 124},
		"bars hang in the opening":              {vertex{128, 0}, screen, false, vertex{}, 0, 64},
		"unpegged, bars stand, but for a shift": {vertex{128, 0}, screen, true, vertex{0, 9}, 0, 9},
	} {
		d := rooms()
		l := d.lineFrom(c.from.x, c.from.y)
		l.lowerUnpegged, l.upperUnpegged = c.unpegged, c.unpegged
		s := &d.sides[l.sides[0]]
		s.middle.x, s.middle.y = c.shift.x, c.shift.y
		marks := convert(t, d.binary("MAP01")).Level.Sector(s.sector).Marks
		got := c.part(marks[slices.IndexFunc(marks, func(m level.Mark) bool { return m.From == [2]float64{c.from.x * 32 / 1000, -c.from.y * 32 / 1000} })]).Offset
		if math.Abs(math.Remainder(got[0]/0.032-c.right, 64))+math.Abs(math.Remainder(got[1]/0.032-c.up, 128)) > 0.01 {
			t.Errorf("%s: the offset is %v m", name, got)
		}
	}
}

func TestUntidyLinesStillPlay(t *testing.T) {
	is, d := is.New(t), rooms()
	d.sides[d.lineFrom(0, 0).sides[0]].sector = cage // the wrong sector
	d.ring(hall, 600, 30, 700, 200)                  // a stray line
	d.ring(hall, 600, 200, 700, 30)                  // and one across it
	d.lines = append(d.lines, d.lines[3], line{sides: [2]int{0, none}})
	l := convert(t, d.binary("MAP01")).Level
	is.Equal([]int{sectorAt(l, 1, 100), sectorAt(l, 600, 100), sectorAt(l, 700, 100)}, []int{yard, hall, hall})
}

func TestAWedgeBetweenWallsIsNoSlipOfThePen(t *testing.T) {
	d := rooms()
	d.vertices[slices.Index(d.vertices, vertex{64, 320})] = vertex{63.75, 256.3}
	is.New(t).Equal(sectorAt(convert(t, textMap(d.udmf("doom"))).Level, 120, 270), booth)
}

func TestRefusals(t *testing.T) {
	const maxRecords = 1 << 17
	edited := func(edit func(d *drawing)) []byte {
		d := rooms()
		edit(d)
		return wadOf(d.binary("MAP01"))
	}
	lumps, text := rooms().binary("MAP01"), rooms().udmf("doom")
	whole := wadOf(lumps)
	for want, data := range map[string][]byte{
		"this is not a WAD":                nil,
		"the archive is truncated":         []byte("PK\x03\x04"),
		"Quake texture file":               []byte("WAD2"),
		"truncated in its header":          whole[:8],
		"its directory runs past the end":  whole[:len(whole)-1],
		`the lump "SECTORS" runs past`:     slices.Concat(whole[:len(whole)-12], pack(nil, uint32(1<<31), "SECTORS")),
		"more than 131072 lumps":           slices.Concat(pack([]byte("PWAD"), uint32(maxRecords+1), uint32(12)), make([]byte, 16*(maxRecords+1))),
		"more than 131072 unknown blocks":  wadOf(textMap(strings.Repeat("a{}", maxRecords+1))),
		"has no maps":                      wadOf(artLumps()),
		"format of Doom 64":                wadOf(lumps, []lump{{"LEAFS", nil}}),
		"has no SECTORS lump":              wadOf(lumps[:5]),
		"more than 131072 THINGS":          wadOf(lumps[:1], []lump{{"THINGS", make([]byte, 10*maxRecords+10)}}, lumps[2:]),
		"half of the linedefs are invalid": edited(func(d *drawing) { d.vertices = d.vertices[:3] }),
		"no sector is closed":              edited(func(d *drawing) { d.lines = d.lines[:2] }),
		"the map has no starts":            edited(func(d *drawing) { d.things = nil }),
		`line 3 of TEXTMAP: expected ";"`:  wadOf(textMap(strings.Replace(text, "32.0;", "32.0", 1))),
		"the text ends where":              wadOf(textMap(text[:len(text)-3])),
	} {
		if _, err := load(data); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}
