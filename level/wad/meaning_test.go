package wad_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/matryer/is"
	"github.com/tinyfps/tinyfps/level"
)

func kindsOf(l *level.Level) (kinds []string) {
	for _, thing := range l.Things() {
		kinds = append(kinds, thing.Kind)
	}
	return kinds
}

func TestEveryStartKeepsItsTeam(t *testing.T) {
	is, d := is.New(t), row(0, 0)
	d.put(5080, 64, 64, 0) // on the deathmatch start
	d.put(5081, 200, 30, 0)
	d.put(5081, 200, 90, 0)
	d.put(5130, 30, 30, 0)
	d.put(5131, 230, 30, 0)
	d.put(1, 100, 100, 0)
	for range 2 {
		l := convert(t, d.binary("MAP01")).Level
		is.Equal(len(l.Spawns()), 3)
		is.Equal(kindsOf(l), []string{"blue start", "red start", "red start", "blue flag", "red flag", "1"})
		d.things = d.things[1:] // and now with team starts alone
	}
}

func TestStartsThatNobodyShouldUse(t *testing.T) {
	is, d := is.New(t), row(0, 500)
	d.things[0].kind = 1
	d.put(1, 100, 100, 90)
	d.put(2, 200, 64, 90)
	m := convert(t, d.binary("MAP01"))
	is.Equal(m.Level.Spawns(), []level.Spawn{{X: 3.2, Z: -3.2}})
	is.Equal(m.Warning, "left out: 1 duplicate start for the same player; 1 start where a player cannot stand")
}

func TestThingsForAnotherMode(t *testing.T) {
	is := is.New(t)
	sketch := func(keptFlags, droppedFlags int) *drawing {
		d := row(0)
		kept := d.put(2012, 30, 30, 0)
		kept.flags, kept.fields = keptFlags, "dm = true;"
		dropped := d.put(2011, 90, 90, 0)
		dropped.flags, dropped.fields = droppedFlags, "single = true; coop = true;"
		return d
	}
	for _, lumps := range [][]lump{sketch(0x50, 0x20).binary("MAP01"), sketch(0x400, 0x300).hexen(), sketch(0, 0).zdoom()} {
		m := convert(t, lumps)
		is.Equal(kindsOf(m.Level), []string{"medikit"})
		is.Equal(m.Warning, "left out: 1 thing for another game mode")
	}
}

func TestOneBadRecordCostsOnlyAWarning(t *testing.T) {
	edited := func(edit func(d *drawing)) []lump {
		d := row(0, 0)
		d.ring(1, 150, 20, 170, 20) // a stray line, which is the last
		edit(d)
		return d.zdoom()
	}
	stray := func(fields string) []lump {
		return edited(func(d *drawing) { d.lines[len(d.lines)-1].fields = fields })
	}
	cutShort := row(0, 0).binary("MAP01")
	cutShort[1].data = append(cutShort[1].data, 0)
	for want, lumps := range map[string][]lump{
		"linedef 7 uses vertex 999":           stray("v2 = 999;"),
		"linedef 7 uses sidedef 999":          stray("sideback = 999;"),
		"linedef 7 has no side":               stray("sidefront = -1; sideback = -1;"),
		`"arg0" is "door"`:                    stray(`arg0 = "door";;`),
		`"id" is "4294967295"`:                stray("id = 4294967295;"),
		"sidedef 8 uses sector 999":           edited(func(d *drawing) { d.sides[8].sector = 999 }),
		"uses vertex 7, which is not":         edited(func(d *drawing) { d.vertices[7].x = 1e6 }),
		`"x" is "NaN"`:                        edited(func(d *drawing) { d.put(2001, math.NaN(), 0, 0) }),
		"sector 1 has a height beyond":        edited(func(d *drawing) { d.sectors[1].ceil = 1e6 }),
		"THINGS lump ends with an incomplete": cutShort,
	} {
		if m := convert(t, lumps); !strings.Contains(m.Warning, want) || sectorAt(m.Level, 200, 64) != 1 {
			t.Errorf("want %q, got %q", want, m.Warning)
		}
	}
}

// The floor that moves is at 100, and those next to it are at 0, 60, 140 and 200.
func TestWhereSpecialsSendAFloor(t *testing.T) {
	const tag = 2
	for name, c := range map[string]struct {
		doom    bool
		special int
		args    []int
		want    float64
	}{
		"Floor_LowerToLowest":          {false, 21, []int{tag}, 0},
		"Floor_LowerToNearest":         {false, 22, []int{tag}, 60},
		"Plat_DownByValue":             {false, 63, []int{tag, 32, 70, 3}, 76},
		"Plat_UpWaitDownStay":          {false, 64, []int{tag}, 200},
		"Plat_UpByValue":               {false, 65, []int{tag, 32, 70, 3}, 124},
		"Floor_MoveToValue":            {false, 37, []int{tag, 8, 20, 1}, -20},
		"Generic_Lift, up by a value":  {false, 203, []int{tag, 32, 8, 0, 5}, 140},
		"Generic_Lift, to the lowest":  {false, 203, []int{tag, 32, 8, 1}, 0},
		"Generic_Lift, to the nearest": {false, 203, []int{tag, 32, 8, 2}, 60},
		"Generic_Lift, to a ceiling":   {false, 203, []int{tag, 32, 8, 3}, 90},
		"Generic_Floor, up":            {false, 200, []int{tag, 32, 0, 3, 8}, 140},
		"Elevator_RaiseToNearest":      {false, 245, []int{tag}, 140},
		"Elevator_MoveToFloor":         {false, 246, []int{tag}, 0},
		"Elevator_LowerToNearest":      {false, 247, []int{tag}, 60},
		"behind the line":              {false, 22, nil, 60},
		"Doom's 22":                    {true, 22, []int{tag}, 140},
		"Doom's 58":                    {true, 58, []int{tag}, 124},
		"Boom's 219":                   {true, 219, []int{tag}, 60},
		"Boom's lift to the nearest":   {true, 0x3400 + 0x100, []int{tag}, 60},
		"Boom's floor up by 32":        {true, 0x6000 + 0x380 + 0x40, []int{tag}, 132},
	} {
		d := row(0, 100, 200)
		d.room(60, 90, 0, 128, 128, 128, 200, 256, 200, 256, 128)
		d.room(140, 512, 0, 128, -70, 128, 0, 256, 0, 256, -70)
		d.sectors[1].tag, d.sectors[1].fields = 40, `moreids = "41 2";`
		d.eastOf(0).does(c.special, c.args...)
		namespace := "zdoom"
		if c.doom {
			namespace = "edge-classic"
		}
		if lift := convert(t, textMap(d.udmf(namespace))).Level.Sector(1).Lift; lift == nil || math.Abs(lift.To-c.want*0.032) > 0.001 {
			t.Errorf("%s: the lift is %+v, and should go to %v m", name, lift, c.want*0.032)
		}
	}
}

func TestAnElevatorKeepsItsHeadroom(t *testing.T) {
	is, d := is.New(t), row(0, 0, 200)
	d.sectors[1].ceil = 100
	d.eastOf(0).does(247, 2) // There is nothing lower, so the other button counts.
	d.eastOf(1).does(245, 2)
	s := convert(t, d.zdoom()).Level.Sector(1)
	is.Equal([]float64{s.Lift.To, s.Ceil}, []float64{6.4, 9.6})
}

func TestTeleportersOfEveryKind(t *testing.T) {
	const east, far = -math.Pi / 2, 1
	sketch := func(edit func(d *drawing)) *drawing {
		d := row(0)
		d.box(1000, 0, 512, 9)
		d.put(14, 1064, 64, 0).id = 5
		edit(d)
		return d
	}
	var cases [][]lump
	for _, special := range []int{174, 195, 209, 210} {
		cases = append(cases, sketch(func(d *drawing) { d.eastOf(0).does(special, 9) }).binary("MAP01"))
	}
	cases = append(cases,
		sketch(func(d *drawing) { d.eastOf(0).does(70, 5).flags = 0x400 }).hexen(),
		sketch(func(d *drawing) { d.box(128, 64, 512, 0); d.eastOf(0).does(71, 0, 0, 9).fields = "playeruse = true;" }).zdoom(),
		sketch(func(d *drawing) { d.box(128, 0, 512, 0); d.put(9998, 200, 64, 0).does(70, 5) }).hexen(),
		sketch(func(d *drawing) { d.box(128, 0, 512, 0); d.eastOf(0).does(244, 3); d.lineFrom(1000, 0).does(0, 3) }).binary("MAP01"),
	)
	for i, lumps := range cases {
		if passed := walk(convert(t, lumps).Level, east, 2); !slices.Contains(passed, far) {
			t.Errorf("case %d: the player passed %v", i, passed)
		}
	}
}

func TestAThrustPadKeepsItsArc(t *testing.T) {
	is, d := is.New(t), row(0, 0)
	d.put(9999, 200, 64, 0).does(128, 0, 80) // 20 units a tic, which rises 200 units
	d.put(9999, 210, 64, 0).does(72, 64, 10) // to the north
	m := convert(t, d.hexen())
	pad := *m.Level.Sector(1).Pad
	is.Equal(pad, level.Vec{Y: 16, Z: -8})
	is.Equal(pad.Y*pad.Y/(2*m.Level.Motion().Gravity), 200*0.032)
	is.Equal(m.Warning, "")

	d = row(0)
	d.room(8, 512, 0, 128, 0, 128, 128, 160, 128, 160, 0)
	d.eastOf(0).does(128, 0, 80)
	is.Equal(convert(t, d.zdoom()).Level.Sector(1).Pad, &level.Vec{Y: 16})
}

func TestWhatAFloorDoes(t *testing.T) {
	for name, c := range map[string]struct {
		namespace string
		special   int
		fields    string
		want      level.Hazard
	}{
		"nukage":            {"doom", 7, "", level.Hazard{Damage: 5.5}},
		"Boom's field":      {"doom", 0x40 + 0x80, "", level.Hazard{Damage: 10.9}},
		"MBF21's death":     {"doom", 0x1000, "", level.Hazard{Damage: 109.4, Kills: true}},
		"ZDoom's slime":     {"zdoom", 80, "", level.Hazard{Damage: 21.9}},
		"ZDoom's field":     {"zdoom", 0x100, "", level.Hazard{Damage: 5.5}},
		"instant death":     {"zdoom", 115, "", level.Hazard{Damage: 109.4, Kills: true}},
		"an amount":         {"zdoom", 80, "damageamount = 2; damageinterval = 7;", level.Hazard{Damage: 10}},
		"a light, to ZDoom": {"zdoom", 4, "", level.Hazard{}},
	} {
		d := row(0, 0)
		d.sectors[1].special, d.sectors[1].fields = c.special, c.fields+"gravity = 0.5;"
		l := convert(t, textMap(d.udmf(c.namespace))).Level
		if got := l.HazardAt(at(200, 64, 0)); got != c.want || l.Sector(1).Gravity != 0.5 {
			t.Errorf("%s: got %+v and the gravity %v", name, got, l.Sector(1).Gravity)
		}
	}
}

// The second box is a pit of slime, and the third is beyond it.
func TestOnlyAPitWithNoWayOutKills(t *testing.T) {
	for name, c := range map[string]struct {
		edit  func(d *drawing)
		kills bool
	}{
		"too deep":               {func(*drawing) {}, true},
		"with a bare island":     {func(d *drawing) { d.sectors[2].floor = -190 }, true},
		"under a bridge":         {func(d *drawing) { d.control(-16, 0, set3DFloor, 2, 1, 0, 255) }, true},
		"with a floor of sky":    {func(d *drawing) { d.sectors[1].special, d.sectors[1].floorFlat = 0, "F_SKY1" }, true},
		"with a script":          {func(d *drawing) { d.sectors[1].special = 0; d.put(9999, 200, 64, 0).does(80, 1) }, true},
		"with a slope too steep": {func(d *drawing) { d.eastOf(0).does(planeAlign, 2) }, true},
		"harmless":               {func(d *drawing) { d.sectors[1].special = 0 }, false},
		"shallow":                {func(d *drawing) { d.sectors[1].floor = -60 }, false},
		"with a ramp":            {func(d *drawing) { d.sectors[1].floor = -100; d.eastOf(0).does(planeAlign, 2) }, false},
		"a lift":                 {func(d *drawing) { d.eastOf(0).does(64, 2) }, false},
		"with a pad":             {func(d *drawing) { d.put(9999, 200, 64, 0).does(128, 0, 90) }, false},
		"with a teleporter": {func(d *drawing) {
			d.sectors[2].floor = -200
			d.eastOf(1).does(70, 0, 1)
			d.put(14, 30, 30, 0)
		}, false},
	} {
		d := row(0, -200, 0)
		d.sectors[1].special = 71
		c.edit(d)
		l := convert(t, d.zdoom()).Level
		if l.Sector(1).Kills != c.kills || l.Sector(0).Kills || l.Sector(2).Kills || l.HazardAt(at(200, 64, 0)).Kills {
			t.Errorf("%s: the pit's hazard is %+v", name, l.Sector(1).Hazard)
		}
	}
}

func TestAPoolTooDeepToLeaveGetsAPad(t *testing.T) {
	for depth, padded := range map[float64]bool{200: true, 40: false} {
		is, d := is.New(t), row(0, -depth)
		d.control(-depth, -8, set3DFloor, 2, 2, 0, 128).special = 71
		l := convert(t, d.zdoom()).Level
		pad := l.Sector(1).Pad
		is.Equal(pad != nil && pad.Y*pad.Y/(2*l.Motion().Gravity) > depth*0.032, padded)
		is.Equal(l.HazardAt(at(200, 64, -depth)), level.Hazard{Damage: 5.5})
	}
}

func TestFloorsOverABottomlessPit(t *testing.T) {
	is, d := is.New(t), row(0, -1000, -1000)
	d.control(-16, 0, set3DFloor, 2, 1, 0, 255)
	d.put(9999, -2950, 64, 0).does(128, 0, 80)
	m := convert(t, d.zdoom())
	is.Equal(m.Warning, "")
	is.Equal([]*level.Vec{m.Level.PadAt(at(200, 64, 0)), m.Level.PadAt(at(200, 64, -1000))}, []*level.Vec{{Y: 16}, nil})

	d.sectors[1].floorFlat, d.sectors[2].floorFlat = "F_SKY1", "F_SKY1"
	d.control(-900, -800, set3DFloor, 3, 1, 0, 255)
	d.put(9999, -3950, 64, 0).does(80, 1) // a script, for whoever lands on that one
	l := convert(t, d.zdoom()).Level
	is.Equal(l.HazardAt(at(200, 64, 0)), level.Hazard{})
	is.True(l.HazardAt(at(200, 64, -1000)).Kills) // The pad over it is no way out.
	is.True(l.HazardAt(at(300, 64, -800)).Kills)
}
