package drawing

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/tinyfps/tinyfps/level/wad/internal/archive"
)

// doomNamespaces number their specials as Doom does. All others follow Hexen.
var doomNamespaces = []string{"", "doom", "heretic", "strife", "zdoomtranslated", "boom", "mbf", "mbf21", "woof", "edge", edgeClassic}

const edgeClassic = "edge-classic"

// readText reads UDMF: assignments such as `namespace = "doom";`, and blocks of
// them such as `vertex { x = 0.0; y = 64.0; }`. Unknown ones are skipped, as
// the format asks.
func (d *Drawing) readText(data []byte) error {
	t := &text{rest: string(archive.Text(data)), line: 1, fields: map[string]string{}, odd: d.odd}
	counts := map[string]int{}
	for word := t.key(); word != "" && t.err == nil; word = t.key() {
		switch next := t.token(); next {
		case "=":
			if value := t.value(); word == "namespace" {
				d.namespace = strings.ToLower(value)
			}
		case "{":
			t.block()
			if !d.addBlock(word, t) {
				word = "unknown"
			}
			if counts[word]++; counts[word] > archive.MaxRecords {
				return tooMany(word + " blocks")
			}
		default:
			t.expected(`"=" or "{"`, next)
		}
	}
	return t.err
}

func (d *Drawing) hexenNumbers() bool { return !slices.Contains(doomNamespaces, d.namespace) }

// addBlock adds the block just read, if it is of a kind that we know.
func (d *Drawing) addBlock(kind string, t *text) bool {
	switch kind {
	case "vertex":
		d.Vertices = append(d.Vertices, d.textVertex(t))
	case "linedef":
		d.Lines = append(d.Lines, d.textLine(t))
	case "sidedef":
		d.Sides = append(d.Sides, d.textSide(t))
	case "sector":
		d.Sectors = append(d.Sectors, d.textSector(t))
	case "thing":
		d.Things = append(d.Things, Thing{
			Vertex: textPlace(t), Height: t.number("height", 0), Degrees: t.number("angle", 0),
			Kind: int(t.needed("type", 0)), ID: t.whole("id", 0),
			Absent: absence(t.flag("single"), t.flag("coop"), t.flag("dm")), Special: textSpecial(t),
		})
	default:
		return false
	}
	return true
}

func textPlace(t *text) Vertex { return Vertex{t.needed("x", math.NaN()), t.needed("y", math.NaN())} }

func textSpecial(t *text) Special {
	return Special{t.whole("special", 0), [5]int{t.whole("arg0", 0), t.whole("arg1", 0), t.whole("arg2", 0), t.whole("arg3", 0), t.whole("arg4", 0)}}
}

func (d *Drawing) textVertex(t *text) Vertex {
	v := textPlace(t)
	for which, key := range [...]string{"zfloor", "zceiling"} {
		if z := t.number(key, math.NaN()); inRange(z, 0) {
			d.heights[which][v] = z
		}
	}
	return v
}

func (d *Drawing) textLine(t *text) Line {
	crossed := t.flag("playercross") || t.flag("anycross")
	l := Line{
		Ends:          [2]int{t.whole("v1", None), t.whole("v2", None)},
		Sides:         [2]int{t.whole("sidefront", None), t.whole("sideback", None)},
		Blocks:        t.flag("blocking") || t.flag("blockplayers") || t.flag("blockeverything"),
		UpperUnpegged: t.flag("dontpegtop"),
		LowerUnpegged: t.flag("dontpegbottom"),
		SolidMiddle:   t.flag("midtex3d"),
		Switch:        !crossed && (t.flag("playeruse") || t.flag("playerpush")),
		IDs:           t.ids(),
		Special:       textSpecial(t),
	}
	switch l.Written = l.Number; {
	case !d.hexenNumbers():
		// Editors put the tag in either field.
		l.setDoomSpecial(l.Number, cmp.Or(l.Args[0], max(t.whole("id", 0), 0)))
	case t.flag("monstercross") && !crossed && !l.Switch:
		l.forMonstersAlone()
	}
	return l
}

func (d *Drawing) textSide(t *text) Side {
	d.countTransforms(t, 1, "scalex_top", "scaley_top", "scalex_mid", "scaley_mid", "scalex_bottom", "scaley_bottom")
	x, y := t.number("offsetx", 0), t.number("offsety", 0)
	part := func(name, ownX, ownY string) WallTexture {
		return WallTexture{archive.Fold(t.fields[name]), x + t.number(ownX, 0), y + t.number(ownY, 0)}
	}
	return Side{
		Sector: t.whole("sector", None),
		Upper:  part("texturetop", "offsetx_top", "offsety_top"),
		Middle: part("texturemiddle", "offsetx_mid", "offsety_mid"),
		Lower:  part("texturebottom", "offsetx_bottom", "offsety_bottom"),
	}
}

func (d *Drawing) textSector(t *text) Sector {
	if !d.countTransforms(t, 1, "xscalefloor", "yscalefloor", "xscaleceiling", "yscaleceiling") {
		d.countTransforms(t, 0, "xpanningfloor", "ypanningfloor", "rotationfloor", "xpanningceiling", "ypanningceiling", "rotationceiling")
	}
	s := Sector{
		Floor: t.number("heightfloor", 0), Ceil: t.number("heightceiling", 0),
		FloorFlat: archive.Fold(t.fields["texturefloor"]), CeilFlat: archive.Fold(t.fields["textureceiling"]),
		Light: t.whole("lightlevel", 160), Tags: t.ids(), Gravity: t.number("gravity", 1),
	}
	s.Planes = [2]Plane{textPlane(t, "floorplane_", s.Floor), textPlane(t, "ceilingplane_", s.Ceil)}
	s.setSpecial(t.whole("special", 0), d.hexenNumbers())
	if amount := t.number("damageamount", 0); amount > 0 {
		s.Damage = perSecond(amount, t.whole("damageinterval", usualInterval))
	}
	return s
}

// textPlane reads the equation a·x + b·y + c·z + d = 0, which counts only if it is whole.
func textPlane(t *text, prefix string, otherwise float64) Plane {
	term := func(name string) float64 { return t.number(prefix+name, math.NaN()) }
	a, b, c, d := term("a"), term("b"), term("c"), term("d")
	if math.IsNaN(a+b+c+d) || c == 0 {
		return Plane{Z: otherwise}
	}
	return Plane{Z: -d / c, DX: -a / c, DY: -b / c}
}

// countTransforms counts a block in which any of the keys has other than its usual value.
func (d *Drawing) countTransforms(t *text, usual float64, keys ...string) bool {
	found := slices.ContainsFunc(keys, func(key string) bool { return t.number(key, usual) != usual })
	if found {
		d.Transforms++
	}
	return found
}
