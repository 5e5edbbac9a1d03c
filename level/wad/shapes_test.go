package wad_test

import (
	"errors"
	"math"
	"strings"
	"testing"

	"github.com/matryer/is"
	"github.com/tinyfps/tinyfps/level"
)

const planeAlign, set3DFloor = 181, 160

func at(x, y, z float64) level.Vec { return level.Vec{X: x * 0.032, Y: z * 0.032, Z: -y * 0.032} }

// meets returns the height in units at which a ray up (1) or down (-1) from a point is stopped.
func meets(l *level.Level, x, y, z, way float64) float64 {
	return math.Round((z+way*l.Cast(at(x, y, z), level.Vec{Y: way}, 100)/0.032)*10) / 10
}

// shapes has a ramp, a bridge that is a lift, a pool, a pad and a slope thing.
func shapes() *drawing {
	d := row(0, 0, 64, -200, 0)
	d.eastOf(1).does(planeAlign, 1, 0, 7)
	d.eastOf(0).does(62, 9)
	d.control(100, 116, set3DFloor, 1, 1, 0, 255).tag = 9
	d.control(-200, -8, set3DFloor, 4, 2, 0, 128).special = 71
	d.put(9501, 150, 64, 0).args[0] = 7
	d.put(9999, 600, 64, 0).does(128, 0, 60)
	d.put(9990, 300, 64, 0).height = 100
	d.put(14, 40, 40, 0).id = 1
	d.eastOf(4).does(70, 1).flags = 0x400
	return d
}

// Each case tilts the middle box of three, whose floors are at 0, 0 and 64, to meet both of the others.
func TestEveryWayToMakeARamp(t *testing.T) {
	doom := func(d *drawing) []lump { return d.binary("MAP01") }
	edge := func(d *drawing) []lump { return textMap(d.udmf("edge-classic")) }
	// source adds a fourth sector with the tag 9, whose plane is the one wanted.
	source := func(d *drawing) {
		d.room(0, 512, 9, 128, 500, 128, 600, 256, 600, 256, 500)
		d.sectors[3].fields = "floorplane_a = -1; floorplane_b = 0; floorplane_c = 2; floorplane_d = 128;"
	}
	for name, c := range map[string]struct {
		format func(*drawing) []lump
		edit   func(d *drawing)
	}{
		"Plane_Align in front": {(*drawing).hexen, func(d *drawing) { d.eastOf(1).does(planeAlign, 1) }},
		"Plane_Align behind":   {(*drawing).zdoom, func(d *drawing) { d.sectors[1].floor = 64; d.eastOf(0).does(planeAlign, 2) }},
		"ZDoom's 340":          {doom, func(d *drawing) { d.eastOf(1).does(340) }},
		"Eternity's 386":       {doom, func(d *drawing) { d.eastOf(1).does(386) }},
		"an equation":          {(*drawing).zdoom, func(d *drawing) { source(d); d.sectors[1].fields = d.sectors[3].fields }},
		"Plane_Copy in front":  {(*drawing).zdoom, func(d *drawing) { source(d); d.eastOf(1).does(118, 9) }},
		"Plane_Copy behind":    {(*drawing).zdoom, func(d *drawing) { source(d); d.eastOf(0).does(118, 0, 0, 9) }},
		"Plane_Copy across": {(*drawing).zdoom, func(d *drawing) {
			source(d)
			d.sectors[2].fields = d.sectors[3].fields
			d.eastOf(1).does(118, 0, 0, 0, 0, 2)
		}},
		"a copying thing": {(*drawing).zdoom, func(d *drawing) { source(d); d.put(9510, 200, 64, 0).args[0] = 9 }},
		"a line and a thing": {(*drawing).hexen, func(d *drawing) {
			d.eastOf(0).does(121, 5)
			thing := d.put(9500, 192, 30, 0)
			thing.args[0], thing.height = 5, 32
		}},
		"a thing on a line is in front of it": {(*drawing).zdoom, func(d *drawing) {
			l := d.eastOf(1)
			l.ends, l.sides = [2]int{l.ends[1], l.ends[0]}, [2]int{l.sides[1], l.sides[0]}
			d.eastOf(0).fields = `moreids = "4 5";`
			d.put(9500, 256, 30, 0).args[0] = 5
		}},
		"a Vavoom thing": {(*drawing).hexen, func(d *drawing) {
			d.eastOf(0).does(0, 5)
			thing := d.put(1500, 192, 30, 0)
			thing.id, thing.height = 5, 32
		}},
		"two corners of four": {edge, func(d *drawing) {
			d.vertexFields = map[vertex]string{{256, 0}: "zfloor = 64.0;", {256, 128}: "zfloor = 64.0;"}
		}},
	} {
		d := row(0, 0, 64)
		c.edit(d)
		m := convert(t, c.format(d))
		if got := [2]float64{meets(m.Level, 160, 20, 200, -1), meets(m.Level, 240, 100, 200, -1)}; got != [2]float64{16, 56} || m.Warning != "" {
			t.Errorf("%s: the floor is at %v; %s", name, got, m.Warning)
		}
	}
}

func TestEDGEsSlopes(t *testing.T) {
	is, d := is.New(t), row(0, 64, 0, 0)
	d.sectors[1].ceil = 448
	d.eastOf(0).does(569)
	d.eastOf(1).does(569) // Only the first counts.
	// With two level sides, a sector of four stays flat.
	d.vertexFields = map[vertex]string{{384, 0}: "zfloor = 8.0;", {384, 128}: "zfloor = 8.0;", {512, 0}: "zfloor = 16.0;", {512, 128}: "zfloor = 16.0;"}
	l := convert(t, textMap(d.udmf("edge-classic"))).Level
	is.Equal([]float64{meets(l, 160, 64, 200, -1), meets(l, 160, 64, 200, 1)}, []float64{46, 496}) // The floor drops by 24 at most.
	is.Equal(meets(l, 480, 64, 200, -1), 0.0)
}

func TestTiltingThingsAndCeilings(t *testing.T) {
	is, d := is.New(t), row(0, 0, 0)
	d.put(9502, 192, 64, 90).args[0] = 45 // It falls to the north.
	d.sectors[2].ceil = 384
	d.eastOf(1).does(planeAlign, 0, 1)
	l := convert(t, d.hexen()).Level
	is.Equal([]float64{meets(l, 150, 74, 200, -1), meets(l, 150, 24, 200, -1), meets(l, 192, 64, 200, 1)}, []float64{-10, 40, 448})
	is.Equal(len(l.Things()), 0)
}

func TestHeightsOfATrianglesCorners(t *testing.T) {
	is, d := is.New(t), row(0)
	d.room(0, 512, 0, 128, 0, 128, 128, 256, 0)
	d.vertexFields = map[vertex]string{{256, 0}: "zfloor = 64.0;", {128, 128}: "zceiling = 384.0;"}
	byFields := convert(t, d.zdoom()).Level
	d.put(1504, 256, 0, 0).height = 64
	d.put(1505, 128, 128, 0).height = 384
	for _, l := range []*level.Level{byFields, convert(t, d.hexen()).Level} {
		is.Equal([]float64{meets(l, 160, 32, 200, -1), meets(l, 160, 32, 200, 1), meets(l, 64, 64, 200, -1)}, []float64{16, 480, 0})
	}
}

func TestAnUprightPlaneIsMadeLevel(t *testing.T) {
	is, d := is.New(t), row(0, 8)
	d.sectors[1].fields = "floorplane_a = 1; floorplane_b = 0; floorplane_c = 1e-300; floorplane_d = 0;"
	m := convert(t, d.zdoom())
	is.Equal(meets(m.Level, 200, 64, 200, -1), 8.0)
	is.Equal(m.Warning, "left out: 1 slope too steep or out of range")
}

func TestKindsOf3DFloor(t *testing.T) {
	type slab struct {
		kind               level.SlabKind
		bottom, top, alpha float64
	}
	for name, c := range map[string]struct {
		doom        bool
		floor, ceil float64
		special     int
		args        []int
		want        slab
	}{
		"solid":              {false, 100, 125, set3DFloor, []int{2, 1, 0, 255}, slab{level.Solid, 3.2, 4, 1}},
		"glass":              {false, 100, 125, set3DFloor, []int{2, 5, 0, 102}, slab{level.Solid, 3.2, 4, 0.4}},
		"shots pass":         {false, 100, 125, set3DFloor, []int{2, 1 + 16 + 32, 0, 255}, slab{level.Grating, 3.2, 4, 1}},
		"with a line id":     {false, 100, 125, set3DFloor, []int{2, 1 + 8, 0, 255, 3}, slab{level.Solid, 3.2, 4, 1}},
		"thin":               {false, 100, 125, set3DFloor, []int{2, 1, 8, 255}, slab{level.Solid, 4, 4, 1}},
		"Vavoom's":           {false, 125, 100, set3DFloor, []int{2}, slab{level.Solid, 3.2, 4, 1}},
		"swimmable":          {false, 0, 25, set3DFloor, []int{2, 2, 0, 102}, slab{level.Water, 0, 0.8, 0.4}},
		"not solid":          {false, 100, 125, set3DFloor, []int{2, 3, 0, 255}, slab{level.Water, 3.2, 4, 1}},
		"EDGE's thick floor": {true, 100, 125, 400, []int{2}, slab{level.Solid, 3.2, 4, 1}},
		"EDGE's thin floor":  {true, 100, 125, 413, []int{2}, slab{level.Solid, 3.2, 3.2, 1}},
		"EDGE's thin glass":  {true, 100, 125, 417, []int{2}, slab{level.Solid, 3.2, 3.2, 0.2}},
		"EDGE's thick glass": {true, 100, 125, 603, []int{2}, slab{level.Solid, 3.2, 4, 0.8}},
		"EDGE's waterfall":   {true, 100, 125, 431, []int{2}, slab{level.Water, 3.2, 4, 0.6}},
		"EDGE's liquid":      {true, 25, 125, 403, []int{2}, slab{level.Water, 0, 0.8, 1}},
	} {
		t.Run(name, func(t *testing.T) {
			is, d := is.New(t), row(0, 0)
			d.control(c.floor, c.ceil, c.special, c.args...)
			lumps := d.hexen()
			if c.doom {
				lumps = d.binary("MAP01")
			}
			m := convert(t, lumps)
			is.Equal(m.Warning, "")
			is.Equal([]int{len(m.Level.Sector(0).Slabs), len(m.Level.Sector(1).Slabs)}, []int{0, 1})
			b := m.Level.Sector(1).Slabs[0]
			is.Equal(slab{b.Kind, b.Bottom, b.Top, b.Alpha}, c.want)
			is.Equal(sectorAt(m.Level, -1950, 64), -1) // The control sector is gone.
		})
	}
}

func TestASlopedBridgeWithATagOverAByte(t *testing.T) {
	is, d := is.New(t), row(0, 0)
	d.sectors[1].tag = 258
	// The control sector lies north of the bridge, and slopes up to its neighbour.
	d.room(100, 116, 0, 128, 500, 128, 600, 256, 600, 256, 500)
	d.lineFrom(128, 500).does(set3DFloor, 2, 1, 0, 255, 1)
	d.lineFrom(256, 600).does(planeAlign, 1, 1)
	d.room(164, 180, 0, 256, 500, 256, 600, 300, 600, 300, 500)
	d.put(2012, 192, 64, 0).height = 148
	d.put(2011, 192, 64, 0)
	l := convert(t, d.hexen()).Level
	is.Equal([]float64{meets(l, 192, 64, 300, -1), meets(l, 192, 64, 50, 1), meets(l, 192, 64, 50, -1)}, []float64{148, 132, 0})
	is.Equal([]int{sectorAt(l, 200, 550), sectorAt(l, 280, 550)}, []int{-1, -1})
	is.Equal([]float64{math.Round(l.Stand(l.Things()[0].Spawn).Floor / 0.032), l.Stand(l.Things()[1].Spawn).Floor}, []float64{148, 0})
}

func TestAControlSectorThatPlayersCanEnterStays(t *testing.T) {
	is, d := is.New(t), row(0, 8, 0)
	d.eastOf(1).does(set3DFloor, 3, 1, 0, 255)
	is.Equal(sectorAt(convert(t, d.zdoom()).Level, 200, 64), 1)
}

func TestMovingBridgesAndBridgeThings(t *testing.T) {
	is, d := is.New(t), shapes()
	d.eastOf(0).does(96, 9, 16, 100)
	l := convert(t, d.hexen()).Level
	b := l.Sector(0).Slabs[0]
	is.Equal([]any{b.Top, b.Lift.To, b.Tag}, []any{3.712, 6.912, "9"})
	is.Equal([]float64{l.Locate(at(300, 64, 200)).Floor, l.Locate(at(340, 64, 200)).Floor}, []float64{5.312, 2.048})
}

func TestASolidMiddleTextureIsARail(t *testing.T) {
	is, d := is.New(t), row(0, 0)
	l := d.eastOf(0)
	l.lowerUnpegged, l.fields, d.sides[l.sides[0]].middle = true, "midtex3d = true;", wallTexture{"BARS", 0, -32}
	text := d.zdoom()
	l.flags = 0x400
	doom := d.binary("MAP01")
	l.does(121, 0, 32).flags = 0
	for _, lumps := range [][]lump{text, doom, d.hexen()} {
		var rails [][2]float64
		for _, m := range convert(t, lumps).Level.Sector(0).Marks {
			if m.Rail != nil {
				rails = append(rails, *m.Rail)
			}
		}
		is.Equal(rails, [][2]float64{{-1.024, 1.024}})
	}
}

func TestEndlessSpecialsAreRefused(t *testing.T) {
	const n = 1500
	text := row(0).udmf("zdoom") + strings.Repeat("sector { id = 9; }", n) +
		strings.Repeat("linedef { v1 = 0; v2 = 0; sidefront = 0; special = 160; arg0 = 9; arg1 = 1; }", n)
	_, err := load([]byte(text))
	is.New(t).True(err != nil && strings.Contains(err.Error(), "which is the limit"))
}

// FuzzSpecials gives any special to the lines, sectors and things of a sound map, and any
// heights. Whatever they ask for, it must not be refused as a bad level.
func FuzzSpecials(f *testing.F) {
	f.Add([]byte{0, 2, 181, 1, 1, 0, 0, 1, 2, 200, 9, 0, 0, 0, 2, 3, 70, 1, 0, 0, 0, 3, 4, 0, 1, 2, 3, 4})
	kinds := []int{11, 14, 1500, 1504, 9500, 9501, 9502, 9503, 9510, 9511, 9990, 9998, 9999, 5081, 2012}
	f.Fuzz(func(t *testing.T, edits []byte) {
		d := shapes()
		for e := edits; len(e) >= 7; e = e[7:] {
			args := []int{int(e[3]), int(e[4]), int(e[5]), int(e[6])}
			switch which := int(e[1]); e[0] % 4 {
			case 0:
				d.lines[which%len(d.lines)].does(int(e[2]), args...).flags = int(e[0]>>2&7) << 10
			case 1:
				s := &d.sectors[which%len(d.sectors)]
				s.floor, s.ceil, s.special, s.tag = 4*float64(int8(e[2])), 4*float64(int8(e[3])), int(e[4]), int(e[5]%10)
			case 2:
				d.put(kinds[int(e[0]>>2)%len(kinds)], 2.5*float64(which), 64, 0).does(int(e[2]), args...)
			case 3:
				thing := d.put(kinds[int(e[0]>>2)%len(kinds)], 2.5*float64(which), float64(e[2]), float64(e[6]))
				thing.height, thing.id, thing.args[0] = 2*float64(int8(e[3])), int(e[4]%4), int(e[5])
			}
		}
		_, err := load(wadOf(d.hexen()))
		if _, refused := errors.AsType[*level.Error](err); refused {
			t.Fatal(err)
		}
	})
}

func TestATagThatOnlyPlacesAShapeIsDropped(t *testing.T) {
	is, d := is.New(t), row(0, 0, 0, 64, 0, 0)
	d.control(100, 116, set3DFloor, 2, 1, 0, 255)
	d.eastOf(1).does(118, 3) // copies a plane
	d.control(200, 216, set3DFloor, 4, 1, 0, 255)
	d.eastOf(2).does(62, 4) // a lift, under that
	d.control(100, 116, set3DFloor, 5, 1, 0, 255)
	d.sectors[4].fields = `moreids = "50";`
	l := convert(t, d.zdoom()).Level
	for sector, tag := range map[int]string{1: "", 2: "", 3: "4", 4: "50", 5: "6"} {
		is.Equal(l.Sector(sector).Tag, tag)
		is.Equal(l.Moves(sector), tag != "")
	}
}
